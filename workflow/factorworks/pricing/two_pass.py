"""Two-pass risk premia, with three kinds of standard error and the cross-sectional R²."""

from dataclasses import dataclass

import numpy as np

from factorworks.arrays import Array
from factorworks.pricing.cross_section import CrossSection, cross_section
from factorworks.pricing.hac import robust_se
from factorworks.pricing.identification import rank_test
from factorworks.pricing.regression import Regression
from factorworks.pricing.undefined import Undefined, would_miss

# The premia count as identified where the rank test rejects at this level.
IDENTIFIED = 0.05
# GLS estimates are biased in short samples. With fewer periods per asset than these, intervals
# from their standard errors miss too often (benchmarks/size_of_tests.py).
PERIODS_PER_ASSET_R2 = 10
PERIODS_PER_ASSET_PREMIA = 2


@dataclass(frozen=True)
class TwoPass:
    """Arrays hold the zero-beta rate, if there is one, and then the factors."""

    premia: Array
    se: Array  # robust to estimated betas and to misspecification
    se_shanken: Array  # allows for estimated betas, if the model is true
    se_fama_macbeth: Array  # takes the betas as known
    fitted: Array  # (n,) mean returns
    r2: float
    r2_se: float
    p_rank: float
    notes: tuple[str, ...]  # why a value is NaN, or not to be trusted


def two_pass(
    fit: Regression, factors: Array, *, gls: bool, zero_beta: bool, lags: int | None
) -> TwoPass:
    """The premia of factors (T, k), which need not be returns, from their first pass `fit`."""
    periods, n = fit.returns.shape
    try:
        second = cross_section(fit, factors, gls=gls, zero_beta=zero_beta)
    except Undefined as reason:
        blank = np.full(factors.shape[1] + (1 if zero_beta else 0), np.nan)
        note = f"{'GLS' if gls else 'OLS'} premia are undefined: {reason}"
        fitted = np.full(n, np.nan)
        return TwoPass(blank, blank, blank, blank, fitted, np.nan, np.nan, np.nan, (note,))

    r2, r2_se, r2_note = _r_squared(second, gls, lags)
    p_rank, rank_note = _identification(fit.returns, factors, zero_beta)
    errors, se_note = _standard_errors(second, factors, lags), ""
    if gls and periods < PERIODS_PER_ASSET_PREMIA * n:
        errors = np.full_like(errors, np.nan)
        se_note = f"GLS premia have no standard errors: {would_miss(PERIODS_PER_ASSET_PREMIA)}"
    return TwoPass(
        premia=second.premia,
        se=errors[0],
        se_shanken=errors[1],
        se_fama_macbeth=errors[2],
        fitted=second.fitted,
        r2=r2,
        r2_se=r2_se,
        p_rank=p_rank,
        notes=tuple(note for note in (rank_note, se_note, r2_note) if note),
    )


def gls_r_squared(fit: Regression, factors: Array) -> tuple[float, str]:
    """The R² of a GLS second pass with a zero-beta rate; or NaN, and the reason."""
    try:
        second = cross_section(fit, factors, gls=True, zero_beta=True)
    except Undefined as reason:
        return np.nan, f"The GLS R² is undefined: {reason}"
    r2, _, note = _r_squared(second, gls=True, lags=0)
    return r2, note if np.isnan(r2) else ""


def _standard_errors(second: CrossSection, factors: Array, lags: int | None) -> Array:
    """Rows (3, p): the robust ones, Shanken's (1992), and Fama and MacBeth's (1973).

    T se_FM² = diag(A Cov(R) A'). Shanken multiplies the part of it that is not the factor's own
    variance by 1 + λ' Cov(F)^-1 λ.
    """
    periods, premia = second.by_period.shape
    variance = np.mean(second.by_period**2, axis=0)
    own = np.concatenate([np.zeros(premia - factors.shape[1]), factors.var(axis=0)])
    shanken = (1 + second.squared_price) * np.maximum(variance - own, 0) + own
    robust = robust_se(second.influence, lags)
    return np.array([robust, np.sqrt(shanken / periods), np.sqrt(variance / periods)])


def _r_squared(second: CrossSection, gls: bool, lags: int | None) -> tuple[float, float, str]:
    """1 - e'We / e0'We0, its standard error, and the reason where either is missing."""
    (periods, premia), n = second.influence.shape, len(second.fitted)
    if n == premia:
        return np.nan, np.nan, f"R² is undefined: {premia} premia fit {n} assets exactly"
    if second.total.value < 1e-20 * np.mean(second.by_period[:, 0] ** 2):
        return np.nan, np.nan, "R² is undefined: the assets' mean returns do not differ"
    share = second.unexplained.value / second.total.value
    if gls and periods < PERIODS_PER_ASSET_R2 * n:
        note = f"The GLS R² has no standard error: {would_miss(PERIODS_PER_ASSET_R2)}"
        return 1 - share, np.nan, note
    influence = (share * second.total.influence - second.unexplained.influence) / second.total.value
    return 1 - share, float(robust_se(influence, lags)), ""


def _identification(returns: Array, factors: Array, zero_beta: bool) -> tuple[float, str]:
    if factors.shape[1] == 0:
        return np.nan, "There are no factors to identify"
    try:
        p = rank_test(returns, factors, zero_beta).p
    except Undefined as reason:
        return np.nan, f"The identification test is undefined: {reason}"
    if p > IDENTIFIED:
        return p, (
            "The premia are not identified: the assets' betas may lack full rank, "
            "so the estimates and their tests are unreliable"
        )
    return p, ""
