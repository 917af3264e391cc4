"""Whether constructed factors are worth holding: their real-time records beside the baselines'."""

import math
from typing import Any, NamedTuple

import pandas as pd

from factorworks.analyses.sample import NO_MODELS, Sample, load_sample
from factorworks.errors import InputError
from factorworks.frames.dated import Data, dated, own_labels
from factorworks.frames.named import NamedTable
from factorworks.frames.periods import span
from factorworks.fusing.baselines import BASELINES, one_over_n, walk_baselines
from factorworks.fusing.methods import METHODS, RX_HML
from factorworks.fusing.record import Strategy
from factorworks.fusing.schedule import Schedule
from factorworks.fusing.sharpe_tests import sharpe_difference, sharpe_interval
from factorworks.fusing.track import BASIS_POINT, VOLATILITY, Track
from factorworks.fusing.walkforward import Progress

# Methods are tested against these of their own number of factors, and against every baseline.
RIVAL_METHODS = (METHODS["rp-pca"].label, RX_HML)
# What stands for the number of factors in a baseline's row.
NO_FACTORS = 0
COMPARISON_COLUMNS = ["K", "method", "other", "SR_difference", "p", "break_even"]


def baselines(
    returns: Data,
    window: int = 240,
    rolling: bool = False,
    *,
    benchmark: Data | None = None,
    progress: Progress | None = None,
) -> dict[str, Strategy]:
    """Simple portfolios of excess returns, tested on the same windows as `walk_forward`.

    They are "one-over-n", "tangency" (Σ⁺μ), "ledoit-wolf" and "ridge", whose penalty is trained
    as γ is. A `benchmark`, such as the market's excess return, adds "benchmark": that series,
    held as it is. It must cover the whole sample.

    >>> import factorworks as fw
    >>> import numpy as np
    >>> records = fw.baselines(np.random.default_rng(0).normal(1, 4, (100, 3)), window=60)
    >>> records["one-over-n"].next_holdings.round(2).tolist()
    [0.33, 0.33, 0.33]
    """
    assets, schedule = load_sample(returns, models=NO_MODELS).returns, Schedule(window, rolling)
    series = None
    if benchmark is not None:
        series = _on_periods(NamedTable(dated(benchmark, "benchmark"), "benchmark"), assets)
    found = walk_baselines(assets, schedule, progress)
    if series is not None:
        found["benchmark"] = one_over_n(series, schedule)
    dates = own_labels(returns, assets.index[window:])
    return {name: strategy.redated(dates) for name, strategy in found.items()}


def baseline_tracks(
    sample: Sample,
    schedule: Schedule,
    benchmark: NamedTable | None = None,
    volatility: float = VOLATILITY,
    progress: Progress | None = None,
) -> dict[str, Track]:
    """The baselines and the benchmark by their labels, at a `volatility` in percent a year."""
    series = None if benchmark is None else _on_periods(benchmark, sample.returns)
    found = walk_baselines(sample.returns, schedule, progress)
    labelled = {BASELINES[name]: strategy for name, strategy in found.items()}
    if series is not None:
        name = series.columns[0]
        if name in [*labelled, RX_HML, *(method.label for method in METHODS.values())]:
            name = f"{name} (benchmark)"
        labelled[name] = one_over_n(series, schedule)
    return {name: Track.of(each, sample.per_year, volatility) for name, each in labelled.items()}


def standing(track: Track, per_year: int, cost: float) -> dict[str, Any]:
    """One record's Sharpe ratios per year and its trading, at a `cost` in basis points."""
    yearly, trades = math.sqrt(per_year), track.trades
    sharpe, low, high = sharpe_interval(track.returns.to_numpy())
    leverage, turnover = trades.averages()
    return {
        "SR_per_year": yearly * sharpe,
        "SR_low": yearly * low,
        "SR_high": yearly * high,
        "volatility": yearly * trades.returns.std(ddof=0),
        "leverage": leverage,
        "turnover": turnover,
        "SR_scaled": yearly * trades.sharpe(),
        "SR_net": yearly * trades.sharpe(cost * BASIS_POINT),
        "drawdown": trades.drawdown(cost * BASIS_POINT),
    }


def comparison(track: Track, other: Track, per_year: int) -> dict[str, Any]:
    """The paired test of two records' Sharpe ratios, and the break-even cost in basis points."""
    test = sharpe_difference(track.returns.to_numpy(), other.returns.to_numpy())
    return {
        "SR_difference": math.sqrt(per_year) * test.difference,
        "p": test.p,
        "break_even": track.trades.break_even_cost(other.trades) / BASIS_POINT,
    }


class HoldingTables(NamedTuple):
    standings: pd.DataFrame  # a row per number of factors and method, then per baseline
    comparisons: pd.DataFrame  # a row per method and each `other` that it is tested against
    baseline_paths: pd.DataFrame  # the baselines' returns, leverage and turnover by date


def holding_tables(
    sample: Sample,
    paths: pd.DataFrame,
    schedule: Schedule,
    benchmark: NamedTable | None,
    cost: float,
) -> HoldingTables:
    """The methods' real-time `paths` from `fusing_tables`, beside the sample's baselines."""
    simple = baseline_tracks(sample, schedule, benchmark)
    periods = sample.returns.index[schedule.window :]
    real_time = paths[paths["protocol"] == "real-time"].sort_values("K", kind="stable")
    tracks: dict[tuple[Any, ...], Track] = {
        key: Track.from_frame(path.set_axis(periods))
        for key, path in real_time.groupby(["K", "method"], sort=False)
    }
    comparisons = []
    for (count, method), track in tracks.items():
        rivals = {name: tracks[count, name] for name in RIVAL_METHODS if (count, name) in tracks}
        for name, other in (rivals | simple).items():
            if name != method:
                pair = {"K": count, "method": method, "other": name}
                comparisons.append(pair | comparison(track, other, sample.per_year))
    tracks |= {(NO_FACTORS, name): track for name, track in simple.items()}
    standings = [
        {"K": count, "method": method} | standing(track, sample.per_year, cost)
        for (count, method), track in tracks.items()
    ]
    facts: dict[str, Any] = {"sample": span(periods), "cost": cost, "factor_files": ""}
    if benchmark is not None:
        facts["factor_files"] = f"{benchmark.frame.columns[0]} from {benchmark.origin}"
    return HoldingTables(
        sample.described(pd.DataFrame(standings)).assign(**facts),
        pd.DataFrame(comparisons, columns=COMPARISON_COLUMNS),
        pd.concat([t.frame().assign(method=name) for name, t in simple.items()], ignore_index=True),
    )


def _on_periods(benchmark: NamedTable, assets: pd.DataFrame) -> pd.DataFrame:
    """The benchmark on the assets' periods. To shorten those would change the methods."""
    if benchmark.frame.shape[1] != 1:
        raise InputError(f"The benchmark must be one series, not {benchmark.frame.shape[1]}.")
    names = list(benchmark.frame.columns)
    series = load_sample(assets, [benchmark], NO_MODELS, more=names).factors
    if len(series) < len(assets):
        raise InputError(
            f"The benchmark {names[0]} has only {len(series)} of the {len(assets)} periods "
            f"from {span(assets.index)}, namely {span(series.index)}. Narrow the sample with its "
            "start and end, or name another benchmark."
        )
    return series
