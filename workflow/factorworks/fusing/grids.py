"""The grids of γ and w, and the choice of the best point on one."""

from collections.abc import Iterable
from numbers import Real

import numpy as np

from factorworks.arrays import Array
from factorworks.errors import InputError

# Optimal-weight's candidates for the weight on ISR-PCA.
BLENDS = np.arange(-40, 41) / 20
# Sharpe ratios this close are tied, so that rounding does not choose between them.
TIED = 1e-11


def gamma_grid(gammas: float | Iterable[float]) -> Array:
    """The distinct γ in ascending order."""
    values = [*gammas] if np.iterable(gammas) and not isinstance(gammas, str | bytes) else [gammas]
    if not all(isinstance(value, Real) and not isinstance(value, bool) for value in values):
        raise InputError(f"gamma must be a number or a list of numbers, not {gammas!r}.")
    grid = np.unique(np.array(values, np.float64))
    if not len(grid) or not np.isfinite(grid).all() or grid[0] < -1:
        raise InputError("gamma must be one or more finite numbers, none below -1.")
    return grid


def first_best(scores: Array) -> np.ndarray:
    """The position of the highest score along the last axis; ties go to the first, NaN loses."""
    best = np.fmax.reduce(scores, axis=-1, keepdims=True)
    return np.argmax(scores >= best - TIED * np.abs(best), axis=-1)
