"""AD of every subset of the factors, by a Gram-Schmidt recursion that doubles the subsets.

Each factor is one vector: its demeaned series x, its mean μ and its covariances y with the assets,
with x and y in coordinates whose length depends only on the number of factors. All three are linear
in the factor, so taking out its projection on another updates them alike. Once x is orthogonal to
a model's factors and scaled to unit variance, adding the factor to the model gives

    a -= μ y,    Sh² += μ²,    tr(S) / T -= y'y.

Working on x rather than on Cov(F) keeps nearly collinear factors as accurate as a QR regression.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from factorworks.arrays import Array, Mask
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
        k = len(self.alpha) - 1
        factor, rest = self.waiting[0], self.waiting[1:]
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


def sweep(returns: Array, factors: Array, names: Sequence[str], forced: int) -> tuple[Array, Mask]:
    """AD of each subset, and whether it is collinear, for returns (T, n) and factors (T, K).

    The first `forced` factors are in every subset. Bit i of a subset's position says whether it
    holds the i-th of the others. A collinear subset has the AD of the factors that span it.
    """
    models = _empty_model(returns, factors, names)
    for _ in range(forced):
        models = models.with_next()
    distances = np.empty(2 ** len(models.names))
    collinear = np.empty(len(distances), dtype=bool)
    _fill(models, len(returns), distances, collinear)
    return distances, collinear


def _empty_model(returns: Array, factors: Array, names: Sequence[str]) -> _Models:
    """The one step whose cost depends on n and T. Factors are scaled to unit variance."""
    (periods, assets), k = returns.shape, factors.shape[1]
    mean, scaled = returns.mean(axis=0), factors / factors.std(axis=0)
    centred = returns - mean
    basis, series = np.linalg.qr((scaled - scaled.mean(axis=0)) / np.sqrt(periods))
    loadings = centred.T @ basis / np.sqrt(periods)
    # Alpha never leaves the span of the loadings and the means: K + 1 coordinates hold it.
    compact = np.zeros((k + 1, k + 1))
    compact[:assets] = np.linalg.qr(np.column_stack([loadings, mean]) / np.sqrt(assets), mode="r")
    waiting = np.vstack([series, scaled.mean(axis=0), compact[:, :k] @ series]).T[:, :, None]
    s2 = np.einsum("tn,tn->", centred, centred) / centred.size
    return _Models(names, waiting, compact[:, k:], np.zeros(1), np.full(1, s2), np.zeros(1, bool))


def _fill(models: _Models, periods: int, distances: Array, collinear: Mask) -> None:
    """Write the results of every subset that extends the single one in `models`."""
    if len(models.names) > AT_ONCE:
        for bit, branch in enumerate((models.without_next(), models.with_next())):
            _fill(branch, periods, distances[bit::2], collinear[bit::2])
        return
    while models.names:
        models = models.doubled()
    distances[:], collinear[:] = models.distances(periods), models.collinear
