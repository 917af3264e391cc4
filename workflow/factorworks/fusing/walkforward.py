"""Out-of-sample tests: refit every period, and choose γ by its record so far."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from factorworks.arrays import Array, Indices
from factorworks.errors import InputError
from factorworks.fusing.candidates import Candidates
from factorworks.fusing.construction import Builder, Factors, Recipe
from factorworks.fusing.insample import check_rank
from factorworks.fusing.record import Record
from factorworks.fusing.schedule import Schedule
from factorworks.fusing.spool import Spool
from factorworks.fusing.training import Training
from factorworks.fusing.windows import Windows, batches

# Until it has a record to be chosen by, γ is the grid value nearest this.
FIRST_GAMMA = 10

Progress = Callable[[int, int], object]


class Timing(NamedTuple):
    """What period t's portfolio may know of period t. Setting either field uses the future.

    `choose_gamma` replaces the training of γ, burn-in included. It takes the returns (periods, G)
    that each γ has earned at the largest number of factors, from the first test period through
    some later one, and gives each of those periods' position on the grid. Every number of
    factors follows that path.
    """

    test_period_in_window: bool = False
    choose_gamma: Callable[[Array], Indices] | None = None


REAL_TIME = Timing()
Key = tuple[Recipe, Timing, int]


class _Ledger:
    """One record while it is being written: a row for each period, the one after the data too."""

    def __init__(self, panel: pd.DataFrame, assets: int, count: int) -> None:
        self._panel, self._assets, self._count = panel, assets, count
        self._series = Spool(4)
        self._holdings, self._errors = Spool(panel.shape[1]), Spool(assets)

    def write(
        self,
        windows: Windows,
        rows: Indices,
        factors: Factors,
        chosen: Indices,
        gamma: Array,
        x: Array,
    ) -> None:
        """Hold the chosen candidates of some of the windows through returns x (rows, N)."""
        weights, covariances = factors.candidates.select(rows, chosen, self._count)
        covariance, mean = covariances @ weights.mT, windows.mean[rows]
        gross = np.vecdot(weights**2, windows.sd[rows, None] ** 2)
        if (covariance.diagonal(0, 1, 2) <= 1e-14 * gross).any():
            raise _collinear()
        holdings = (np.linalg.solve(covariance, weights @ mean[:, :, None]).mT @ weights)[:, 0]
        # At this scale a tangency portfolio's variance equals its mean.
        expected_sd = np.sqrt(np.abs(np.vecdot(holdings, mean)))
        w = np.full(len(rows), np.nan) if factors.weight is None else factors.weight[rows, chosen]
        self._series.append(np.column_stack([np.vecdot(holdings, x), expected_sd, gamma, w]))
        self._holdings.append(holdings)
        # B = ΣW (W'ΣW)^-1 spans what ΣW spans, and only its span matters to the errors.
        betas = np.linalg.qr(covariances[..., : self._assets].mT).Q
        x = x[:, : self._assets]
        self._errors.append(x - (x[:, None] @ betas @ betas.mT)[:, 0])

    def close_without_next_period(self) -> None:
        for spool in (self._series, self._holdings, self._errors):
            spool.append(np.full((1, spool.width), np.nan))

    def record(self) -> Record:
        returns, expected_sd, gamma, w = self._series.read().T
        holdings, errors = self._holdings.read(), self._errors.read()
        traded = self._panel.iloc[1 - len(returns) :]
        dates, assets = traded.index, traded.iloc[:, : self._assets]
        return Record(
            returns=pd.Series(returns[:-1], dates, name="return"),
            holdings=pd.DataFrame(holdings[:-1], dates, traded.columns, copy=False),
            expected_sd=pd.Series(expected_sd[:-1], dates, name="expected_sd"),
            traded=traded,
            next_holdings=pd.Series(holdings[-1], traded.columns, name="holding"),
            next_expected_sd=float(expected_sd[-1]),
            gamma=pd.Series(gamma[:-1], dates, name="gamma"),
            w=pd.Series(w[:-1], dates, name="w"),
            next_gamma=float(gamma[-1]),
            next_w=float(w[-1]),
            errors=pd.DataFrame(errors[:-1], dates, assets.columns, copy=False),
            assets=assets,
            n_factors=self._count,
        )


class _Trader:
    """Follows one recipe and timing through the windows, with each number of factors."""

    def __init__(
        self, ledgers: dict[int, _Ledger], values: Array, first: int, grid: Array, timing: Timing
    ) -> None:
        self._ledgers, self._values, self._first = ledgers, values, first
        self._grid, self._timing = grid, timing
        self._training = {count: Training(grid, FIRST_GAMMA) for count in ledgers}
        self._history = np.empty((0, len(grid)))

    def advance(self, windows: Windows, factors: Mapping[int, Factors]) -> None:
        total = len(self._values)
        periods = windows.ends - 1 if self._timing.test_period_in_window else windows.ends
        # Only a test in real time can say what to hold after the data ends.
        last = total if self._timing == REAL_TIME else total - 1
        rows = np.flatnonzero((periods >= self._first) & (periods <= last))
        if len(rows):
            # The period after the data borrows the last returns. No choice depends on them.
            x = self._values[periods.clip(max=total - 1)]
            earned = {k: factors[k].candidates.tangency_returns(x)[k - 1, rows] for k in factors}
            if any(np.isnan(returns).any() for returns in earned.values()):
                raise _collinear()
            for k, chosen in self._choose(earned).items():
                gamma = self._grid[chosen]
                self._ledgers[k].write(windows, rows, factors[k], chosen, gamma, x[rows])
        if windows.ends[-1] == total and last < total:
            for ledger in self._ledgers.values():
                ledger.close_without_next_period()

    def _choose(self, earned: dict[int, Array]) -> dict[int, Indices]:
        """For each number of factors, these periods' positions on the grid."""
        if self._timing.choose_gamma is None:
            return {k: self._training[k].choose(returns) for k, returns in earned.items()}
        known = len(self._history)
        self._history = np.concatenate([self._history, earned[max(earned)]])
        return dict.fromkeys(earned, self._timing.choose_gamma(self._history)[known:])


