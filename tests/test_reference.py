"""Values from a separate, literal implementation, on one vintage of the real files."""

import json
import re
from fractions import Fraction
from functools import cache

import numpy as np
import pandas as pd
import pytest
from scipy.linalg.lapack import dgejsv

import factorworks as fw
import literal
from factorworks.fusing.construction import Recipe
from factorworks.fusing.insample import Fit
from factorworks.fusing.walkforward import Schedule, Timing, walk, walk_given
from support import ROOT, tables

# In the window that ends in 2019-05 one asset's mean is 1.7e-6, and `eigh` on ISR-PCA's matrix
# loses the third digit of that month's return. These two references carry its error.
ROUNDED = [
    "lp-74 isr-pca equations K=5 gamma=-1..15 walk-forward",
    "lp-370 isr-pca equations K=5 gamma=10 walk-forward",
]


@pytest.fixture(scope="module")
def reference(beside_mirror):
    return dict(iter(pd.read_csv(beside_mirror("reference.csv")).groupby("case")))


@pytest.fixture(scope="module")
def data(mirror, tmp_path_factory):
    built = tables(tmp_path_factory.mktemp("reference"), mirror)
    config = built.inventory.config
    known = " ".join(json.loads((ROOT / "resources/recorded.json").read_bytes())["results"])
    if not all(
        built.inventory.provenance([name]).files_hash in known for name in ("size-mom-25", "lp-370")
    ):
        pytest.skip("the references hold for another vintage of the files")

    @cache
    def table(name, kind="table"):
        if kind == "factors":
            frame = built.currencies(name).rx_hml.frame
        else:
            frame = (built.selected(name) if kind == "total" else built[name]).frame
        samples = {
            "fx": ("1985-01", "2025-10"),
            "lp": ("1963-11", None),
            "ff-25": ("1963-11", "2024-12"),
        }
        return frame.loc[slice(*samples.get(name, samples.get(name[:2], (None, None))))]

    def model(name):
        factors = {f: config.factors[f] for f in config.models[name]}
        series = {f: table(entry.table)[entry.column] for f, entry in factors.items()}
        return pd.DataFrame(series).loc["1972" : "2014" if name == "DHS" else "2015"]

    table.model = model
    return table


def measures(result):
    found = {
        "SR": result.sharpe,
        "RMSE_alpha": result.rmse_alpha,
        "unexplained": result.unexplained,
    }
    return found | {"GRS": result.grs().statistic}


def computed(case, data):
    words = case.split()
    if words[0] == "compare":
        return fw.compare(data(words[1]), data.model(words[2])).iloc[0]
    if words[0] == "distance":
        prior = float(Fraction(case.partition("=")[2]))
        return {"AD": fw.average_distance(data(words[1]), data.model(words[2]), prior_sd=prior)}
    if words[0] == "equivalence":
        return {"prior_sd": fw.equivalent_prior(data(words[1]), *map(data.model, words[2::2]))}
    returns = data(words[0])
    if len(words) == 1:
        return pd.concat([returns, data(case, "factors")], axis=1).mean().add_prefix("mean ")
    if words[1] == "RX-HML":
        given = data(words[0], "factors")
        tested = words[2] == "walk-forward"
        return measures(
            walk_given(returns, given, Schedule()) if tested else Fit(returns, given, None)
        )
    count = int(re.search(r"K=(\d)", case)[1])
    if words[1] == "total":
        run = Recipe("pca"), Timing(test_period_in_window=True)
        return measures(
            walk(data("ff-25", "total"), [run], np.zeros(1), [count], Schedule())[*run, count]
        )
    ends = [int(end) for end in words[4].partition("=")[2].split("..")]
    if words[-1] == "in-sample":
        return measures(fw.fit_factors(returns, words[1], count, ends[0], words[2]))
    gammas = range(ends[0], ends[-1] + 1)
    return measures(fw.walk_forward(returns, words[1], count, gammas, construction=words[2]))


def test_reference_values(reference, data):
    found, expected = {}, {}
    for case in reference.keys() - ROUNDED:
        ours = computed(case, data)
        for row in reference[case].itertuples():
            found[case, row.quantity], expected[case, row.quantity] = ours[row.quantity], row.value
    assert len(expected) > 150
    assert found == pytest.approx(expected, rel=1e-6)


@pytest.mark.parametrize("case", ROUNDED)
def test_isr_pca_differs_from_the_reference_only_by_the_references_rounding(case, reference, data):
    """That month agrees with an algorithm that never forms the ill-conditioned matrix."""
    returns = data(case.split()[0])
    record = fw.walk_forward(returns, "isr-pca", 5, range(-1, 16) if ".." in case else 10)
    month = pd.Period("2019-06")
    mean, covariance = literal.moments(returns.loc[: month - 1].to_numpy())
    assert np.abs(mean).min() < 2e-6
    shifted = covariance - (1 + record.gamma[month]) * np.outer(mean, mean)
    inverted, vectors = np.linalg.eigh(np.linalg.inv(shifted) * np.outer(mean, mean))
    # Only the first eigenvalue can be negative, and the others are read from the inverse's top.
    columns = [0, -1, -2, -3, -4] if inverted[0] < -1e-9 else [-1, -2, -3, -4, -5]
    w = vectors[:, columns] / mean[:, None]
    holdings = w @ np.linalg.solve(w.T @ covariance @ w, w.T @ mean)
    assert record.returns[month] == pytest.approx(returns.loc[month] @ holdings, rel=1e-8)
    expected = reference[case]
    found = [measures(record)[name] for name in expected["quantity"]]
    assert found == pytest.approx(list(expected["value"]), rel=2e-5)


@pytest.mark.parametrize(("construction", "sign"), [("equations", -1), ("tables", 1)])
@pytest.mark.parametrize("end", ["1984-12", "2019-05"])
def test_isr_pca_agrees_with_jacobis_svd_where_eigh_fails(data, end, construction, sign):
    """Jacobi's method keeps small singular values exact, however the assets are scaled."""
    window = data("lp-370").loc[:end].to_numpy()
    mean, (periods, n) = window.mean(axis=0), window.shape
    root = (window - mean) / mean / np.sqrt(periods)
    singular, left, right, *_ = dgejsv(root if periods > n else root.T, joba=2, jobu=0, jobv=0)
    basis, c = (right if periods > n else left)[:, : periods - 1], singular[: periods - 1] ** 2
    z = basis.sum(axis=0)
    inverse = np.diag(1 / c) - sign * np.outer(z / c, z / c) / (1 + sign * z @ (z / c))
    vectors = np.linalg.eigh(inverse)[1]
    negative = 1 + sign * z @ (z / c) < 0
    w = basis @ vectors[:, [0, -1, -2] if negative else [-1, -2, -3]]
    w = w / mean[:, None] if construction == "equations" else w
    w *= np.sign(mean @ w) / np.linalg.norm(w, axis=0)
    ours = fw.fit_factors(window, "isr-pca", 3, 0, construction).weights
    np.testing.assert_allclose(ours, w, atol=1e-8)


@pytest.mark.parametrize("name", ["ff-25", "lp-74"])
def test_baselines(name, data, beside_mirror):
    rows = pd.read_csv(beside_mirror("reference-sections-4-6.csv"), index_col="case")
    expected = dict(rows.loc[f"baselines {name}"].to_numpy())
    found = {f"SR {key}": record.sharpe for key, record in fw.baselines(data(name)).items()}
    assert found == pytest.approx(expected, rel=1e-6)
