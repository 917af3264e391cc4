"""The largest eigenvectors of C + ρ m m' for a grid of ρ, with C = diag(κ) Σ diag(κ)."""

import numpy as np

from factorworks.arrays import Array, Mask
from factorworks.fusing.lanczos import Lanczos
from factorworks.fusing.secular import lowest
from factorworks.fusing.windows import Windows

# Up to this many assets one full eigendecomposition per window is the cheaper way.
DENSE_ASSETS = 60
# An eigenvector has converged when its residual is below this share of its eigenvalue.
RESIDUAL = 1e-12


class Leading:
    """Solves one batch of windows after another, and remembers how many steps that takes."""

    def __init__(self, rho: Array, count: int) -> None:
        self.rho, self.count = rho, count
        self.steps = 16 + 2 * count

    def __call__(self, windows: Windows, scale: Array) -> Array:
        """Eigenvectors (B, G, K, N) of any length, given each window's κ (B, N)."""
        m = scale * windows.mean
        if m.shape[1] <= DENSE_ASSETS:
            return self._dense(windows.covariances * scale[:, None] * scale[:, :, None], m)[1]
        vectors, trusted = self._krylov(windows, scale, m)
        for i in np.flatnonzero(~trusted).tolist():
            matrix = windows.covariance(i) * scale[i] * scale[i, :, None]
            vectors[i] = self._dense(matrix[None], m[i, None])[1][0]
        return vectors

    def _dense(self, matrices: Array, m: Array) -> tuple[Array, Array]:
        """Eigenvalues (B, G, K) and eigenvectors from one eigendecomposition of each matrix."""
        if len(self.rho) == 1:
            values, basis = np.linalg.eigh(-matrices - self.rho * m[:, None] * m[:, :, None])
            return -values[:, None, : self.count], basis.mT[:, None, : self.count].copy()
        values, basis = np.linalg.eigh(-matrices)
        values, mix = lowest(values, (m[:, None] @ basis)[:, 0], -self.rho, self.count)
        return -values, combine(mix, basis.mT)

    def _krylov(self, windows: Windows, scale: Array, m: Array) -> tuple[Array, Mask]:
        """Every ρ shares the Krylov space of C from m, and moves one entry of C there."""
        batch, n = m.shape
        lanczos = Lanczos(lambda v: scale * windows.times((scale * v)[:, None])[:, 0], m)
        vectors = np.empty((batch, len(self.rho), self.count, n))
        kth = np.zeros(batch)
        pending = np.ones(batch, dtype=bool)
        norm = np.linalg.norm(m, axis=1, keepdims=True)
        while pending.any() and self.steps <= 2 * n // 3:
            lanczos.extend(self.steps)
            rows = np.flatnonzero(pending)
            values, mix = self._dense(lanczos.matrix()[rows], norm[rows] * np.eye(1, self.steps))
            tail = np.abs(mix[..., -1]) / np.linalg.norm(mix, axis=-1)
            excess = tail * lanczos.beta[-1][rows, None, None] / np.abs(values).clip(1e-300)
            worst = excess.max(axis=(1, 2))
            good = worst <= RESIDUAL
            vectors[rows[good]] = combine(mix[good], lanczos.basis[rows[good], : self.steps])
            kth[rows] = values[:, self.rho.argmin(), -1]
            pending[rows[good]] = False
            if pending.any():
                self.steps += max(2, self.steps // 8)
            elif len(rows) == batch and worst.max() < RESIDUAL / 100:
                self.steps = max(self.steps - 1, self.count + 1)
        if pending.all():
            return vectors, ~pending
        return vectors, ~pending & self._nothing_missed(lanczos, norm[:, 0], kth)

    def _nothing_missed(self, lanczos: Lanczos, norm: Array, kth: Array) -> Mask:
        """Guard against a leading eigenvector that m barely loads on, or a repeated eigenvalue.

        Neither shows in the residuals. Widening the space from a random start finds them,
        and then the K-th eigenvalue rises. It is lowest, so most exposed, at the lowest ρ.
        """
        wider = lanczos.widened(lanczos.size // 3)
        wider[:, 0, 0] += self.rho.min() * norm**2
        values = np.linalg.eigvalsh(wider)
        return values[:, -self.count] <= kth + 1e-13 * values[:, -1]


def combine(mix: Array, basis: Array) -> Array:
    """Coordinates (B, G, K, n) in a basis of rows (B, n, N), as vectors (B, G, K, N)."""
    batch, grid, count, n = mix.shape
    return (mix.reshape(batch, grid * count, n) @ basis).reshape(batch, grid, count, basis.shape[2])
