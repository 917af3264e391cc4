"""Choosing a tuning parameter in real time, by what each of its values has earned so far."""

import numpy as np

from factorworks.arrays import Array, Indices
from factorworks.fusing.grids import first_best

# The periods of out-of-sample returns that must pass before they are used to choose.
BURN_IN = 24


class Training:
    """Each period takes the value on the grid whose earlier returns have the highest mean / sd.

    During the burn-in it takes the value nearest `start`.
    """

    def __init__(self, grid: Array, start: float) -> None:
        self._start = np.abs(grid - start).argmin()
        self._sums = np.zeros((2, 1, len(grid)))
        self._elapsed = 0

    def choose(self, earned: Array) -> Indices:
        """Positions on the grid for the next periods, in which its values earn (periods, G)."""
        sums = np.concatenate([self._sums, [earned, earned**2]], axis=1).cumsum(axis=1)
        elapsed = self._elapsed + np.arange(len(earned))
        self._sums, self._elapsed = sums[:, -1:], self._elapsed + len(earned)
        with np.errstate(divide="ignore", invalid="ignore"):
            mean, square = sums[:, :-1] / elapsed[:, None]
            best = first_best(mean / np.sqrt(square - mean**2))
        return np.where(elapsed < BURN_IN, self._start, best)
