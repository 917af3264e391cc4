"""The lowest eigenvectors of C + ρ 1 1' for a grid of ρ, with C = diag(1/μ) Σ diag(1/μ).

A mean near zero gives C a huge eigenvalue, whose rounding error would swamp the small ones
that ISR-PCA wants. So they are read from C's inverse, diag(μ) Σ^-1 diag(μ), where they are
the large ones. One eigendecomposition per window then serves every ρ.
"""

from itertools import groupby

import numpy as np
from scipy.linalg import lapack, qr

from factorworks.arrays import Array
from factorworks.errors import InputError
from factorworks.fusing.leading import combine
from factorworks.fusing.secular import EPS, lowest
from factorworks.fusing.windows import Windows

# An asset is redundant when the others leave less than this share of its variance.
REDUNDANT = 1e-11


def trailing(windows: Windows, rho: Array, count: int, floor: float) -> Array:
    """Eigenvectors (B, G, K, N) of any length, within the span of C's eigenvalues above `floor`."""
    n = windows.mean.shape[1]
    together = max(1, 500_000 // n**2)
    spectra = ((i // together, *_spectrum(windows, i, floor)) for i in range(len(windows)))
    parts = []
    for (_, rank), group in groupby(spectra, key=lambda item: (item[0], len(item[1]))):
        if rank < count:
            raise InputError(
                f"isr-pca cannot build {count} factors: a window's returns have only {rank} "
                f"independent directions{' above the floor' if floor else ''}."
            )
        _, *columns = zip(*group, strict=True)
        values, basis = map(np.stack, columns)
        parts.append(combine(lowest(values, basis.sum(axis=2), rho, count)[1], basis))
    return np.concatenate(parts)


def _spectrum(windows: Windows, i: int, floor: float) -> tuple[Array, Array]:
    """C's nonzero eigenvalues above the floor (r,), ascending, and their eigenvectors (r, N)."""
    mean, sd = windows.mean[i], windows.sd[i]
    # Ordered by Sharpe ratio the matrices are graded, and LAPACK keeps small entries accurate.
    order = np.argsort(-np.abs(mean / sd), kind="stable")
    inverse = None
    if windows.ends[i] - windows.starts[i] > len(mean):
        inverse = _inverse(windows.covariance(i)[order][:, order])
    if inverse is not None:
        inverse *= mean[order] * mean[order, None]
        inverted, vectors = np.linalg.eigh(inverse)
    else:
        order = order[::-1]
        span, inverse = _range_inverse(
            windows.demeaned(i)[:, order] / sd[order], (sd / mean)[order]
        )
        inverted, vectors = np.linalg.eigh(inverse)
        vectors = span @ vectors
    basis = np.empty(vectors.T.shape)
    basis[:, order] = vectors.T[::-1]
    values = 1 / np.maximum(inverted[::-1], EPS**2 * inverted[-1])
    dropped = np.searchsorted(values, floor, side="right")
    return values[dropped:], basis[dropped:]


def _inverse(covariance: Array) -> Array | None:
    """The lower triangle of Σ^-1, or None if some asset is redundant."""
    factor, failed = lapack.dpotrf(covariance, lower=True)
    if failed:
        return None
    inverse, _ = lapack.dpotri(factor, lower=True, overwrite_c=True)
    return inverse if (inverse.diagonal() * covariance.diagonal()).max() < 1 / REDUNDANT else None


def _range_inverse(standardised: Array, scale: Array) -> tuple[Array, Array]:
    """A basis Q (N, r) of a singular C's range, and the lower triangle of (Q'CQ)^-1."""
    periods, n = standardised.shape
    # A reflection folds T rows of mean zero into T - 1 with the same cross-products.
    root = (standardised[1:] - standardised[0] / (np.sqrt(periods) + 1)) / np.sqrt(periods)
    if periods > n or _inverse(root @ root.T) is None:
        _, singular, rows = np.linalg.svd(root, full_matrices=False)
        kept = singular**2 > REDUNDANT / 100
        root = singular[kept, None] * rows[kept]
    span, triangle = qr((root * scale).T, mode="economic", check_finite=False)
    inverse, _ = lapack.dtrtri(triangle)
    return span, inverse.T @ inverse
