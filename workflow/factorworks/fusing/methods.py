"""The ways to construct factors, by name."""

from collections.abc import Callable, Iterable

import numpy as np

from factorworks.arrays import Array
from factorworks.errors import InputError, unknown

# A caller's own fusion: κ (N,) from a window's means (N,) and covariance (N, N).
Scaling = Callable[[Array, Array], Array]
Method = str | Scaling

LABELS = {
    "pca": "PCA",
    "rp-pca": "RP-PCA",
    "isr-pca": "ISR-PCA",
    "sr-pca": "SR-PCA",
    "equal-weight": "EW",
    "optimal-weight": "OW",
    "corr-pca": "Corr-PCA",
}
CONSTRUCTIONS = ("equations", "tables")
# κ from the assets' means and volatilities.
SCALES: dict[str, Callable[[Array, Array], Array]] = {
    "pca": lambda mean, sd: np.ones_like(mean),
    "rp-pca": lambda mean, sd: np.ones_like(mean),
    "isr-pca": lambda mean, sd: 1 / mean,
    "sr-pca": lambda mean, sd: np.sqrt(np.abs(mean) / sd**3),
    "corr-pca": lambda mean, sd: 1 / sd,
}
# These have no pricing restriction: γ is -1 whatever the grid.
UNRESTRICTED = ("pca", "corr-pca")
# Optimal-weight's candidates for the weight on ISR-PCA.
BLENDS = np.arange(-40, 41) / 20
# Sharpe ratios this close are tied, so that rounding does not choose between them.
TIED = 1e-11


def check_method(method: Method, construction: str) -> None:
    if not callable(method) and method not in LABELS:
        raise unknown("method", method, LABELS)
    if construction not in CONSTRUCTIONS:
        raise unknown("construction", construction, CONSTRUCTIONS)


def gamma_grid(gammas: float | Iterable[float]) -> Array:
    """The distinct γ in ascending order."""
    grid = np.unique(np.array([*gammas] if np.iterable(gammas) else [gammas], np.float64))
    if not len(grid) or not np.isfinite(grid).all() or grid[0] < -1:
        raise InputError("gamma must be one or more finite numbers, none below -1.")
    return grid


def first_best(scores: Array) -> np.ndarray:
    """The position of the highest score along the last axis; ties go to the first, NaN loses."""
    best = np.fmax.reduce(scores, axis=-1, keepdims=True)
    return np.argmax(scores >= best - TIED * np.abs(best), axis=-1)
