"""The test of Gibbons, Ross and Shanken (1989), for residuals of any rank."""

from typing import NamedTuple

import numpy as np

from factorworks.arrays import Array
from factorworks.pricing.regression import Regression

# Residual eigenvalues below this share of the returns' largest are zero.
NULL_EIGENVALUE = 1e-10
# Alpha outside the residuals' range, as a share of sqrt(tr Cov(R)), above which it is an arbitrage.
NULL_ALPHA = 1e-5


class GRS(NamedTuple):
    """`statistic` is F(rank, T - rank - k). Where it is undefined (NaN), `note` says why."""

    statistic: float = np.nan
    p: float = np.nan
    rank: float = np.nan
    note: str = ""


def grs(
    alpha: Array,
    residuals: Array,
    returns: Array,
    squared_sharpe: float,
    k: int,
    *,
    count_all_assets: bool = False,
) -> GRS:
    """(T - r - k) / r * a' (S/T)^+ a / (1 + Sh²), from mean-zero residuals (T, n).

    r is the rank of S, judged against the covariance of returns (T, n), or n with
    `count_all_assets`.
    """
    from scipy.special import fdtrc

    periods, n = residuals.shape
    if periods <= n + k:
        return GRS(note=f"GRS is undefined: {n} assets and {k} factors need over {n + k} periods")
    covariance = residuals.T @ residuals / periods
    total_variance = float(returns.var(axis=0).sum())
    rank = n
    if _clearly_above(covariance, NULL_EIGENVALUE * total_variance):
        form = float(alpha @ np.linalg.solve(covariance, alpha))
    else:
        values, vectors = np.linalg.eigh(covariance)
        largest = np.linalg.eigvalsh(np.atleast_2d(np.cov(returns.T, bias=True)))[-1]
        kept = values > NULL_EIGENVALUE * largest
        rank, parts = int(kept.sum()), vectors.T @ alpha
        if rank == 0:
            return GRS(rank=0, note="GRS is undefined: the factors span the assets")
        if np.linalg.norm(parts[~kept]) > NULL_ALPHA * np.sqrt(total_variance):
            reason = "GRS is undefined: a portfolio with no residual risk has an alpha"
            return GRS(rank=rank, note=reason)
        form = float(np.sum(parts[kept] ** 2 / values[kept]))
    r = n if count_all_assets else rank
    statistic = (periods - r - k) / r * form / (1 + squared_sharpe)
    return GRS(statistic, float(fdtrc(r, periods - r - k, statistic)), r)


def regression_grs(fit: Regression, *, count_all_assets: bool = False) -> GRS:
    return grs(
        fit.alpha,
        fit.residuals,
        fit.returns,
        fit.squared_sharpe,
        len(fit.beta),
        count_all_assets=count_all_assets,
    )


def _clearly_above(matrix: Array, floor: float) -> bool:
    """Whether every eigenvalue exceeds `floor`, at a tenth of the cost of finding them."""
    try:
        np.linalg.cholesky(matrix - floor * np.eye(len(matrix)))
    except np.linalg.LinAlgError:
        return False
    return True
