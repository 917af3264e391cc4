"""The one-off command that constructs factors, and tests them beside the baselines."""

import math
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Any

import pandas as pd

from factorworks.analyses.fusing import fit_factors, walk_forward
from factorworks.analyses.holding import baseline_tracks, comparison, standing
from factorworks.analyses.protocols import measures
from factorworks.cli.benchmark import read_benchmark
from factorworks.cli.data import load
from factorworks.cli.output import plot, show
from factorworks.exhibits.holding_notes import BREAK_EVEN, RESCALED, SHARPE, trading_note
from factorworks.frames.periods import label, span
from factorworks.fusing.insample import Fit
from factorworks.fusing.methods import METHODS
from factorworks.fusing.record import Record
from factorworks.fusing.schedule import Schedule
from factorworks.fusing.track import BASIS_POINT, Track
from factorworks.fusing.trading import positive
from factorworks.fusing.walkforward import Progress

PRICING = ["SR", "SR_per_year", "RMSE_alpha", "unexplained", "GRS", "p", "gamma", "T"]
TESTS = ["SR_per_year", "SR_low", "SR_high", "SR_difference", "p", "turnover", "SR_net"]
TRADING = ["volatility", "leverage", "turnover", "SR_scaled", "SR_net", "drawdown", "break_even"]
# Below this much work, in assets × periods, a progress bar would never show.
SLOW = 50_000


def fuse(options: Namespace) -> None:
    run = _Run(options)
    if options.plot:
        series = {name: track.returns for name, track in run.tracks.items()}
        note = f"{options.assets.name}, out of sample, {run.test_periods}. {RESCALED}"
        plot(options, run.sample, lambda plots, ax: plots.plot_cumulative(series, ax=ax), note)
    SHOW[options.show](run)


class _Run:
    """The command's sample and results. Each result is computed when something needs it."""

    def __init__(self, options: Namespace) -> None:
        positive("--volatility", options.volatility)
        positive("--cost", options.cost, or_zero=True)
        self.options, self.sample = options, load(options)
        self.benchmark = read_benchmark(options, self.sample)
        self.name = METHODS[options.method].label
        assets = self.sample.returns.shape[1]
        self.title = f"{self.name}, {options.count} factors from {assets} assets"

    @cached_property
    def fit(self) -> Fit:
        options = self.options
        settings = options.method, options.count, options.gammas, options.construction
        with self.sample.naming_files():
            return fit_factors(self.sample.returns, *settings)

    @cached_property
    def record(self) -> Record:
        return self._walk(self.options.method)

    @property
    def test_periods(self) -> str:
        return span(self.record.returns.index)

    @cached_property
    def track(self) -> Track:
        return Track.of(self.record, self.sample.per_year, self.options.volatility)

    @cached_property
    def tracks(self) -> dict[str, Track]:
        """The method, any method that it is set against, the baselines and any benchmark."""
        options, sample = self.options, self.sample
        schedule = Schedule(options.window, options.rolling)
        tracks = {self.name: self.track}
        if options.against and options.against != options.method:
            rival = Track.of(self._walk(options.against), sample.per_year, options.volatility)
            tracks[METHODS[options.against].label] = rival
        with self._walking("Baselines") as progress:
            simple = baseline_tracks(sample, schedule, self.benchmark, options.volatility, progress)
        return tracks | simple

    @cached_property
    def standings(self) -> pd.DataFrame:
        rows = {}
        for name, track in self.tracks.items():
            rows[name] = standing(track, self.sample.per_year, self.options.cost)
            if name != self.name:
                rows[name] |= comparison(self.track, track, self.sample.per_year)
        return pd.DataFrame.from_dict(rows, orient="index").rename_axis("portfolio")

    def _walk(self, method: str) -> Record:
        options = self.options
        settings = options.count, options.gammas, options.window, options.rolling
        with self._walking(METHODS[method].label) as progress:
            return walk_forward(
                self.sample.returns, method, *settings, options.construction, progress=progress
            )

    @contextmanager
    def _walking(self, name: str) -> Iterator[Progress | None]:
        """Errors name the file, and a long walk gets a progress bar."""
        returns = self.sample.returns
        with self.sample.naming_files():
            if returns.size < SLOW:
                yield None
                return
            from tqdm import tqdm

            windows = len(returns) - self.options.window + 1
            with tqdm(total=windows, desc=name, delay=1, leave=False) as bar:
                yield lambda done, _: bar.update(done - bar.n)


