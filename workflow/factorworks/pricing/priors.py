"""Distances under prior uncertainty about alpha: equations (4), (5) and (10), and section 6.2."""

from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from factorworks.arrays import Array
from factorworks.errors import InputError
from factorworks.pricing.regression import Regression

# J's integrand is analytic in a strip of half-width π/2 around the real log t axis, so the
# trapezoid rule errs by about exp(-π² / step): 5e-15 here. Its tails fall like exp(-|log t|).
LOG_STEP = 0.3
LOG_TAIL = 38


class PriorCurve:
    """AD as a function of the prior standard deviation σ of alpha, for one regression.

    The posterior covariance is a rank-one change of V = U diag(d) U', so one
    eigendecomposition serves every σ.
    """

    def __init__(self, fit: Regression) -> None:
        self.fit, (self._periods, self._assets) = fit, fit.residuals.shape
        self.mse_alpha = float(np.mean(fit.alpha**2))
        self.mse_se = fit.c * fit.s2
        self.dogmatic = fit.distance

    def without_residuals(self) -> "PriorCurve":
        """The same curve, small enough for many to be held at once."""
        if self.mse_se:
            _ = self._quadrature
        del self.fit
        return self

    def _spectrum(self) -> tuple[Array, Array]:
        """d and (U'a)². With n > T, the n - T equal eigenvalues are merged into one."""
        fit = self.fit
        if self._assets <= self._periods:
            scatter, vectors = np.linalg.eigh(fit.residuals.T @ fit.residuals)
            parts = (fit.alpha @ vectors) ** 2
        else:
            scatter, vectors = np.linalg.eigh(fit.residuals @ fit.residuals.T)
            kept = scatter > 1e-13 * scatter[-1]
            inside = (fit.residuals @ fit.alpha @ vectors)[kept] ** 2 / scatter[kept]
            scatter = np.append(scatter[kept], 0)
            parts = np.append(inside, max(fit.alpha @ fit.alpha - inside.sum(), 0))
        return fit.c * (fit.s2 + scatter.clip(0)) / (fit.periods + 1), parts

    @cached_property
    def _quadrature(self) -> tuple[Array, Array]:
        """Σ z_i² / (d_i² + t²) at nodes t that are even in log t, and the nodes' weights."""
        d, parts = self._spectrum()
        top = max(d.max(), parts.sum())
        d, parts = d / top, parts / top
        t = np.exp(np.arange(np.log(d.min()) - LOG_TAIL, LOG_TAIL, LOG_STEP))
        return (1 / (d**2 + t[:, None] ** 2)) @ (d * parts), top * t * LOG_STEP / np.pi

    def parts(self, prior_sd: ArrayLike) -> tuple[Array, Array]:
        """The mean part and the covariance part of AD², each shaped like `prior_sd`."""
        sd = np.asarray(prior_sd, dtype=float)
        if not np.all(sd >= 0):
            raise InputError("prior_sd is a standard deviation: it must be zero or more.")
        if self.mse_se == 0 or not sd.any():
            return self.mse_alpha * (sd == 0), self.mse_se * (sd == 0)
        with np.errstate(divide="ignore", over="ignore"):
            shrink = 1 / (1 + sd**2 / self.mse_se)  # 1 - w
            w = 1 / (1 + self.mse_se / sd**2)
        rho = shrink / (self._periods + 1)
        sums, weights = self._quadrature
        j = np.log1p(rho[..., None] * sums) @ weights / self._assets
        root = np.sqrt(w)
        spread = (shrink / (1 + root)) ** 2 * self.mse_se + w * rho * self.mse_alpha - 2 * root * j
        return shrink**2 * self.mse_alpha, np.maximum(spread, 0)

    def distance(self, prior_sd: ArrayLike) -> Array:
        mean_part, covariance_part = self.parts(prior_sd)
        return np.sqrt(mean_part + covariance_part)

    def prior_reaching(self, target: float) -> float:
        """The σ at which AD has fallen to `target`, by narrowing a grid in log σ."""
        if target >= self.dogmatic:
            return 0.0
        if target <= 0:
            return np.inf
        low, high = np.log(self.dogmatic) + np.array([-45.0, 45.0])
        while high - low > 1e-13:
            grid = np.linspace(low, high, 17)
            above = np.count_nonzero(self.distance(np.exp(grid[1:-1])) > target)
            low, high = grid[above], grid[above + 1]
        return float(np.exp((low + high) / 2))


def equivalence(alternative: PriorCurve, benchmark: PriorCurve) -> float:
    """σ* with AD(alternative, σ*) = AD(benchmark, 0); negative if the alternative is better."""
    if np.isclose(alternative.dogmatic, benchmark.dogmatic, rtol=1e-13, atol=0):
        return 0.0
    if alternative.dogmatic > benchmark.dogmatic:
        return alternative.prior_reaching(benchmark.dogmatic)
    return -benchmark.prior_reaching(alternative.dogmatic)
