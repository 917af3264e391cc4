"""Do the assets' betas differ enough to identify the premia?

A factor on which no asset loads, or all load alike, can show a large and significant premium.
"""

from typing import NamedTuple

import numpy as np

from factorworks.arrays import Array
from factorworks.pricing.regression import factor_basis
from factorworks.pricing.undefined import require_periods, solve_covariance


class RankTest(NamedTuple):
    """p-values for the hypothesis that the second pass's regressors lack full rank."""

    cragg_donald: float  # assumes a constant covariance of the residuals
    score: float  # does not

    @property
    def p(self) -> float:
        """Each test alone rejects too often in some samples, so both must reject."""
        return max(self)


def rank_test(returns: Array, factors: Array, zero_beta: bool) -> RankTest:
    """Test the rank of [1, β], or of β, for returns (T, n) and factors (T, k). Raises `Undefined`.

    [1, β] has full rank if the betas B of the m = n - 1 returns less the first do. With S their
    residual covariance, λ the least eigenvalue of Cov(F) B' S^-1 B and d = m - k + 1, Cragg and
    Donald's λ (T - m - 1) / d is F(d, T - m - 1). The score test asks whether that weakest
    combination of the factors covaries with the d portfolios that have no beta on the others.
    """
    from scipy.special import chdtrc, fdtrc

    (periods, n), k = returns.shape, factors.shape[1]
    require_periods(periods, n, k)
    if zero_beta:
        returns = returns[:, 1:] - returns[:, :1]
    returns = returns - returns.mean(axis=0)
    m = returns.shape[1]
    d = m - k + 1

    shocks = factor_basis(factors)[0] * np.sqrt(periods)  # uncorrelated, of unit variance
    betas = returns.T @ shocks / periods
    covariance = returns.T @ returns / periods
    riskless = "a portfolio of the test assets has no residual risk"
    weighted = solve_covariance(
        covariance - betas @ betas.T, betas, covariance.diagonal(), riskless
    )
    strengths, combinations = np.linalg.eigh(betas.T @ weighted)
    cragg_donald = max(strengths[0], 0) * (periods - m - 1) / d

    neutral = np.linalg.qr(betas @ combinations[:, 1:], mode="complete")[0][:, k - 1 :]
    products = (returns @ neutral) * (shocks @ combinations[:, :1])
    squares, sums = products.T @ products, products.sum(axis=0)
    rare = "a factor moves in too few periods"
    score = sums @ solve_covariance(squares, sums, squares.diagonal(), rare)
    return RankTest(float(fdtrc(d, periods - m - 1, cragg_donald)), float(chdtrc(d, score)))
