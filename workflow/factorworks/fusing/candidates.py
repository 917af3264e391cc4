"""Factors for every γ in a batch of windows, and their tangency portfolios."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from factorworks.arrays import Array, Indices
from factorworks.fusing.grids import BLENDS, first_best


@dataclass(frozen=True)
class Candidates:
    """K factors for each of B windows and G values of γ. The first k are the k-factor model."""

    weights: Array  # W' (B, G, K, N)
    covariances: Array  # W'Σ (B, G, K, N): each factor with each asset
    asset_means: Array  # μ (B, N)

    def returns(self, asset_returns: Array) -> Array:
        """The factors' returns (K, B, G) on one row of asset returns per window (B, N)."""
        batch, grid, count, n = self.weights.shape
        flat = self.weights.reshape(batch, -1, n) @ asset_returns[:, :, None]
        return np.ascontiguousarray(flat.reshape(batch, grid, count).transpose(2, 0, 1))

    @cached_property
    def means(self) -> Array:
        return self.returns(self.asset_means)

    def covariance_with(self, other: "Candidates") -> Array:
        """W'Σ W_other, as (K, K, B, G)."""
        return np.ascontiguousarray((self.covariances @ other.weights.mT).transpose(2, 3, 0, 1))

    @cached_property
    def covariance(self) -> Array:
        return self.covariance_with(self)

    def tangency_returns(self, asset_returns: Array) -> Array:
        """x'W (W'ΣW)^-1 W'μ with the first 1, ..., K factors, as (K, B, G). At x = μ it is SR²."""
        vectors = np.stack([self.means, self.returns(asset_returns)], axis=1)
        white = whitened(lambda i, j: self.covariance[i, j], vectors)
        return np.cumsum(white[:, 0] * white[:, 1], axis=0)

    def select(self, windows: Indices, gammas: Indices, count: int) -> tuple[Array, Array]:
        """W' and W'Σ (windows, count, N) at one position on the grid for each window."""
        return self.weights[windows, gammas, :count], self.covariances[windows, gammas, :count]


def whitened(covariance: Callable[[int, int], Array], vectors: Array) -> Array:
    """L^-1 v for vectors (K, ...) and many K × K matrices L L', given entry by entry.

    Cholesky's algorithm across whole arrays is several times faster than a LAPACK call for each
    tiny matrix, and serves every leading block too. A singular matrix gives NaN.
    """
    lower: list[list[Array]] = []
    white = vectors.copy()
    for i in range(len(vectors)):
        row: list[Array] = []
        variance = covariance(i, i)
        pivot = variance.copy()
        for j in range(i):
            entry = covariance(i, j) - sum(row[k] * lower[j][k] for k in range(j))
            entry /= lower[j][j]
            row.append(entry)
            pivot -= entry * entry
            white[i] -= entry * white[j]
        pivot[pivot <= 1e-13 * variance] = np.nan
        row.append(np.sqrt(pivot, out=pivot))
        white[i] /= pivot
        lower.append(row)
    return white


def blend(sr: Candidates, isr: Candidates, w: Array, count: int) -> Candidates:
    """The first `count` factors of (1 - w) W_sr + w W_isr, with w (B, G)."""
    share = w[..., None, None]

    def mixed(first: Array, second: Array) -> Array:
        return first[:, :, :count] * (1 - share) + second[:, :, :count] * share

    weights = mixed(sr.weights, isr.weights)
    return Candidates(weights, mixed(sr.covariances, isr.covariances), sr.asset_means)


def best_blends(sr: Candidates, isr: Candidates, counts: list[int]) -> dict[int, Array]:
    """For each number of factors, the w (B, G) with the highest Sharpe ratio in the window."""
    count, batch, grid = sr.means.shape
    cross = sr.covariance_with(isr)
    terms = np.stack([sr.covariance, cross + cross.swapaxes(0, 1), isr.covariance], axis=-1)
    terms = terms.reshape(count, count, -1, 3)
    means = np.stack([sr.means, isr.means], axis=-1).reshape(count, -1, 2)
    linear = np.stack([1 - BLENDS, BLENDS])
    quadratic = np.stack([linear[0] ** 2, linear[0] * linear[1], linear[1] ** 2])

    def best(block: slice) -> Array:
        white = whitened(lambda i, j: terms[i, j, block] @ quadratic, means[:, block] @ linear)
        white *= white
        return np.stack([BLENDS[first_best(white[:k].sum(axis=0))] for k in counts])

    blocks = [best(slice(first, first + 128)) for first in range(0, batch * grid, 128)]
    chosen = np.concatenate(blocks, axis=1).reshape(-1, batch, grid)
    return dict(zip(counts, chosen, strict=True))
