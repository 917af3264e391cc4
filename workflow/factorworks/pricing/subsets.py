"""The AD of every subset of the factors, and the questions that it answers."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from factorworks.arrays import Array, Indices, Mask
from factorworks.errors import InputError
from factorworks.pricing.models import factor_columns
from factorworks.pricing.settings import whole_number
from factorworks.pricing.sweep import subset_factors, subset_sizes

# ADs that differ by less than this share of the AD without free factors have the same rank.
TIE = 1e-10


@dataclass(frozen=True, eq=False)
class Subsets:
    """Models made of the forced factors and any of the free ones.

    A subset whose factors are collinear is not a model: it is in no list and no rank. Its span is
    that of a smaller subset, which is. `len` counts the models.
    """

    factors: tuple[str, ...]  # forced and free, in the order of the caller's columns
    free: tuple[str, ...]
    sample: str
    distances: Array  # (2^free,): bit i of the position says whether free[i] is in
    collinear: Mask  # (2^free,)

    def __len__(self) -> int:
        return len(self.collinear) - int(np.count_nonzero(self.collinear))

    def top(self, n: int | None = 20) -> pd.DataFrame:
        """The n best models, or all for None: columns factors, AD and size, best first."""
        count = len(self) if n is None else min(whole_number("top", n, least=1), len(self))
        scores = np.where(self.collinear, np.inf, self.distances)
        scores.partition(count - 1)
        best = np.flatnonzero((self.distances <= scores[count - 1]) & ~self.collinear)
        return self._table(best[np.argsort(self.distances[best], kind="stable")[:count]])

    def frontier(self) -> pd.DataFrame:
        """The best model of each size, smallest first, in the columns of `top`."""
        best = []
        for size in range(len(self.free) + 1):
            positions = np.flatnonzero((self._sizes == size) & ~self.collinear)
            if len(positions):
                best.append(positions[self.distances[positions].argmin()])
        return self._table(np.array(best))

    def distance(self, factors: Sequence[str]) -> float:
        """The AD of one of the models searched."""
        names = factor_columns(factors, self.factors)
        missing = [name for name in self.factors if name not in (*names, *self.free)]
        if missing:
            raise InputError(f"Every model searched holds the forced factor {missing[0]!r}.")
        position = sum(1 << bit for bit, name in enumerate(self.free) if name in names)
        if self.collinear[position]:
            raise InputError(f"The factors {', '.join(names)} are collinear: drop one of them.")
        return float(self.distances[position])

    def rank(self, factors: Sequence[str]) -> int:
        """A searched model's place, where 1 is the best and ties share the better place."""
        return self.rank_of(self.distance(factors))

    def rank_of(self, distance: float) -> int:
        """The place that any model with this AD would take: 1 + the number that beat it."""
        better = self.distances < distance - TIE * self.distances[0]
        return 1 + int(np.count_nonzero(better & ~self.collinear))

    def shapley(self) -> pd.Series:
        """Each free factor's fall in AD on entering, averaged over all orders of entry.

        φ_i = Σ_{S without i} (AD(S) - AD(S + i)) / (K C(K - 1, |S|)). The values sum to the fall
        from the forced factors alone to all K free ones. A factor that S spans adds nothing.
        """
        count = len(self.free)
        by_size = np.array([1 / (count * math.comb(count - 1, size)) for size in range(count)])
        # Dropping bit i from the positions without it leaves 0, 1, 2, ... whatever i is.
        weights = by_size[self._sizes[: len(self._sizes) // 2]]
        pairs = (self.distances.reshape(-1, 2, 1 << bit) for bit in range(count))
        values = [weights @ (pair[:, 0] - pair[:, 1]).ravel() for pair in pairs]
        return pd.Series(values, pd.Index(self.free, name="factor"), float, name="shapley")

    @cached_property
    def _sizes(self) -> np.ndarray:
        """The number of free factors at each position."""
        return subset_sizes(len(self.free))

    def _table(self, positions: Indices) -> pd.DataFrame:
        models = subset_factors(positions, self.factors, self.free)
        table = pd.DataFrame(
            {"factors": models, "AD": self.distances[positions], "size": list(map(len, models))}
        )
        table.attrs.update(sample=self.sample, models=len(self))
        return table
