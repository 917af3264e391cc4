"""Posterior model probabilities, against the integrals that they solve."""

import numpy as np
import pytest
from scipy import stats

from factorworks.errors import InputError
from factorworks.pricing import sweep
from factorworks.pricing.posterior import inclusion, subset_probabilities
from support import market

F = market(1, 60, 1, 5)[1].to_numpy() - 0.3
NAMES = list("abcde")


def log_integral(f, inside, prior_sharpe):
    """The model's factors, then the others given them, each by the candidate's formula:
    marginal likelihood = likelihood × prior / posterior, at any value of the parameters."""
    (periods, total), size = f.shape, len(inside)
    own, rest = f[:, inside], np.delete(f, inside, axis=1)
    value = 0.0
    if size:
        # With the means integrated out, each column has the covariance I + (s² / L) 11'.
        rows = np.eye(periods) + prior_sharpe**2 / size
        scatter = own.T @ np.linalg.solve(rows, own)
        value += stats.matrix_normal(rowcov=rows, colcov=np.eye(size)).logpdf(own)
        value -= stats.invwishart(periods - total + size, scatter).logpdf(np.eye(size))
    if size < total:
        betas = np.linalg.lstsq(own, rest)[0]
        residuals, identity = rest - own @ betas, np.eye(total - size)
        value += stats.norm.logpdf(residuals).sum()
        value -= stats.invwishart(periods, residuals.T @ residuals).logpdf(identity)
        if size:
            value -= stats.matrix_normal(betas, np.linalg.inv(own.T @ own), identity).logpdf(betas)
    return value


@pytest.mark.parametrize(("forced", "at_once"), [(0, 13), (2, 13), (1, 2)])
def test_probabilities_equal_the_normal_and_wishart_integrals(forced, at_once, monkeypatch):
    monkeypatch.setattr(sweep, "AT_ONCE", at_once)
    free = range(5 - forced)
    models = [
        [*range(forced), *(forced + bit for bit in free if position >> bit & 1)]
        for position in range(2 ** len(free))
    ]
    logs = np.array([log_integral(F, model, 0.3) for model in models])
    expected = np.exp(logs - logs.max()) / np.exp(logs - logs.max()).sum()
    ours = subset_probabilities(F, NAMES, forced, 0.3)
    np.testing.assert_allclose(ours, expected, rtol=1e-8)
    holding = [[forced + bit in model for model in models] for bit in free]
    np.testing.assert_allclose(inclusion(ours), holding @ expected, rtol=1e-8)


def test_collinear_factors_and_impossible_priors_are_refused():
    with pytest.raises(InputError, match="'f' is collinear with 'a', 'b'"):
        subset_probabilities(np.column_stack([F, F[:, 0] - F[:, 1]]), [*NAMES, "f"], 0, 0.3)
    for prior in (0, -1, np.nan, np.inf, "1"):
        with pytest.raises(InputError, match="prior_sharpe must be a positive number"):
            subset_probabilities(F, NAMES, 0, prior)