def _summary(run: _Run) -> None:
    rows = {
        "in-sample": _pricing(run.fit, run.fit.gamma),
        "out-of-sample": _pricing(run.record, run.record.gamma.iloc[-1]),
    }
    standings = run.standings
    notes = [f"Out of sample ({run.test_periods}), γ is the latest and GRS is not exact."]
    if run.options.format == "table":
        _show_pricing(run, rows, notes)
        print()
        _baselines(run)
        return
    # The other formats hold one table.
    for name, row in standings[1:].iterrows():
        p = "too few periods for a test" if math.isnan(row["p"]) else f"p = {row['p']:.2f}"
        notes.append(f"Against {name}, SR per year differs by {row['SR_difference']:+.2f} ({p}).")
    _show_pricing(run, rows, [*notes, "--show baselines gives intervals, turnover and costs."])


def _in_sample(run: _Run) -> None:
    _show_pricing(run, {"in-sample": _pricing(run.fit, run.fit.gamma)}, [])


def _baselines(run: _Run) -> None:
    tested = f"Difference is {run.name}'s Sharpe ratio less the line's."
    notes = [tested, SHARPE, trading_note(run.options.cost, run.options.volatility)]
    _show_standings(run, "In real time, beside the baselines", notes, TESTS)


def _trading(run: _Run) -> None:
    notes = [trading_note(run.options.cost, run.options.volatility), BREAK_EVEN]
    _show_standings(run, f"{run.title}: trading", notes, TRADING)


def _holdings(run: _Run) -> None:
    record, volatility = run.record, run.options.volatility
    held = record.scaled(volatility / math.sqrt(run.sample.per_year)).next_holdings
    blend = "" if math.isnan(record.next_w) else f" and w = {record.next_w:g}"
    note = (
        f"Positions for the period after {label(record.returns.index[-1])}, as multiples of "
        f"capital, at γ = {record.next_gamma:g}{blend}. They are scaled to {volatility:g}% "
        "volatility a year by the last window's estimate. Earlier positions, scaled in that way, "
        f"realised {run.track.trades.returns.std(ddof=0) * math.sqrt(run.sample.per_year):.1f}%."
    )
    show(run.options, held.rename_axis("asset").to_frame(), run.sample, run.title, [note])


def _returns(run: _Run) -> None:
    options, trades = run.options, run.track.trades
    series = {
        "return": run.record.returns,
        "gamma": run.record.gamma,
        "scaled_return": trades.returns,
        "net_return": trades.net_returns(options.cost * BASIS_POINT),
        "leverage": trades.leverage,
        "turnover": trades.turnover,
    }
    table = pd.DataFrame(series).assign(target_volatility=float(options.volatility))
    notes = [
        "The first return is that of the unscaled tangency portfolio, which has no unit.",
        trading_note(options.cost, options.volatility),
    ]
    dated = table.rename(index=label).rename_axis("date")
    show(options, dated, run.sample, run.title, notes, list(series))


def _weights(run: _Run) -> None:
    note = f"Fitted on the whole sample, at γ = {run.fit.gamma:g}. For positions, --show holdings."
    weights = run.fit.weights.rename_axis("asset")
    show(run.options, weights, run.sample, run.title, [note], every_column="weight")


def _factors(run: _Run) -> None:
    note = "Fitted on the whole sample. Each factor's weights have unit length."
    factors = run.fit.factors.rename(index=label).rename_axis("date")
    show(run.options, factors, run.sample, run.title, [note], every_column="factor_return")


SHOW = {
    "summary": _summary,
    "in-sample": _in_sample,
    "baselines": _baselines,
    "trading": _trading,
    "holdings": _holdings,
    "returns": _returns,
    "weights": _weights,
    "factors": _factors,
}


def _pricing(result: Fit | Record, gamma: float) -> dict[str, Any]:
    found, dates = measures(result, result.grs()), result.assets.index
    row = {key: found[key] for key in PRICING if key in found}
    periods = {"T": len(dates), "start": label(dates[0]), "end": label(dates[-1])}
    return row | periods | {"note": found["note"], "gamma": gamma}


def _show_pricing(run: _Run, rows: dict[str, dict[str, Any]], notes: list[str]) -> None:
    reasons = dict.fromkeys(f"{row['note']}." for row in rows.values() if row["note"])
    notes = ["In sample, γ is the best on the grid and p is approximate.", *reasons, *notes]
    table = pd.DataFrame.from_dict(rows, orient="index").rename_axis("sample")
    show(run.options, table, run.sample, run.title, notes, PRICING)


def _show_standings(run: _Run, title: str, notes: list[str], on_page: list[str]) -> None:
    notes = [f"Out of sample: {run.test_periods}.", *notes]
    if run.benchmark is not None:
        name, origin = run.benchmark.frame.columns[0], run.benchmark.origin
        notes.append(f"The benchmark is {name} from {origin}, taken as an excess return.")
    show(run.options, run.standings, run.sample, title, notes, on_page)
