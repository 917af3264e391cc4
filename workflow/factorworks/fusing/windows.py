"""Moments of many overlapping estimation windows at once."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from factorworks.arrays import Array, Indices


class Windows:
    """B consecutive windows [start, end) of returns (T, N). Covariances divide by the length.

    The rows that all B share are summed once. The few others enter through a 0/1 matrix, so
    a product with all B covariances is a handful of large matrix products, and a row outside
    a window adds exactly zero to it.
    """

    def __init__(self, sums: "_Sums", starts: Indices, ends: Indices) -> None:
        self.starts, self.ends = starts, ends
        self._centred = sums.centred
        self._length = (ends - starts)[:, None]
        rows = np.r_[starts[0] : starts[-1], ends[0] : ends[-1]]
        self._edge = sums.centred[rows]
        self._share = ((rows >= starts[:, None]) & (rows < ends[:, None])) / self._length
        self._core = sums.centred[starts[-1] : ends[0]]
        total, squares, self._gram = sums.over(starts[-1], ends[0])
        self._shift = total / self._length + self._share @ self._edge
        second = squares / self._length + self._share @ self._edge**2
        variance = second - self._shift**2
        self.mean: Array = sums.centre + self._shift
        real = variance > 1e-13 * second + 1e-24 * self.mean**2
        self.sd: Array = np.sqrt(np.where(real, variance, 0))

    def __len__(self) -> int:
        return len(self.ends)

    def root(self, window: int) -> Array:
        """Y (T - 1, N) with Y'Y = Σ, for a window of T periods."""
        rows = self._centred[self.starts[window] : self.ends[window]] - self._shift[window]
        # A reflection folds T rows of mean zero into T - 1 with the same cross-products.
        length = np.sqrt(len(rows))
        return (rows[1:] - rows[0] / (length + 1)) / length

    def fourth_moments(self) -> Array:
        """Each window's mean of |x_t - μ|⁴, (B,)."""
        span = slice(self.starts[0], self.ends[-1])
        rows, periods = self._centred[span], np.arange(span.start, span.stop)
        squares = np.vecdot(rows, rows) - 2 * self._shift @ rows.T
        squares += np.vecdot(self._shift, self._shift)[:, None]
        inside = (periods >= self.starts[:, None]) & (periods < self.ends[:, None])
        return np.mean(squares**2, axis=1, where=inside)

    def covariance(self, window: int) -> Array:
        """One window's Σ (N, N)."""
        if self._small:
            return self.covariances[window]
        return self._covariances(slice(window, window + 1))[0]

    @cached_property
    def covariances(self) -> Array:
        """Every window's Σ (B, N, N). For small N only."""
        return self._covariances(slice(None))

    def times(self, vectors: Array) -> Array:
        """Each window's row vectors (B, M, N) times its Σ."""
        if self._small:
            return vectors @ self.covariances
        count, rows, n = vectors.shape
        flat = vectors.reshape(-1, n)
        shared = (flat @ self._core.T) @ self._core if self._gram is None else flat @ self._gram
        product = shared.reshape(vectors.shape)
        product /= self._length[:, None]
        scores = (flat @ self._edge.T).reshape(count, rows, -1) * self._share[:, None]
        product += (scores.reshape(count * rows, -1) @ self._edge).reshape(vectors.shape)
        product -= (vectors @ self._shift[:, :, None]) * self._shift[:, None]
        return product

    @property
    def _small(self) -> bool:
        return self.mean.shape[1] <= 100

    def _covariances(self, windows: slice) -> Array:
        gram = self._core.T @ self._core if self._gram is None else self._gram
        shift = self._shift[windows, None]
        edge = np.broadcast_to(self._edge, (len(shift), *self._edge.shape))
        left = np.concatenate([edge * self._share[windows, :, None], -shift], axis=1)
        covariances = left.mT @ np.concatenate([edge, shift], axis=1)
        covariances += gram / self._length[windows, None]
        return covariances


class _Sums:
    """Sums, sums of squares and the Gram matrix of a span of rows, extended as the span grows."""

    def __init__(self, returns: Array, first_window: slice) -> None:
        self.centre = returns[first_window].mean(axis=0)
        self.centred = returns - self.centre
        self._start, self._end = -1, -1

    def over(self, start: int, end: int) -> tuple[Array, Array, Array | None]:
        """The Gram matrix is None while the rows themselves are cheaper to multiply by."""
        n = self.centred.shape[1]
        if start != self._start:
            self._start, self._end = start, start
            self._total, self._squares = np.zeros(n), np.zeros(n)
            self._gram: Array | None = None
        new, self._end = self.centred[self._end : end], end
        self._total = self._total + new.sum(axis=0)
        self._squares = self._squares + np.einsum("tn,tn->n", new, new)
        if self._gram is not None:
            self._gram = self._gram + new.T @ new
        elif 2 * (end - start) > n:
            self._gram = self.centred[start:end].T @ self.centred[start:end]
        return self._total, self._squares, self._gram


def batches(returns: Array, starts: Indices, ends: Indices, vectors: int) -> Iterator[Windows]:
    """The windows in order, in batches sized for `vectors` row vectors per window."""
    numbers = vectors * returns.shape[1]
    in_cache, in_memory = 200_000 // numbers, 2_000_000 // numbers
    size = max(1, min(max(in_cache, 32), in_memory, 64, (ends[0] - starts[0]) // 2))
    sums = _Sums(returns, slice(starts[0], ends[0]))
    for first in range(0, len(ends), size):
        yield Windows(sums, starts[first : first + size], ends[first : first + size])


def whole_sample(returns: Array) -> Windows:
    return next(batches(returns, np.array([0]), np.array([len(returns)]), 1))
