"""The time-series regression that both papers share."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from factorworks.arrays import Array, Mask
from factorworks.errors import InputError
from factorworks.pricing.hac import robust_se

# A factor is collinear when the earlier ones leave less than this share of its volatility.
COLLINEAR = 1e-7


@dataclass(frozen=True)
class Regression:
    """n assets on a constant and k factors over T periods. Covariances divide by T."""

    returns: Array  # (T, n)
    alpha: Array  # (n,)
    beta: Array  # (k, n)
    residuals: Array  # (T, n)
    mean: Array  # (n,) of the assets
    variance: Array  # (n,) of the assets
    squared_sharpe: float  # Sh²(F)
    influence: Array  # (T,) with alpha = influence @ returns

    @property
    def periods(self) -> int:
        return len(self.residuals)

    @cached_property
    def residual_variance(self) -> Array:
        """diag(S) / T, shape (n,)."""
        return np.einsum("tn,tn->n", self.residuals, self.residuals) / self.periods

    @property
    def c(self) -> float:
        """[(X'X)^-1]_11 = (1 + Sh²(F)) / T."""
        return (1 + self.squared_sharpe) / self.periods

    @property
    def s2(self) -> float:
        """tr(S) / (nT). The mean of `standard_errors() ** 2` is exactly c s²."""
        return float(self.residual_variance.mean())

    @property
    def squared_distance(self) -> float:
        """AD² = a'a / n + c s²."""
        return float(np.mean(self.alpha**2)) + self.c * self.s2

    @property
    def distance(self) -> float:
        return float(np.sqrt(self.squared_distance))

    @property
    def ols_standard_errors(self) -> Array:
        """The textbook ones, sqrt(c S_ii / (T - k - 1))."""
        freedom = self.periods - len(self.beta) - 1
        return np.sqrt(self.c * self.residual_variance * self.periods / freedom)

    @property
    def exact(self) -> Mask:
        """Whether the factors leave each asset no residual risk."""
        return self.residual_variance <= COLLINEAR**2 * self.variance

    def standard_errors(self, lags: int | None = None) -> Array:
        """sqrt(diag V) with V = c (s² I + S) / (T + 1), or Newey-West's with `lags` lags."""
        if lags is None:
            scatter = self.s2 + self.periods * self.residual_variance
            return np.sqrt(self.c * scatter / (self.periods + 1))
        return robust_se(self.periods * self.influence[:, None] * self.residuals, lags)


def factor_basis(factors: Array, names: Sequence[str] = ()) -> tuple[Array, Array]:
    """Q (T, k) and R (k, k) of the demeaned factors; refuses constant and collinear ones."""
    periods, k = factors.shape
    labels = [repr(name) for name in names] or [f"number {i + 1}" for i in range(k)]
    if periods < k + 2:
        raise InputError(f"{periods} periods are too few for {k} factors: it takes {k + 2}.")
    centred = factors - factors.mean(axis=0)
    spread = np.linalg.norm(centred, axis=0)
    constant = spread <= 1e-12 * np.linalg.norm(factors, axis=0)
    if constant.any():
        raise InputError(f"Factor {labels[constant.argmax()]} is constant.")
    q, r = np.linalg.qr(centred)
    collinear = np.abs(np.diagonal(r)) < COLLINEAR * spread
    if collinear.any():
        last = int(collinear.argmax())
        loadings = np.linalg.solve(r[:last, :last], r[:last, last]) * spread[:last] / spread[last]
        others = ", ".join(labels[i] for i in np.flatnonzero(np.abs(loadings) > 1e-5))
        raise InputError(f"Factor {labels[last]} is collinear with {others}: drop one of them.")
    return q, r


def spanned(series: Array, factors: Array) -> Mask:
    """Whether each column of series (T, n) is a fixed portfolio of independent factors (T, k)."""
    basis = np.linalg.qr(factors)[0]
    rest = series - basis @ (basis.T @ series)
    return np.linalg.norm(rest, axis=0) <= COLLINEAR * np.linalg.norm(series, axis=0)


def independent_columns(series: Array) -> list[int]:
    """The columns that are no fixed portfolio of those before them."""
    kept: list[int] = []
    for column in range(series.shape[1]):
        if not spanned(series[:, [column]], series[:, kept])[0]:
            kept.append(column)
    return kept


def regress(
    returns: Array,
    factors: Array,
    names: Sequence[str] = (),
    basis: tuple[Array, Array] | None = None,
) -> Regression:
    """Regress returns (T, n) on a constant and factors (T, k); k may be 0."""
    periods = len(returns)
    q, r = basis or factor_basis(factors, names)
    mean = returns.mean(axis=0)
    centred = returns - mean
    loadings = q.T @ centred
    prices = np.linalg.solve(r.T, factors.mean(axis=0))
    return Regression(
        returns=returns,
        alpha=mean - prices @ loadings,
        beta=np.linalg.solve(r, loadings),
        residuals=centred - q @ loadings,
        mean=mean,
        variance=np.einsum("tn,tn->n", centred, centred) / periods,
        squared_sharpe=float(periods * prices @ prices),
        influence=1 / periods - q @ prices,
    )
