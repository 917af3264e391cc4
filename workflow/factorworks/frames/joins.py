"""Mistakes that show only when assets and factors stand side by side, on one sample."""

from typing import NamedTuple

import numpy as np

from factorworks.arrays import Array

# A spread of this many assets shows a mistake that all of them share.
ENOUGH_ASSETS = 30


class Offset(NamedTuple):
    """The periods to add to the assets' dates, and the mean adjusted R² after and before."""

    periods: int
    fit: float
    fit_as_dated: float


def timing_offset(returns: Array, factors: Array) -> Offset | None:
    """The shift of one period at which the factors plainly explain the assets, if as dated not.

    Plainly means a mean adjusted R² above 0.3, over four times that of the dates as they are, and
    beyond what chance gives even a single asset.
    """
    count, freedom = factors.shape[1], len(factors) - factors.shape[1] - 3
    if count == 0 or freedom < 10:
        return None
    assets = returns[:, :: 1 + returns.shape[1] // ENOUGH_ASSETS]
    if np.abs(_correlations(assets.mean(axis=1), factors)).max() > 0.7:  # the usual case, quickly
        return None
    basis = _basis(factors[1:-1])

    def fit(rows: Array) -> float:
        rows = rows - rows.mean(axis=0)
        total = np.maximum((rows**2).sum(axis=0), np.finfo(float).tiny)
        unexplained = 1 - np.mean(((basis.T @ rows) ** 2).sum(axis=0) / total)
        return float(1 - unexplained * (len(rows) - 1) / freedom)

    as_dated = fit(assets[1:-1])
    if as_dated > 0.25:
        return None
    best, periods = max((fit(assets[:-2]), 1), (fit(assets[2:]), -1))
    beyond_chance = -freedom * np.log(max(1 - best, 1e-12)) > 20 + 6 * np.sqrt(count)
    if best > max(0.3, 4 * as_dated) and beyond_chance:
        return Offset(periods, best, as_dated)
    return None


def rate_in_errors(returns: Array, factors: Array, rate: Array) -> float | None:
    """The slope of the assets' average pricing error on the risk-free rate, if it is plainly 1.

    That slope is 0 for excess returns and 1 for total returns. Plainly means between 0.6 and 1.5,
    and over four standard errors from 0, by the larger of the classical and White's. Many
    long-short spreads earned most when rates were high, so it takes eight unless the regression
    explains 80% of the assets' average, as it does for long-only portfolios.
    """
    freedom = len(rate) - factors.shape[1] - 2
    if freedom < 24 or np.ptp(rate) == 0:
        return None
    both = np.column_stack([returns.mean(axis=1), rate])
    both -= both.mean(axis=0)
    basis = _basis(factors)
    errors, surprise = (both - basis @ (basis.T @ both)).T
    size = surprise @ surprise
    if size < 1e-6 * (both[:, 1] @ both[:, 1]):  # the factors hold the rate
        return None
    slope = errors @ surprise / size
    left = errors - slope * surprise
    variance = max(left @ left / freedom / size, (left**2) @ (surprise**2) / size**2)
    explained = left @ left < 0.2 * (both[:, 0] @ both[:, 0])
    plain = slope > (4 if explained else 8) * np.sqrt(variance)
    return float(slope) if plain and 0.6 < slope < 1.5 else None


def _correlations(series: Array, others: Array) -> Array:
    series, others = series - series.mean(), others - others.mean(axis=0)
    sizes = np.sqrt((series @ series) * (others**2).sum(axis=0))
    return series @ others / np.maximum(sizes, np.finfo(float).tiny)


def _basis(factors: Array) -> Array:
    """Orthonormal columns that span the demeaned factors."""
    directions, sizes, _ = np.linalg.svd(factors - factors.mean(axis=0), full_matrices=False)
    return directions[:, sizes > 1e-10 * sizes.max(initial=0)]
