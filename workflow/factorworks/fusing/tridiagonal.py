"""A symmetric matrix as Q T Q', with T tridiagonal and Q left as a product of reflections.

Reducing a matrix to T is a quarter of the work of diagonalising it. After that a shifted system
costs O(n), and only the few vectors that are wanted need to be multiplied by Q.
"""

import numpy as np
from scipy.linalg import lapack

from factorworks.arrays import Array


class Reflections:
    """An orthogonal matrix Q in LAPACK's form. Vectors are the rows of an (M, n) array."""

    def __init__(self, reflectors: Array, scales: Array) -> None:
        self._reflectors, self._scales = np.asfortranarray(reflectors), scales

    def times(self, vectors: Array) -> Array:
        return self._apply("N", vectors)

    def transposed_times(self, vectors: Array) -> Array:
        return self._apply("T", vectors)

    def _apply(self, transpose: str, vectors: Array) -> Array:
        if not len(self._scales):
            return vectors
        # Given room, LAPACK reflects in blocks, which pays only for many large vectors.
        room = len(vectors) if vectors.size < 15_000 else 32 * len(vectors) + 4160
        return lapack.dormqr("L", transpose, self._reflectors, self._scales, vectors.T, room)[0].T


def householder_qr(matrix: Array) -> tuple[Reflections, Array]:
    """Q (n, n) and the triangle R (r, r) of a tall matrix (n, r), which is Q[:, :r] R."""
    columns = matrix.shape[1]
    factored, scales, _, _ = lapack.dgeqrf(matrix, lwork=16 * columns)
    return Reflections(factored, scales), np.triu(factored[:columns])


class Tridiagonal:
    """Q T Q' of a symmetric matrix (n, n), of which only the lower triangle is read."""

    def __init__(self, matrix: Array, overwrite: bool = False) -> None:
        factored, self.diagonal, self._beside, scales, _ = lapack.dsytrd(
            matrix, lower=True, lwork=8 * len(matrix), overwrite_a=overwrite
        )
        # Q leaves the first coordinate alone.
        self._q = Reflections(factored[1:, :-1], scales)

    def reduced(self, vectors: Array) -> Array:
        """Q'v for each row (M, n): the vector in T's coordinates."""
        return np.hstack([vectors[:, :1], self._q.transposed_times(vectors[:, 1:])])

    def restored(self, vectors: Array) -> Array:
        """Q v for each row (M, n): the vector in the matrix's own coordinates."""
        return np.hstack([vectors[:, :1], self._q.times(vectors[:, 1:])])

    def eigen(self) -> tuple[Array, Array]:
        """The eigenvalues, ascending, and T's eigenvectors as rows."""
        if len(self.diagonal) == 1:
            return self.diagonal, np.ones((1, 1))
        values, vectors, failed = lapack.dstevd(self.diagonal, self._beside)
        if failed:
            raise ArithmeticError("The eigenvalues did not converge.")
        return values, vectors.T

    def is_above(self, floor: float) -> bool:
        """Whether every eigenvalue exceeds `floor`."""
        if len(self.diagonal) == 1:
            return bool(self.diagonal[0] > floor)
        return not lapack.dpttrf(self.diagonal - floor, self._beside)[-1]

    def solve(self, shifts: Array, vector: Array) -> Array:
        """(T + δ I)^-1 v as a row for each shift δ, which must make T + δ I positive definite."""
        diagonals = self.diagonal + shifts[:, None]
        if len(self.diagonal) == 1:
            return vector / diagonals
        # End to end, with zeros between them, the systems are one tridiagonal system.
        beside = np.zeros_like(diagonals)
        beside[:, :-1] = self._beside
        right = np.tile(vector, len(shifts))
        *_, solved, failed = lapack.dptsv(diagonals.ravel(), beside.ravel()[:-1], right)
        if failed:
            raise ArithmeticError("A shifted matrix is not positive definite.")
        return solved.reshape(diagonals.shape)
