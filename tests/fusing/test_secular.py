import numpy as np
import pytest

from factorworks.fusing.secular import lowest

RHO = np.array([-1e3, -3, -1e-9, 0, 1e-9, 0.5, 40])


def problem(seed):
    """Eigenvalues that may be spread, close or equal, and loadings that may be tiny or zero."""
    random = np.random.default_rng(seed)
    n = random.integers(1, 14)
    c = np.cumsum(random.choice([0, 1e-12, 1e-6, 1, 1, 1, 300], n) * random.random(n)) - 2
    return c, random.normal(size=n) * random.choice([0, 1e-17, 1e-8, 1e-3, 1, 1, 1], n)


@pytest.mark.parametrize("first", range(0, 600, 200))
def test_hard_problems_give_eighs_eigenvalues_and_independent_eigenvectors(first):
    for c, z in map(problem, range(first, first + 200)):
        values, vectors = lowest(c[None], z[None], RHO, len(c))
        for rho, found, rows in zip(RHO, values[0], vectors[0], strict=True):
            matrix = np.diag(c) + rho * np.outer(z, z)
            size = 1e-12 * (1 + np.abs(matrix).max())
            rows = rows / np.linalg.norm(rows, axis=1, keepdims=True)
            np.testing.assert_allclose(found, np.linalg.eigvalsh(matrix), atol=size, rtol=0)
            np.testing.assert_allclose(rows @ matrix, found[:, None] * rows, atol=size, rtol=0)
            np.testing.assert_allclose(rows @ rows.T, np.eye(len(c)), atol=1e-9)
