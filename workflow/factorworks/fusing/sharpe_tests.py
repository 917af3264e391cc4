"""Intervals and paired tests for Sharpe ratios, by the delta method with a Newey-West variance."""

from math import erfc, sqrt
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from factorworks.arrays import Array
from factorworks.errors import InputError
from factorworks.names import refuse_non_traded
from factorworks.pricing.hac import robust_se
from factorworks.pricing.settings import tail_share

# Sharpe ratios, and their standard errors, that differ by less than this differ by rounding.
ROUNDING = 1e-12
# A 90% interval covers about 85% of the time at this many periods, 78% at 12 and 59% at 3.
FEWEST_PERIODS = 36


class SharpeInterval(NamedTuple):
    sharpe: float
    low: float
    high: float


class SharpeDifference(NamedTuple):
    difference: float
    low: float
    high: float
    p: float  # two-sided, for equal Sharpe ratios


def sharpe_interval(returns: Array, level: float = 0.9, lags: int | None = None) -> SharpeInterval:
    """mean / sd of returns (T,), per period and with sd dividing by T, and its interval.

    `lags` defaults to floor(4 (T / 100)^(2/9)). Under 36 periods the interval would not cover
    as it claims, and is NaN.
    """
    sharpe, influence = _sharpe(returns, "returns")
    margin = _critical_value(level) * _standard_error(influence, lags)
    return SharpeInterval(sharpe, sharpe - margin, sharpe + margin)


def sharpe_difference(
    returns: Array, benchmark: Array, level: float = 0.9, lags: int | None = None
) -> SharpeDifference:
    """The Sharpe ratio of returns (T,) less that of a benchmark (T,) over the same periods.

    The series are paired by position. One that is a positive multiple of the other gives a
    difference of 0 and p = 1. Under 36 periods the interval and p are NaN.
    """
    own, own_influence = _sharpe(returns, "returns")
    other, other_influence = _sharpe(benchmark, "benchmark")
    if len(own_influence) != len(other_influence):
        raise InputError(
            f"returns has {len(own_influence)} periods and benchmark {len(other_influence)}: "
            "a paired test needs the same periods."
        )
    difference = own - other
    error = _standard_error(own_influence - other_influence, lags)
    margin = _critical_value(level) * error
    if np.isnan(error):
        return SharpeDifference(difference, np.nan, np.nan, np.nan)
    if max(abs(difference), error) < ROUNDING:
        return SharpeDifference(0.0, 0.0, 0.0, 1.0)
    p = erfc(abs(difference) / max(error, ROUNDING) / sqrt(2))
    return SharpeDifference(difference, difference - margin, difference + margin, p)


def _sharpe(returns: Array, name: str) -> tuple[float, Array]:
    """SR and its influence z - SR (z² - 1) / 2, shape (T,), with z the standardised returns."""
    refuse_non_traded([str(getattr(returns, "name", ""))])
    values = np.asarray(returns, dtype=float)
    if values.ndim != 1 or len(values) < 2:
        raise InputError(f"{name} must be one series of 2 or more periods, not {values.shape}.")
    if not np.isfinite(values).all():
        raise InputError(f"{name} has missing or infinite values.")
    mean, sd = values.mean(), values.std()
    if sd <= ROUNDING * abs(mean):
        raise InputError(f"{name} is constant, so it has no Sharpe ratio.")
    sharpe, z = float(mean / sd), (values - mean) / sd
    return sharpe, z - sharpe * (z**2 - 1) / 2


def _standard_error(influence: Array, lags: int | None) -> float:
    """The robust standard error for an influence series (T,); NaN if T is too small."""
    periods = len(influence)
    error = float(robust_se(influence, lags))
    return error if periods >= FEWEST_PERIODS else np.nan


def _critical_value(level: float) -> float:
    return -NormalDist().inv_cdf(tail_share(level))
