"""AD or Sh² of every subset of the factors, by a Gram-Schmidt recursion that doubles the subsets.

Each factor is one vector: its demeaned series x, its mean μ and its covariances y with the assets,
with x and y in coordinates whose length depends only on the number of factors. All three are linear
in the factor, so taking out its projection on another updates them alike. Once x is orthogonal to
a model's factors and scaled to unit variance, adding the factor to the model gives

    a -= μ y,    Sh² += μ²,    tr(S) / T -= y'y.

Working on x rather than on Cov(F) keeps nearly collinear factors as accurate as a QR regression.
Sh² needs no assets, and then y and alpha have no coordinates.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from factorworks.arrays import Array, Indices, Mask
from factorworks.errors import InputError
from factorworks.pricing.regression import COLLINEAR

# The subsets of this many factors are swept at once; earlier factors are taken depth first.
AT_ONCE = 13


@dataclass(frozen=True)
class _Models:
    """s subsets of the factors met so far. The last axis of every array is the subset."""

    names: Sequence[str]  # of the j factors still to come
    waiting: Array  # (j, 2K + 2, s): their x, μ and y, less the projection on each subset
    alpha: Array  # (K + 1, s), divided by sqrt(n)
    squared_sharpe: Array  # (s,)
    s2: Array  # (s,)
    collinear: Mask  # (s,)

    def without_next(self) -> "_Models":
        return _Models(self.names[1:], self.waiting[1:], *self._fits())

    def with_next(self) -> "_Models":
        """A factor that a subset already spans changes nothing but the mark `collinear`."""
        factor, rest = self.waiting[0], self.waiting[1:]
        k = len(factor) - len(self.alpha) - 1
        volatility = np.sqrt(np.einsum("ks,ks->s", factor[:k], factor[:k]))
        spanned = volatility < COLLINEAR
        if (np.abs(factor[k, spanned]) > 10 * COLLINEAR).any():
            raise InputError(
                f"Factor {self.names[0]!r} differs by a constant from a combination of the others, "
                "which leaves alpha undefined: exclude one of them."
            )
        unit = factor * (1 / np.where(spanned, np.inf, volatility))
        mean, covariances = unit[k], unit[k + 1 :]
        return _Models(
            self.names[1:],
            rest - np.einsum("jks,ks->js", rest[:, :k], unit[:k])[:, None] * unit,
            self.alpha - mean * covariances,
            self.squared_sharpe + mean**2,
            self.s2 - np.einsum("ks,ks->s", covariances, covariances),
            self.collinear | spanned,
        )

    def doubled(self) -> "_Models":
        """Every subset without the next factor, then every subset with it."""
        out, added = self.without_next(), self.with_next()
        halves = zip((out.waiting, *out._fits()), (added.waiting, *added._fits()), strict=True)
        return _Models(out.names, *(np.concatenate(pair, axis=-1) for pair in halves))

    def distances(self, periods: int) -> Array:
        """sqrt(a'a / n + c s²), shape (s,)."""
        c = (1 + self.squared_sharpe) / periods
        return np.sqrt(np.einsum("ks,ks->s", self.alpha, self.alpha) + c * np.maximum(self.s2, 0))

    def _fits(self) -> tuple[Array, Array, Array, Mask]:
        return self.alpha, self.squared_sharpe, self.s2, self.collinear


_Measure = Callable[[_Models], Array]


def sweep(returns: Array, factors: Array, names: Sequence[str], forced: int) -> tuple[Array, Mask]:
    """AD of each subset, and whether it is collinear, for returns (T, n) and factors (T, K).

    The first `forced` factors are in every subset. Bit i of a subset's position says whether it
    holds the i-th of the others. A collinear subset has the AD of the factors that span it.
    """
    basis, vectors = _factor_vectors(factors)
    (periods, assets), k = returns.shape, factors.shape[1]
    mean = returns.mean(axis=0)
    centred = returns - mean
    loadings = centred.T @ basis / np.sqrt(periods)
    # Alpha never leaves the span of the loadings and the means: K + 1 coordinates hold it.
    compact = np.zeros((k + 1, k + 1))
    compact[:assets] = np.linalg.qr(np.column_stack([loadings, mean]) / np.sqrt(assets), mode="r")
    vectors = np.vstack([vectors, compact[:, :k] @ vectors[:k]])
    s2 = np.einsum("tn,tn->", centred, centred) / centred.size
    empty = _empty_model(names, vectors, compact[:, k:], s2)
    return _every_subset(empty, forced, lambda models: models.distances(periods))


def sweep_sharpe(factors: Array, names: Sequence[str], forced: int) -> Array:
    """Sh² of each subset of factors (T, K), in the order of `sweep`."""
    empty = _empty_model(names, _factor_vectors(factors)[1], np.empty((0, 1)), 0.0)
    return _every_subset(empty, forced, lambda models: models.squared_sharpe)[0]


def subset_sizes(free: int) -> np.ndarray:
    """The number of free factors at each position of a sweep."""
    return np.bitwise_count(np.arange(2**free, dtype=np.uint32))


def subset_factors(
    positions: Indices, factors: Sequence[str], free: Sequence[str]
) -> list[tuple[str, ...]]:
    """The factors, forced and free, of the subsets at some positions of a sweep."""
    bits = [(name, 1 << free.index(name) if name in free else 0) for name in factors]
    return [
        tuple([name for name, bit in bits if position & bit == bit])
        for position in positions.tolist()
    ]


def _factor_vectors(factors: Array) -> tuple[Array, Array]:
    """A basis (T, K) of the demeaned factors, and x and μ (K + 1, K) of each at unit variance."""
    scaled = factors / factors.std(axis=0)
    basis, series = np.linalg.qr((scaled - scaled.mean(axis=0)) / np.sqrt(len(factors)))
    return basis, np.vstack([series, scaled.mean(axis=0)])


def _empty_model(names: Sequence[str], vectors: Array, alpha: Array, s2: float) -> _Models:
    waiting = vectors.T[:, :, None]
    return _Models(names, waiting, alpha, np.zeros(1), np.full(1, s2), np.zeros(1, bool))


def _every_subset(models: _Models, forced: int, measure: _Measure) -> tuple[Array, Mask]:
    for _ in range(forced):
        models = models.with_next()
    values = np.empty(2 ** len(models.names))
    collinear = np.empty(len(values), dtype=bool)
    _fill(models, measure, values, collinear)
    return values, collinear


def _fill(models: _Models, measure: _Measure, values: Array, collinear: Mask) -> None:
    """Write the results of every subset that extends the single one in `models`."""
    if len(models.names) > AT_ONCE:
        for bit, branch in enumerate((models.without_next(), models.with_next())):
            _fill(branch, measure, values[bit::2], collinear[bit::2])
        return
    while models.names:
        models = models.doubled()
    values[:], collinear[:] = measure(models), models.collinear
