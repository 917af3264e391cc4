"""Newey and West's estimator of a long-run variance."""

import numpy as np

from factorworks.arrays import Array
from factorworks.errors import InputError


def default_lags(periods: int) -> int:
    """Newey and West's (1994) rule of thumb, floor(4 (T / 100)^(2/9))."""
    return int(4 * (periods / 100) ** (2 / 9))


def long_run_sum(scores: Array, lags: int) -> Array:
    """Σ_{|l| <= L} (1 - |l| / (L + 1)) Σ_t u_t u_{t-l} for each column of scores (T, n)."""
    if not 0 <= lags < len(scores):
        raise InputError(f"Newey-West lags must be from 0 to {len(scores) - 1}, not {lags}.")
    total = np.einsum("tn,tn->n", scores, scores)
    for lag in range(1, lags + 1):
        total += 2 * (1 - lag / (lags + 1)) * np.einsum("tn,tn->n", scores[lag:], scores[:-lag])
    return total
