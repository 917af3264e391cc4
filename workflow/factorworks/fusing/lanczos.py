"""Krylov spaces of a batch of symmetric matrices."""

from collections.abc import Callable

import numpy as np

from factorworks.arrays import Array


class Lanczos:
    """Lanczos's recurrence with full reorthogonalisation, for B symmetric matrices in step."""

    def __init__(self, times: Callable[[Array], Array], start: Array) -> None:
        self._times = times
        self._random = np.random.default_rng(0)
        self.basis = np.empty((len(start), 1, start.shape[1]))
        self.alpha: list[Array] = []
        self.beta: list[Array] = []
        self._append(start.copy(), np.zeros(len(start)))

    @property
    def size(self) -> int:
        return len(self.alpha)

    def extend(self, size: int) -> None:
        batch, room, n = self.basis.shape
        if room <= size:
            grown = np.empty((batch, 3 * size // 2 + 2, n))
            grown[:, : self.size + 1] = self.basis[:, : self.size + 1]
            self.basis = grown
        for j in range(self.size, size):
            vector = self.basis[:, j]
            product = self._times(vector)
            if j:
                product -= self.beta[-1][:, None] * self.basis[:, j - 1]
            self.alpha.append(np.vecdot(product, vector))
            product -= self.alpha[-1][:, None] * vector
            self.beta.append(self._append(product, 1e-14 * np.abs(self.alpha[0])))

    def matrix(self) -> Array:
        """The matrices in the basis so far: tridiagonal, (B, size, size)."""
        i = np.arange(self.size)
        matrix = np.zeros((len(self.basis), self.size, self.size))
        matrix[:, i, i] = np.transpose(self.alpha)
        matrix[:, i[1:], i[:-1]] = matrix[:, i[:-1], i[1:]] = np.transpose(self.beta)[:, :-1]
        return matrix

    def widened(self, steps: int) -> Array:
        """The matrices after further steps from the next vector mixed with a random one."""
        last = self.size
        following, coupling = self.basis[:, last].copy(), self.beta[-1]
        noise = self._random.standard_normal(following.shape[1])
        self.beta[-1] = np.zeros_like(coupling)
        self._append(following + noise / np.linalg.norm(noise), self.beta[-1])
        self.extend(last + steps)
        matrix = self.matrix()
        link = coupling[:, None] * np.vecdot(self.basis[:, last : self.size], following[:, None])
        matrix[:, last - 1, last:] = matrix[:, last:, last - 1] = link
        return matrix

    def _append(self, vectors: Array, negligible: Array) -> Array:
        """Store the unit vectors orthogonal to the basis, and give the lengths they had.

        Where nothing is left the space is invariant, and a random vector carries on.
        """
        known = self.basis[:, : self.size]
        vectors -= ((known @ vectors[:, :, None]).mT @ known)[:, 0]
        length = np.sqrt(np.vecdot(vectors, vectors))
        spent = length <= negligible
        self.basis[:, self.size] = vectors / np.where(spent, 1, length)[:, None]
        for i in np.flatnonzero(spent):
            fresh = self._random.standard_normal(vectors.shape[1])
            fresh -= (known[i] @ fresh) @ known[i]
            self.basis[i, self.size] = fresh / np.linalg.norm(fresh)
        return np.where(spent, 0, length)
