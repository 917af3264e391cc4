"""Tests on squared Sharpe ratios (Barillas, Kan, Robotti and Shanken 2020).

A model of traded factors prices any test assets better than another if its factors reach a higher
Sharpe ratio, so these tests need no test assets.
"""

from typing import NamedTuple

import numpy as np

from factorworks.arrays import Array
from factorworks.pricing.hac import robust_covariance, robust_se
from factorworks.pricing.regression import factor_basis, independent_columns, regress, spanned
from factorworks.pricing.undefined import Undefined, solve_covariance


class SquaredSharpe(NamedTuple):
    value: float  # Sh² = μ' V^-1 μ
    adjusted: float  # Sh² (T - k - 2) / T - k / T, which is unbiased for normal returns
    influence: Array  # (T,)


class JointAlphas(NamedTuple):
    """`statistic` is F(tested, T - tested - k). Where it is undefined (NaN), `note` says why."""

    statistic: float = np.nan
    p: float = np.nan
    tested: int = 0
    note: str = ""


class SharpeTest(NamedTuple):
    difference: float  # of the adjusted squared Sharpe ratios
    p: float  # that the true ones are equal
    nested: bool
    note: str = ""


def squared_sharpe(factors: Array) -> SquaredSharpe:
    """The highest squared Sharpe ratio of a portfolio of factors (T, k).

    Its influence is 2 u_t - u_t² + Sh², with u_t = μ' V^-1 (f_t - μ).
    """
    periods, k = factors.shape
    q, r = factor_basis(factors)
    u = periods * q @ np.linalg.solve(r.T, factors.mean(axis=0))
    value = float(u @ u / periods)
    adjusted = value * (periods - k - 2) / periods - k / periods
    return SquaredSharpe(value, adjusted, 2 * u - u**2 + value)


def joint_alphas(candidates: Array, factors: Array, lags: int | None) -> JointAlphas:
    """Test that candidates (T, q) all have zero alphas on factors (T, k).

    With W the Wald statistic from the alphas' robust covariance, W (T - q - k) / (T q) is referred
    to F(q, T - q - k). A candidate that the others and the factors span is not counted.
    """
    from scipy.special import fdtrc

    both, k = np.hstack([factors, candidates]), factors.shape[1]
    candidates = both[:, independent_columns(both)[k:]]
    periods, q = candidates.shape
    try:
        if periods <= q + k + 1:
            raise Undefined(f"{periods} periods are too few for so many factors")
        if q == 0:
            raise Undefined("the factors span the candidates exactly")
        fit = regress(candidates, factors)
        covariance = robust_covariance(periods * fit.influence[:, None] * fit.residuals, lags)
        riskless = "a portfolio of the factors has a return but no risk"
        wald = fit.alpha @ solve_covariance(covariance, fit.alpha, fit.variance / periods, riskless)
    except Undefined as reason:
        return JointAlphas(tested=q, note=f"The test is undefined: {reason}")
    statistic = float(wald * (periods - q - k) / (periods * q))
    return JointAlphas(statistic, float(fdtrc(q, periods - q - k, statistic)), q)


def sharpe_test(model: Array, other: Array, lags: int | None) -> SharpeTest:
    """Test that two models' factors, (T, k) and (T, k'), have the same squared Sharpe ratio.

    The ratios are equal if the factors that the models do not share have no alpha on those that
    they share, and for nested models only then. Other pairs must also pass a normal test of the
    difference, so p is the larger of two. Factors are shared by their returns, not by their names.
    """
    from scipy.special import ndtr

    own, rival = squared_sharpe(model), squared_sharpe(other)
    difference = own.adjusted - rival.adjusted
    both = np.hstack([model, other])
    in_both = spanned(both, model) & spanned(both, other)
    if in_both.all():
        return SharpeTest(0.0, 1.0, nested=True)
    shared = both[:, in_both]
    shared = shared[:, independent_columns(shared)]
    alphas = joint_alphas(both[:, ~in_both], shared, lags)
    nested = shared.shape[1] == min(model.shape[1], other.shape[1])
    if nested or alphas.note:
        return SharpeTest(difference, alphas.p, nested, alphas.note)
    z = difference / robust_se(own.influence - rival.influence, lags)
    return SharpeTest(difference, max(alphas.p, float(2 * ndtr(-abs(z)))), nested)
