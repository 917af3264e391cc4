"""The second pass: the regression of mean returns on betas, and each period's influence on it.

With X = [1, β] or β alone, W = I (OLS) or Cov(R)^-1 (GLS) and A = (X'WX)^-1 X'W, the premia are
A mean(R) and the pricing errors e = mean(R) - X premia. The influences are those of Kan, Robotti
and Shanken (2013), which do not assume that the true errors are zero.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from factorworks.arrays import Array
from factorworks.pricing.regression import COLLINEAR, Regression
from factorworks.pricing.undefined import Undefined, require_periods, solve_covariance


class Estimate(NamedTuple):
    value: float
    influence: Array  # (T,)


@dataclass(frozen=True)
class CrossSection:
    """p premia: the zero-beta rate, if there is one, and then those of the k factors."""

    premia: Array  # (p,)
    influence: Array  # (T, p)
    by_period: Array  # (T, p): Fama and MacBeth's estimates A R_t, less their mean
    fitted: Array  # (n,) mean returns
    factor_variances: Array  # (p,), with 0 for the zero-beta rate
    squared_price: float  # λ' Cov(F)^-1 λ, over the factors' premia λ
    unexplained: Estimate  # e'We
    total: Estimate  # the same without any factor


def cross_section(fit: Regression, factors: Array, *, gls: bool, zero_beta: bool) -> CrossSection:
    """Regress the mean returns of the first pass `fit` on its betas. Raises `Undefined`."""
    (periods, n), k = fit.returns.shape, factors.shape[1]
    constants = 1 if zero_beta else 0
    x = np.column_stack([np.ones((n, constants)), fit.beta.T])
    returns, shocks = fit.returns - fit.mean, factors - factors.mean(axis=0)
    covariance = shocks.T @ shocks / periods
    variances = np.concatenate([np.zeros(constants), covariance.diagonal()])
    # The rank is judged free of units, so that a factor's scale does not matter.
    scales = np.sqrt(variances / fit.variance.mean())
    scales[:constants] = 1
    _require_full_rank(x * scales)

    weighted = np.column_stack([x, fit.mean])
    if gls:
        require_periods(periods, n, k)
        singular = "a test asset is a portfolio of the others"
        weighted = solve_covariance(returns.T @ returns / periods, weighted, fit.variance, singular)
    wx, w_mean = weighted[:, :-1], weighted[:, -1]
    inverse = np.linalg.inv(x.T @ wx)
    a = inverse @ wx.T
    premia = a @ fit.mean
    errors, w_errors = fit.mean - x @ premia, w_mean - wx @ premia

    scaled_shocks = shocks @ np.linalg.inv(covariance)
    priced = scaled_shocks @ premia[constants:]  # λ' Cov(F)^-1 (f_t - mean(F))
    mispriced = returns @ w_errors  # e'W (R_t - mean(R))
    by_period = returns @ a.T
    from_betas = -(fit.residuals @ a.T) * priced[:, None]
    from_errors = scaled_shocks @ inverse[constants:] * mispriced[:, None]
    influence = by_period + from_betas + from_errors
    if gls:
        influence -= by_period * mispriced[:, None]

    level = w_mean.sum() / wx[:, 0].sum() if zero_beta else 0.0
    spread, w_spread = fit.mean - level, w_mean - level * wx[:, 0] if zero_beta else w_mean
    return CrossSection(
        premia=premia,
        influence=influence,
        by_period=by_period,
        fitted=fit.mean - errors,
        factor_variances=variances,
        squared_price=float(priced @ priced / periods),
        unexplained=_squared_errors(errors @ w_errors, mispriced, priced, gls),
        total=_squared_errors(spread @ w_spread, returns @ w_spread, np.zeros(periods), gls),
    )


def _squared_errors(value: float, mispriced: Array, priced: Array, gls: bool) -> Estimate:
    influence = 2 * mispriced * (1 - priced)
    if gls:
        influence -= mispriced**2 - value
    return Estimate(max(float(value), 0.0), influence)


def _require_full_rank(x: Array) -> None:
    n, premia = x.shape
    if n < premia:
        raise Undefined(f"{premia} premia need as many test assets, and there are {n}")
    if (np.linalg.svd(x, compute_uv=False) < COLLINEAR * np.sqrt(n)).any():
        raise Undefined("the assets' betas are collinear")
