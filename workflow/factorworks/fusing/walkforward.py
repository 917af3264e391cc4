"""Out-of-sample tests: refit every period, and choose γ by its record so far."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd

from factorworks.arrays import Array, Indices
from factorworks.errors import InputError
from factorworks.fusing.candidates import Candidates
from factorworks.fusing.construction import Builder, Factors, Recipe
from factorworks.fusing.grids import first_best
from factorworks.fusing.insample import check_rank
from factorworks.fusing.record import Record
from factorworks.fusing.windows import Windows, batches

# Until the record is this many periods long, γ is the grid value nearest FIRST_GAMMA.
BURN_IN = 24
FIRST_GAMMA = 10

Progress = Callable[[int, int], object]


class Timing(NamedTuple):
    """What period t's portfolio may know of period t. Either flag uses the future."""

    test_period_in_window: bool = False
    gamma_in_hindsight: bool = False


REAL_TIME = Timing()


@dataclass(frozen=True)
class Schedule:
    """The first `window` periods are the first window, which then grows or rolls."""

    window: int = 240
    rolling: bool = False

    def bounds(
        self, returns: pd.DataFrame, count: int, through_last: bool
    ) -> tuple[Indices, Indices]:
        if not isinstance(self.window, int | np.integer) or self.window < count + 2:
            raise InputError(f"{count} factors need a window of {count + 2} periods or more.")
        if len(returns) < self.window + 2:
            raise InputError(
                f"Too few periods for a window of {self.window}: the sample has {len(returns)} "
                f"({returns.index[0]} to {returns.index[-1]}), and a test needs {self.window + 2}."
            )
        ends = np.arange(self.window, len(returns) + through_last)
        return (ends - self.window) * self.rolling, ends


class _Trader:
    """Follows one recipe, timing and number of factors through the windows."""

    def __init__(self, values: Array, first: int, grid: Array, count: int, timing: Timing) -> None:
        self.values, self.first, self.grid = values, first, grid
        self.count, self.timing = count, timing
        self.sums = np.zeros((2, 1, len(grid)))
        self.parts: list[tuple[Array, ...]] = []

    def advance(self, windows: Windows, factors: Factors, assets: int) -> None:
        periods = windows.ends - self.timing.test_period_in_window
        rows = np.flatnonzero((periods >= self.first) & (periods < len(self.values)))
        if not len(rows):
            return
        x = self.values[periods.clip(max=len(self.values) - 1)]
        earned = factors.candidates.tangency_returns(x)[self.count - 1, rows]
        chosen = self._choose(earned, periods[rows] - self.first)
        weights, covariances = factors.candidates.select(rows, chosen, self.count)
        covariance = covariances @ weights.mT
        gross = np.vecdot(weights**2, windows.sd[rows, None] ** 2)
        if np.isnan(earned).any() or (covariance.diagonal(0, 1, 2) <= 1e-14 * gross).any():
            raise InputError("The factors are collinear or constant in some window: ask for fewer.")
        holdings = np.linalg.solve(covariance, weights @ windows.mean[rows, :, None]).mT @ weights
        # B = ΣW (W'ΣW)^-1 spans what ΣW spans, and only its span matters to the errors.
        betas = np.linalg.qr(covariances[..., :assets].mT).Q
        x = x[rows, :assets]
        errors = x - (x[:, None] @ betas @ betas.mT)[:, 0]
        w = np.full(len(rows), np.nan) if factors.weight is None else factors.weight[rows, chosen]
        returns = earned[np.arange(len(rows)), chosen]
        self.parts.append((returns, self.grid[chosen], w, holdings[:, 0], errors))

    def _choose(self, earned: Array, elapsed: Indices) -> Indices:
        """Each period's position on the grid, from the returns (periods, G) that each γ earned."""
        sums = np.concatenate([self.sums, [earned, earned**2]], axis=1).cumsum(axis=1)
        self.sums = sums[:, -1:]
        known = sums[:, 1:] if self.timing.gamma_in_hindsight else sums[:, :-1]
        with np.errstate(divide="ignore", invalid="ignore"):
            mean, square = known / (elapsed + self.timing.gamma_in_hindsight)[:, None]
            best = first_best(mean / np.sqrt(square - mean**2))
        return np.where(elapsed < BURN_IN, np.abs(self.grid - FIRST_GAMMA).argmin(), best)

    def record(self, panel: pd.DataFrame, assets: int) -> Record:
        returns, gamma, w, holdings, errors = map(np.concatenate, zip(*self.parts, strict=True))
        self.parts.clear()
        dates = panel.index[self.first :]
        return Record(
            returns=pd.Series(returns, dates, name="return"),
            gamma=pd.Series(gamma, dates, name="gamma"),
            w=pd.Series(w, dates, name="w"),
            holdings=pd.DataFrame(holdings, dates, panel.columns, copy=False),
            errors=pd.DataFrame(errors, dates, panel.columns[:assets], copy=False),
            assets=panel.iloc[self.first :, :assets],
            n_factors=self.count,
        )


def walk(
    returns: pd.DataFrame,
    runs: Iterable[tuple[Recipe, Timing]],
    gammas: Array,
    counts: Sequence[int],
    schedule: Schedule,
    floor: float = 0.0,
    progress: Progress | None = None,
) -> dict[tuple[Recipe, Timing, int], Record]:
    """Every run and number of factors, in one pass over the windows."""
    runs, values = list(runs), np.ascontiguousarray(returns.to_numpy())
    builder = Builder(returns, (recipe for recipe, _ in runs), gammas, counts, floor)
    through_last = any(timing.test_period_in_window for _, timing in runs)
    starts, ends = schedule.bounds(returns, max(counts), through_last)
    check_rank(values[: schedule.window], max(counts))
    traders = {
        (recipe, timing, k): _Trader(values, schedule.window, builder.grid(recipe), k, timing)
        for recipe, timing in runs
        for k in counts
    }
    for windows in batches(values, starts, ends, len(gammas) * max(counts)):
        built = builder(windows)
        for (recipe, _, count), trader in traders.items():
            trader.advance(windows, built[recipe, count], values.shape[1])
        if progress:
            progress(int(windows.ends[-1] - ends[0] + 1), len(ends))
    return {key: trader.record(returns, values.shape[1]) for key, trader in traders.items()}


def walk_given(
    returns: pd.DataFrame, factors: pd.DataFrame, schedule: Schedule, timing: Timing = REAL_TIME
) -> Record:
    """The same test for factors that come as return series, such as RX and HML."""
    panel = pd.concat([returns, factors], axis=1)
    values, (assets, count) = panel.to_numpy(), (returns.shape[1], factors.shape[1])
    starts, ends = schedule.bounds(panel, count, timing.test_period_in_window)
    trader = _Trader(values, schedule.window, np.array([np.nan]), count, timing)
    for windows in batches(values, starts, ends, count):
        picks = np.tile(np.eye(count, assets + count, assets), (len(windows), 1, 1))
        candidates = Candidates(picks[:, None], windows.times(picks)[:, None], windows.mean)
        trader.advance(windows, Factors(candidates), assets)
    return trader.record(panel, assets)