class _Records(Mapping[Key, Record]):
    """Reads a record when it is looked up, and does not keep it."""

    def __init__(self, ledgers: dict[Key, _Ledger]) -> None:
        self._ledgers = ledgers

    def __getitem__(self, key: Key) -> Record:
        return self._ledgers[key].record()

    def __iter__(self) -> Iterator[Key]:
        return iter(self._ledgers)

    def __len__(self) -> int:
        return len(self._ledgers)


def walk(
    returns: pd.DataFrame,
    runs: Iterable[tuple[Recipe, Timing]],
    gammas: Array,
    counts: Sequence[int],
    schedule: Schedule,
    floor: float = 0.0,
    progress: Progress | None = None,
) -> Mapping[Key, Record]:
    """The record of every run and number of factors, from one pass over the windows.

    Large holdings and errors wait in temporary files, so a caller that takes one record at a
    time has only that one in memory.
    """
    runs, values = list(dict.fromkeys(runs)), np.ascontiguousarray(returns.to_numpy())
    builder = Builder(returns, (recipe for recipe, _ in runs), gammas, counts, floor)
    starts, ends = schedule.bounds(returns, max(counts))
    check_rank(values[: schedule.window], max(counts))
    ledgers: dict[Key, _Ledger] = {}
    traders = []
    for recipe, timing in runs:
        own = {k: _Ledger(returns, returns.shape[1], k) for k in counts}
        ledgers |= {(recipe, timing, k): ledger for k, ledger in own.items()}
        trader = _Trader(own, values, schedule.window, builder.grid(recipe), timing)
        traders.append((recipe, trader))
    for windows in batches(values, starts, ends, len(gammas) * max(counts)):
        built = builder(windows)
        for recipe, trader in traders:
            trader.advance(windows, {k: built[recipe, k] for k in counts})
        if progress:
            progress(int(windows.ends[-1] - ends[0] + 1), len(ends))
    return _Records(ledgers)


def walk_given(
    returns: pd.DataFrame, factors: pd.DataFrame, schedule: Schedule, timing: Timing = REAL_TIME
) -> Record:
    """The same test for factors that come as return series, such as RX and HML."""
    panel = pd.concat([returns, factors], axis=1)
    values, (assets, count) = panel.to_numpy(), (returns.shape[1], factors.shape[1])
    starts, ends = schedule.bounds(panel, count)
    ledger = _Ledger(panel, assets, count)
    trader = _Trader({count: ledger}, values, schedule.window, np.array([np.nan]), timing)
    for windows in batches(values, starts, ends, count):
        picks = np.tile(np.eye(count, assets + count, assets), (len(windows), 1, 1))
        candidates = Candidates(picks[:, None], windows.times(picks)[:, None], windows.mean)
        trader.advance(windows, {count: Factors(candidates)})
    return ledger.record()


def _collinear() -> InputError:
    return InputError("The factors are collinear or constant in some window: ask for fewer.")
