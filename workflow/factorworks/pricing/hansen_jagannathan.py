"""The Hansen-Jagannathan distance, in Kan and Robotti's (2008) form for excess returns."""

from typing import NamedTuple

import numpy as np

from factorworks.arrays import Array
from factorworks.pricing.cross_section import cross_section
from factorworks.pricing.hac import robust_se
from factorworks.pricing.regression import Regression
from factorworks.pricing.settings import tail_share
from factorworks.pricing.undefined import Undefined, would_miss

# With fewer periods per asset, even the adjusted interval misses too often
# (benchmarks/size_of_tests.py).
PERIODS_PER_ASSET = 2
# The adjustment assumes normal returns. With fewer periods per asset than this, that matters.
FAT_TAILS_MATTER = 5


class HJDistance(NamedTuple):
    """The squared distance. `note` says why a value is undefined (NaN), or not to be trusted."""

    squared: float = np.nan  # biased upwards
    se: float = np.nan  # of `squared`
    adjusted: float = np.nan  # for that bias; it can be negative
    low: float = np.nan  # the interval, about `adjusted`
    high: float = np.nan
    note: str = ""


def hansen_jagannathan(
    fit: Regression, factors: Array, lags: int | None, level: float = 0.95
) -> HJDistance:
    """The least e' Cov(R)^-1 e over b, where e = mean(R) - Cov(R, F) b, from the first pass `fit`.

    That is what a GLS second pass without a zero-beta rate leaves unexplained.
    `adjusted` is squared (T - n - 2) / T - (n - k) / T.
    """
    from scipy.special import ndtri

    (periods, n), k = fit.returns.shape, factors.shape[1]
    critical = float(-ndtri(tail_share(level)))
    try:
        if n <= k:
            raise Undefined(f"{k} factors fit {n} assets exactly")
        squared, influence = cross_section(fit, factors, gls=True, zero_beta=False).unexplained
    except Undefined as reason:
        return HJDistance(note=f"The HJ distance is undefined: {reason}")
    se = float(robust_se(influence, lags))
    shrinkage = (periods - n - 2) / periods
    adjusted = squared * shrinkage - (n - k) / periods
    if periods < PERIODS_PER_ASSET * n:
        note = f"The HJ distance has no interval: {would_miss(PERIODS_PER_ASSET)}"
        return HJDistance(squared, se, adjusted, note=note)
    margin = critical * se * shrinkage
    note = ""
    if periods < FAT_TAILS_MATTER * n:
        note = (
            f"With under {FAT_TAILS_MATTER} periods per asset, the HJ distance's interval "
            "misses more often than it should if returns have fat tails"
        )
    return HJDistance(squared, se, adjusted, adjusted - margin, adjusted + margin, note)
