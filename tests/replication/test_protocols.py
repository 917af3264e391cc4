"""Each protocol against the literal algorithm, on simulated returns."""

import numpy as np
import pytest

import literal
from factorworks.analyses.protocols import Design
from factorworks.analyses.sample import load_sample
from factorworks.papers.fusing.panels import Assets
from factorworks.papers.fusing.protocols import fuse
from support import market

GAMMAS, WINDOW = [-1, 0, 10, 50], 40
EXCESS = market(5, 100, 7, 1)[0] + 0.1
ASSETS = Assets("mine", load_sample(EXCESS), total=EXCESS + 0.4)


def path(protocol, count):
    found = fuse(ASSETS, Design(["rp-pca"], [2, 3], GAMMAS, WINDOW), [protocol], True).paths
    return found[found["K"] == count]


@pytest.mark.parametrize(
    ("protocol", "rate", "options"),
    [
        ("real-time", 0, {}),
        ("tables-real-time", 0, {"construction": "tables"}),
        ("published-past-window", 0.4, {"construction": "tables"}),
        ("published-past-choices", 0.4, {"construction": "tables", "peek": True}),
    ],
)
def test_the_protocols_that_train_gamma(protocol, rate, options):
    expected = literal.walk_forward(EXCESS.values + rate, "rp-pca", 2, GAMMAS, WINDOW, **options)
    np.testing.assert_allclose(path(protocol, 2)["returns"], expected.returns, atol=1e-8)


def test_published_takes_the_first_gamma_that_earns_at_the_largest_k():
    def earned(count):
        runs = [
            literal.walk_forward(EXCESS.values + 0.4, "rp-pca", count, [g], WINDOW, peek=True)
            for g in GAMMAS
        ]
        return np.column_stack([run.returns for run in runs])

    chosen = [next((at for at, r in enumerate(month) if r > 0), 0) for month in earned(3)]
    assert len(set(chosen)) > 1
    for count in (2, 3):
        expected = earned(count)[np.arange(len(chosen)), chosen]
        np.testing.assert_allclose(path("published", count)["returns"], expected, atol=1e-8)
