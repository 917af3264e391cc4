"""Simple portfolios that constructed factors should beat, on the walk-forward's windows.

Three of the four solve (Σ + δ I) w = μ for some δ, so one reduction of Σ per window serves all.
"""

import numpy as np
import pandas as pd

from factorworks.arrays import Array
from factorworks.errors import InputError
from factorworks.fusing.record import Strategy
from factorworks.fusing.schedule import Schedule
from factorworks.fusing.training import Training
from factorworks.fusing.tridiagonal import Tridiagonal
from factorworks.fusing.walkforward import Progress
from factorworks.fusing.windows import Windows, batches

BASELINES = {
    "one-over-n": "1/N",
    "tangency": "Tangency",
    "ledoit-wolf": "Ledoit-Wolf",
    "ridge": "Ridge",
}
# Ridge's candidates for λ, in Σ + λ tr(Σ)/N I, and the one that it starts from.
PENALTIES = 10 ** (np.arange(-6, 5) / 2)
FIRST_PENALTY = 1.0
# The tangency portfolio ignores eigenvalues of Σ up to this share of the largest.
NULL_EIGENVALUE = 1e-10


def walk_baselines(
    returns: pd.DataFrame, schedule: Schedule, progress: Progress | None = None
) -> dict[str, Strategy]:
    """The four baselines by name. All but 1/N hold w (w'μ) / (w'Σw), as one factor w would."""
    values = np.ascontiguousarray(returns.to_numpy())
    starts, ends = schedule.bounds(returns)
    training = Training(PENALTIES, FIRST_PENALTY)
    holdings, variances = np.empty((3, len(ends), values.shape[1])), np.empty((3, len(ends)))
    for windows in batches(values, starts, ends, 2 + len(PENALTIES)):
        _refuse_riskless(windows, returns.index)
        held = _one_factor_holdings(windows, _directions(windows))
        # The period after the data borrows the last returns. No choice depends on them.
        x = values[windows.ends.clip(max=len(values) - 1)]
        chosen = training.choose(np.vecdot(held[:, 2:], x[:, None]))
        three = np.array([held[:, 0], held[:, 1], held[np.arange(len(windows)), 2 + chosen]])
        rows = windows.ends - ends[0]
        # At this scale a portfolio's variance equals its mean.
        holdings[:, rows], variances[:, rows] = three, np.vecdot(three, windows.mean)
        if progress:
            progress(int(rows[-1] + 1), len(ends))
    estimated = [_strategy(returns, *each) for each in zip(holdings, variances, strict=True)]
    return dict(zip(BASELINES, [one_over_n(returns, schedule), *estimated], strict=True))


def one_over_n(returns: pd.DataFrame, schedule: Schedule) -> Strategy:
    """1/N in each column. Of one column, such as the market, that is the series itself."""
    starts, ends = schedule.bounds(returns)
    average = returns.to_numpy().mean(axis=1, keepdims=True)
    sd = np.concatenate([windows.sd[:, 0] for windows in batches(average, starts, ends, 1)])
    return _strategy(returns, np.full((len(ends), returns.shape[1]), 1 / returns.shape[1]), sd**2)


def _strategy(returns: pd.DataFrame, holdings: Array, variances: Array) -> Strategy:
    """From a row for each test period, and a last one for the period after the data."""
    traded, sd = returns.iloc[1 - len(holdings) :], np.sqrt(np.abs(variances))
    return Strategy(
        returns=pd.Series(np.vecdot(holdings[:-1], traded.to_numpy()), traded.index, name="return"),
        holdings=pd.DataFrame(holdings[:-1], traded.index, traded.columns, copy=False),
        expected_sd=pd.Series(sd[:-1], traded.index, name="expected_sd"),
        traded=traded,
        next_holdings=pd.Series(holdings[-1], traded.columns, name="holding"),
        next_expected_sd=float(sd[-1]),
    )


def _one_factor_holdings(windows: Windows, directions: Array) -> Array:
    """w (w'μ) / (w'Σw) for each direction w (B, M, N); nothing where w has no risk."""
    variance = np.vecdot(windows.times(directions), directions)
    size = np.vecdot(directions, windows.mean[:, None]) / np.where(variance > 0, variance, np.inf)
    return directions * size[..., None]


def _directions(windows: Windows) -> Array:
    """Each window's portfolios (B, M, N), of any size: tangency, Ledoit-Wolf, then each ridge."""
    directions = []
    for i, fourth_moment in enumerate(windows.fourth_moments()):
        mean, periods = windows.mean[i], windows.ends[i] - windows.starts[i]
        # With too few periods Σ = Y'Y is singular, and the smaller YY' has its other eigenvalues.
        root = windows.root(i) if periods <= len(mean) else None
        matrix = windows.covariance(i) if root is None else root @ root.T
        average = matrix.trace() / len(mean)
        penalty = _ledoit_wolf_penalty(matrix, fourth_moment, periods, len(mean))
        shifts = average * np.append(penalty, PENALTIES)
        if root is None:
            directions.append(_solve(matrix, shifts, mean, power=1))
        else:
            # Σ⁺μ = Y' (YY')⁺² Yμ, and δ (Σ + δ I)^-1 μ = μ - Y' (YY' + δ I)^-1 Yμ.
            solved = _solve(matrix, shifts, root @ mean, power=2) @ root
            directions.append(np.vstack([solved[0], mean - solved[1:]]))
    return np.array(directions)


def _solve(matrix: Array, shifts: Array, vector: Array, power: int) -> Array:
    """As rows: (A⁺)^power v, and then (A + δ I)^-1 v for each shift δ."""
    reduction = Tridiagonal(matrix.T)
    (reduced,) = reduction.reduced(vector[None])
    if reduction.is_above(NULL_EIGENVALUE * reduction.diagonal.sum()):
        unshifted = reduced
        for _ in range(power):
            (unshifted,) = reduction.solve(np.zeros(1), unshifted)
    else:
        values, basis = reduction.eigen()
        kept = values > NULL_EIGENVALUE * values[-1]
        unshifted = (basis[kept] @ reduced / values[kept] ** power) @ basis[kept]
    return reduction.restored(np.vstack([unshifted, reduction.solve(shifts, reduced)]))


def _ledoit_wolf_penalty(matrix: Array, fourth_moment: float, periods: int, n: int) -> float:
    """The λ that makes Σ + λ tr(Σ)/N I a multiple of Ledoit and Wolf's (2004) estimate.

    They move Σ towards tr(Σ)/N I by the share min(1, b² / d²), where d² is the squared distance
    between the two and b² is Σ's squared sampling error. `matrix` has Σ's nonzero eigenvalues.
    """
    squares = np.vdot(matrix, matrix)
    distance = squares - matrix.trace() ** 2 / n
    error = (fourth_moment - squares) / periods
    if error >= distance:
        return 1e14  # all the way, so that the portfolio is μ
    return max(error / (distance - error), NULL_EIGENVALUE)


def _refuse_riskless(windows: Windows, dates: pd.Index) -> None:
    riskless = (windows.sd == 0).all(axis=1)
    if riskless.any():
        i = riskless.argmax()
        raise InputError(
            f"Every asset is constant in the window from {dates[windows.starts[i]]} to "
            f"{dates[windows.ends[i] - 1]}."
        )
