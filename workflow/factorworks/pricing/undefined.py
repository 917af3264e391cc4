"""Statistics that the data cannot give. Results hold NaN for them, and the reason in a note."""

import numpy as np

from factorworks.arrays import Array

# A covariance matrix is singular when the other series leave less than this share of a variance.
SINGULAR = 1e-10


class Undefined(Exception):
    """The reason why a statistic has no value, as a clause to follow "... is undefined: "."""


def would_miss(periods_per_asset: int) -> str:
    """The reason why an interval is withheld in a short sample."""
    return f"with under {periods_per_asset} periods per asset, intervals often miss the true value"


def require_periods(periods: int, assets: int, factors: int) -> None:
    """Inverting the assets' covariance matrix takes T > n + k + 2."""
    least = assets + factors + 2
    if periods <= least:
        raise Undefined(f"{assets} assets and {factors} factors need over {least} periods")


def solve_covariance(covariance: Array, right: Array, variances: Array, reason: str) -> Array:
    """covariance^-1 right, unless the matrix is singular on the scale of `variances`."""
    try:
        np.linalg.cholesky(covariance - SINGULAR * np.diag(variances))
    except np.linalg.LinAlgError:
        raise Undefined(reason) from None
    return np.asarray(np.linalg.solve(covariance, right), dtype=float)
