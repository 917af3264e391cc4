"""The lowest eigenvectors of C + ρ 1 1' for a grid of ρ, with C = diag(1/μ) Σ diag(1/μ).

A mean near zero gives C a huge eigenvalue, whose rounding error would swamp the small ones
that ISR-PCA wants. So they are read from C's inverse, diag(μ) Σ^-1 diag(μ), where they are
the large ones. One eigendecomposition per window then serves every ρ.
"""

from itertools import groupby

import numpy as np
from scipy.linalg import lapack

from factorworks.arrays import Array
from factorworks.errors import InputError
from factorworks.fusing.secular import EPS, lowest
from factorworks.fusing.tridiagonal import Reflections, Tridiagonal, householder_qr
from factorworks.fusing.windows import Windows

# An asset is redundant when the others leave less than this share of its variance.
REDUNDANT = 1e-11


def trailing(windows: Windows, rho: Array, count: int, floor: float) -> Array:
    """Eigenvectors (B, G, K, N) of any length, within the span of C's eigenvalues above `floor`."""
    batch, n = windows.mean.shape
    together = max(1, 1_200_000 // n**2)
    vectors = []
    for first in range(0, batch, together):
        spectra = [_Spectrum(windows, i, floor) for i in range(batch)[first : first + together]]
        for rank, group in groupby(spectra, key=lambda spectrum: len(spectrum.values)):
            if rank < count:
                raise InputError(
                    f"isr-pca cannot build {count} factors: a window's returns have only {rank} "
                    f"independent directions{' above the floor' if floor else ''}."
                )
            alike = list(group)
            values = np.array([spectrum.values for spectrum in alike])
            ones = np.array([spectrum.ones for spectrum in alike])
            mixes = lowest(values, ones, rho, count)[1].reshape(len(alike), -1, rank)
            vectors += [spectrum.on_assets(mix) for spectrum, mix in zip(alike, mixes, strict=True)]
    return np.reshape(vectors, (batch, len(rho), count, n))


class _Spectrum:
    """C's nonzero eigenvalues above the floor in one window. Its eigenvectors are never formed.

    `values` (r,) ascend, and `ones` (r,) is the vector 1 in the basis of the eigenvectors.
    """

    def __init__(self, windows: Windows, i: int, floor: float) -> None:
        mean, sd = windows.mean[i], windows.sd[i]
        # Ordered by Sharpe ratio the matrices are graded, and LAPACK keeps small entries accurate.
        order = np.argsort(-np.abs(mean / sd), kind="stable")
        ones = np.ones((1, len(mean)))
        inverse = None
        self._range: Reflections | None = None
        if windows.ends[i] - windows.starts[i] > len(mean):
            # Σ is symmetric, and its transpose is laid out as LAPACK wants it.
            inverse = _inverse(windows.covariance(i).take(order, 0).take(order, 1).T)
        if inverse is not None:
            inverse *= np.outer(mean[order], mean[order]).T
        else:
            order = order[::-1]
            standardised = (windows.root(i) / sd).take(order, 1)
            self._range, inverse = _range_inverse(standardised, (sd / mean)[order])
            ones = self._range.transposed_times(ones)[:, : len(inverse)]
        self._position = np.argsort(order)
        self._inverse = Tridiagonal(inverse, overwrite=True)
        inverted, basis = self._inverse.eigen()
        values = 1 / np.maximum(inverted[::-1], EPS**2 * inverted[-1])
        self.values = values[values > floor]
        self._basis = basis[: len(self.values)]  # in the inverse's order, the reverse of C's
        self.ones = (self._basis @ self._inverse.reduced(ones)[0])[::-1]

    def on_assets(self, mixes: Array) -> Array:
        """Combinations (M, r) of the eigenvectors, as vectors (M, N)."""
        vectors = self._inverse.restored(mixes[:, ::-1].copy() @ self._basis)
        if self._range is not None:
            outside = np.zeros((len(vectors), len(self._position) - vectors.shape[1]))
            vectors = self._range.times(np.hstack([vectors, outside]))
        return vectors.take(self._position, 1)


def _inverse(covariance: Array) -> Array | None:
    """The lower triangle of Σ^-1, or None if some asset is redundant. It overwrites Σ."""
    variances = covariance.diagonal().copy()
    factor, failed = lapack.dpotrf(covariance, lower=True, overwrite_a=True)
    if failed:
        return None
    inverse, _ = lapack.dpotri(factor, lower=True, overwrite_c=True)
    return inverse if (inverse.diagonal() * variances).max() < 1 / REDUNDANT else None


def _range_inverse(root: Array, scale: Array) -> tuple[Reflections, Array]:
    """Q, whose first r columns span a singular C's range, and the inverse of C in that basis.

    C is Y'Y with Y = root × scale, and root'root is the assets' correlation matrix.
    """
    rows, n = root.shape
    if rows >= n or _inverse((root @ root.T).T) is None:
        _, singular, directions = np.linalg.svd(root, full_matrices=False)
        kept = singular**2 > REDUNDANT / 100
        root = singular[kept, None] * directions[kept]
    span, triangle = householder_qr((root * scale).T)
    inverse, _ = lapack.dtrtri(triangle)
    return span, (inverse.T @ inverse).T
