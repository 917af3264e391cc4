"""Eigenvectors of diag(c) + ρ z z' for many ρ, from the secular equation.

The eigenvalues solve 1/ρ + Σ z_i² / (c_i - λ) = 0, one between each pair of neighbouring
c_i, and the eigenvector of λ is z / (c - λ). Each root is found as an offset τ from the
nearer c_i, which keeps c - λ accurate however close the two are.
"""

import numpy as np

from factorworks.arrays import Array, Indices

EPS = np.finfo(float).eps
# The iteration converges cubically, so a step this small leaves an error near EPS.
LAST_STEP = 1e-5


def lowest(c: Array, z: Array, rho: Array, count: int) -> tuple[Array, Array]:
    """The `count` lowest eigenvalues (B, G, K) and eigenvectors (B, G, K, n), of any length.

    c (B, n) ascends along each row, z is (B, n) and rho (G,) has any signs.
    """
    batch, n = c.shape
    c, z = _generic(c, z)
    values = np.empty((batch, len(rho), count))
    moved = rho != 0
    values[:, ~moved] = c[:, None, :count]
    offsets = np.ones_like(values)
    if moved.any():
        poles, offsets[:, moved] = _roots(c, z**2, rho[moved], count)
        values[:, moved] = c[np.arange(batch)[:, None, None], poles]
    vectors = c[:, None, None, :] - values[..., None]
    vectors -= offsets[..., None]
    vectors[:, ~moved] = 1
    np.divide(z[:, None, None, :], vectors, out=vectors)
    vectors[:, ~moved] = np.eye(count, n)
    values[:, moved] += offsets[:, moved]
    return values, vectors


def _generic(c: Array, z: Array) -> tuple[Array, Array]:
    """Part equal c and lift zero z, by less than rounding, so that every root has an interval."""
    size = np.abs(c[:, :1]) + np.sum(z**2, axis=1, keepdims=True)
    c = c + 2 * EPS * np.arange(c.shape[1]) * (np.abs(c) + EPS * size)
    return c, np.copysign(np.maximum(np.abs(z), 1e-30 * np.sqrt(size)), z)


def _roots(c: Array, weights: Array, rho: Array, count: int) -> tuple[Indices, Array]:
    """Each root's nearer pole and its offset from that pole, both (B, G, K)."""
    batch, n = c.shape
    near = min(count + 1, n)
    gaps = c[:, None, :] - c[:, :near, None]  # (B, pole, n)
    # Interval j lies between poles j - 1 and j. The outer two end where the roots must.
    half, middle = np.zeros((2, batch, near + 1))
    half[:, 1:near] = np.diff(c[:, :near]) / 2
    middle[:, 1:near] = np.sum(weights[:, None] / (gaps[:, :-1] - half[:, 1:near, None]), axis=2)
    interval = np.arange(count) + (rho > 0)[:, None]  # (G, K)
    leftward = middle[:, interval] + 1 / rho[:, None] > 0
    leftward = (leftward & (interval > 0)) | (interval == n)
    poles = interval - leftward
    reach = np.abs(rho)[:, None] * weights.sum(axis=1)[:, None, None]
    far = np.where((interval == 0) | (interval == n), reach, half[:, interval])

    others = np.repeat(weights[:, None], near, axis=1)
    others[:, np.arange(near), np.arange(near)] = 0
    rows = (np.arange(batch)[:, None, None] * near + poles).ravel()
    offsets = _solve(
        np.ascontiguousarray(gaps.reshape(-1, n).T),
        np.ascontiguousarray(others.reshape(-1, n).T),
        rows,
        weights[:, :near].ravel()[rows],
        np.broadcast_to(1 / rho[:, None], poles.shape).ravel(),
        np.where(leftward, far, -far).ravel(),
    )
    return poles, offsets.reshape(poles.shape)


def _solve(
    gaps: Array, others: Array, column: Indices, own: Array, constant: Array, tau: Array
) -> Array:
    """Solve constant + Σ others / (gaps - τ) = own / τ for each root, between 0 and its first τ.

    A root uses one `column` of gaps and others (n, poles). Each step keeps the root's own pole
    exact and fits a second pole to the rest through two derivatives. A step that leaves the
    bracket gives way to bisection in log τ.
    """
    solved = np.empty_like(tau)
    which = np.arange(len(tau))
    side, high, low = np.sign(tau), np.abs(tau), np.zeros_like(tau)
    for turn in range(400):
        rest, slope, bend = _sums(gaps, others, column, tau)
        rest += constant
        above = side * (rest - own / tau) > 0
        size = side * tau
        high, low = np.where(above, size, high), np.where(above, low, size)
        with np.errstate(divide="ignore", invalid="ignore", over="ignore"):
            step = side * _model_root(tau, side, own, rest, slope, bend / (slope + 1e-300))
        done = np.abs(step - size) <= LAST_STEP * size
        stray = ~(done | ((step > low) & (step < high))) | (~done & (turn > 20))
        if stray.any():
            step = np.where(stray, np.where(low > 0, np.sqrt(low * high), high / 256), step)
            done |= high - low <= 4 * EPS * high
        tau = side * step
        solved[which] = tau
        if done.all():
            return solved
        if done.any():
            keep = np.flatnonzero(~done)
            which, column, own, constant = which[keep], column[keep], own[keep], constant[keep]
            tau, side, high, low = tau[keep], side[keep], high[keep], low[keep]
    raise ArithmeticError("The secular equation did not converge.")


def _sums(gaps: Array, others: Array, column: Indices, tau: Array) -> Array:
    """Σ others / (gaps - τ)^p for p = 1, 2, 3, in blocks that stay in the processor's cache."""
    sums = np.empty((3, len(tau)))
    size = max(64, 24_000 // len(gaps))
    for first in range(0, len(tau), size):
        block = slice(first, first + size)
        inverse = gaps.take(column[block], axis=1)
        inverse -= tau[block]
        np.reciprocal(inverse, out=inverse)
        terms = others.take(column[block], axis=1)
        for power in sums:
            terms *= inverse
            terms.sum(axis=0, out=power[block])
    return sums


def _model_root(tau: Array, side: Array, own: Array, rest: Array, slope: Array, q: Array) -> Array:
    """The root x, on τ's side of zero, of rest + slope h / (1 - q h) = own / x with h = x - τ."""
    a = slope - rest * q
    b = rest - a * tau + own * q
    c = own * (1 + q * tau)
    root = side * np.sqrt(b * b + 4 * a * c)
    return np.where(b * side > 0, 2 * c / (b + root), (root - b) / (2 * a))
