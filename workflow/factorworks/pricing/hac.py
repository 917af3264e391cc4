"""Robust standard errors, from each period's influence on a statistic.

A statistic θ(μ, V) of the series' mean and covariance differs from its true value by about the
mean of its influences. Period t's influence is θ's derivative in the direction (d_t, d_t d_t' - V),
where d_t is that period's deviation from μ. So θ's standard error is that of a mean, which Newey
and West (1987) estimate. It allows for estimated betas and weights, and for a misspecified model.
The influence on a difference of two statistics is the difference of their influences.
"""

import numpy as np

from factorworks.arrays import Array
from factorworks.errors import InputError
from factorworks.pricing.settings import whole_number


def default_lags(periods: int) -> int:
    """Newey and West's (1994) rule of thumb, floor(4 (T / 100)^(2/9))."""
    return int(4 * (periods / 100) ** (2 / 9))


def chosen_lags(lags: int | None, periods: int) -> int:
    """The caller's lags, or the rule of thumb for None."""
    return default_lags(periods) if lags is None else whole_number("lags", lags, least=0)


def robust_se(influence: Array, lags: int | None) -> Array:
    """The standard errors (q,) of statistics with influences (T, q); one number for (T,)."""
    periods = len(influence)
    smoothed = _smoothed(influence, chosen_lags(lags, periods))
    return np.sqrt(np.einsum("t...,t...->...", influence, smoothed)) / periods


def robust_covariance(influence: Array, lags: int | None) -> Array:
    """The covariance matrix (q, q) of statistics with influences (T, q)."""
    periods = len(influence)
    return influence.T @ _smoothed(influence, chosen_lags(lags, periods)) / periods**2


def _smoothed(scores: Array, lags: int) -> Array:
    """Each period's scores plus those l periods away, with Bartlett's weights 1 - l / (L + 1)."""
    if not 0 <= lags < len(scores):
        raise InputError(f"Newey-West lags must be from 0 to {len(scores) - 1}, not {lags}.")
    total = scores.copy()
    for lag in range(1, lags + 1):
        weighted = (1 - lag / (lags + 1)) * scores
        total[lag:] += weighted[:-lag]
        total[:-lag] += weighted[lag:]
    return total
