"""A joint test of zero alphas, for any number of assets and for heteroskedastic errors."""

from typing import NamedTuple

import numpy as np

from factorworks.arrays import Array, Mask
from factorworks.pricing.regression import Regression
from factorworks.pricing.settings import MOST_DRAWS, whole_number

# Draws are taken this many at a time, to bound the memory.
BATCH = 100


class SignFlipTest(NamedTuple):
    statistic: float  # the mean squared OLS t of the alphas
    p: float
    tested: Mask  # (n,): False for an asset with no residual variance


def sign_flip_test(fit: Regression, factors: Array, draws: int, seed: int) -> SignFlipTest:
    """Test that all the alphas of `fit`, a regression on factors (T, k), are zero.

    Each draw flips the signs of whole periods of the residuals of the regression without a
    constant. That keeps the assets' correlations and each period's volatility.
    p = (1 + draws at least as large) / (1 + draws).
    """
    draws = whole_number("draws", draws, least=1, most=MOST_DRAWS)
    random = np.random.default_rng(whole_number("seed", seed, least=0))
    tested = ~fit.exact
    if not tested.any():
        return SignFlipTest(np.nan, np.nan, tested)
    periods, returns = fit.periods, fit.returns[:, tested]
    # The last column is the part of the constant that the factors do not explain.
    basis = np.linalg.qr(np.column_stack([factors, np.ones(periods)]))[0]
    residuals = returns - basis[:, :-1] @ (basis[:, :-1].T @ returns)
    statistic = float(_mean_squared_t(np.ones((1, periods)), basis, residuals)[0])
    larger = 0
    for start in range(0, draws, BATCH):
        signs = random.choice([-1.0, 1.0], (min(BATCH, draws - start), periods))
        drawn = _mean_squared_t(signs, basis, residuals)
        larger += int(np.count_nonzero(drawn >= statistic * (1 - 1e-12)))
    return SignFlipTest(statistic, (1 + larger) / (1 + draws), tested)


def _mean_squared_t(signs: Array, basis: Array, residuals: Array) -> Array:
    """The statistic for each row of signs (draws, T). Flips leave the sums of squares unchanged."""
    periods, regressors = basis.shape
    flipped = (signs[:, None, :] * basis.T).reshape(-1, periods)
    explained = (flipped @ residuals).reshape(len(signs), regressors, -1) ** 2
    unexplained = np.einsum("tn,tn->n", residuals, residuals) - explained.sum(axis=1)
    return np.mean(explained[:, -1] / unexplained, axis=1) * (periods - regressors)
