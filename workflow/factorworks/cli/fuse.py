"""The one-off command that constructs factors."""

import math
from argparse import Namespace
from typing import Any

import pandas as pd

from factorworks.cli.data import common, read_excess
from factorworks.cli.output import plot, show
from factorworks.frames.periods import label, periods_per_year
from factorworks.fusing.api import fit_factors, walk_forward
from factorworks.fusing.insample import Fit
from factorworks.fusing.methods import LABELS
from factorworks.fusing.record import Record
from factorworks.fusing.sharpe_tests import sharpe_difference, sharpe_interval

READABLE = ["SR", "SR_per_year", "RMSE_alpha", "unexplained", "GRS", "p", "gamma", "T"]
# Below this much work, in assets × periods, a progress bar would never show.
SLOW = 50_000


def fuse(options: Namespace) -> None:
    with common(options, read_excess(options)) as (returns,):
        fit = fit_factors(
            returns, options.method, options.count, options.gammas, options.construction
        )
        tested = options.show in ("summary", "returns") or options.plot
        methods = dict.fromkeys(filter(None, [options.method, options.against])) if tested else {}
        records = {LABELS[method]: _walk(options, returns, method) for method in methods}
    sample, name = returns.index, LABELS[options.method]
    series = {name: record.returns for name, record in records.items()}
    plot(options, sample, lambda plots, ax: plots.plot_cumulative(series, ax=ax))
    title = f"{name}, {options.count} factors from {returns.shape[1]} assets"
    if options.show == "weights":
        show(
            options,
            fit.weights.rename_axis("asset"),
            sample,
            title,
            [f"γ = {fit.gamma:g}."],
            in_returns=[],
        )
    elif options.show == "factors":
        factors = fit.factors.rename(index=label).rename_axis("date")
        show(
            options,
            factors,
            sample,
            title,
            ["Fitted on the whole sample."],
            in_returns=list(factors.columns),
        )
    elif options.show == "returns":
        table = pd.concat([records[name].returns, records[name].gamma], axis=1).rename(index=label)
        note = "The returns are those of the unscaled tangency portfolio, which have no unit."
        show(options, table.rename_axis("date"), sample, title, [note], in_returns=[])
    else:
        rows = {"in-sample": _measures(fit) | {"gamma": fit.gamma}}
        notes = ["In sample, γ is the best on the grid and p is approximate."]
        if options.show == "summary":
            rows["out-of-sample"] = _measures(records[name]) | {
                "gamma": records[name].gamma.iloc[-1]
            }
            notes += _inference(records, periods_per_year(sample))
        notes += dict.fromkeys(f"{row['note']}." for row in rows.values() if row["note"])
        show(
            options,
            pd.DataFrame.from_dict(rows, orient="index").rename_axis("sample"),
            sample,
            title,
            notes,
            READABLE,
        )


def _walk(options: Namespace, returns: pd.DataFrame, method: str) -> Record:
    settings = options.count, options.gammas, options.window, options.rolling, options.construction
    if returns.size < SLOW:
        return walk_forward(returns, method, *settings)
    from tqdm import tqdm

    with tqdm(total=len(returns) - options.window, desc="Windows", delay=1, leave=False) as bar:
        return walk_forward(
            returns, method, *settings, progress=lambda done, _: bar.update(done - bar.n)
        )


def _measures(result: Fit | Record) -> dict[str, Any]:
    test, dates = result.grs(), result.assets.index
    return {
        "SR": result.sharpe,
        "SR_per_year": result.sharpe * math.sqrt(periods_per_year(dates)),
        "RMSE_alpha": result.rmse_alpha,
        "unexplained": result.unexplained,
        "GRS": test.statistic,
        "p": test.p,
        "T": len(dates),
        "start": label(dates[0]),
        "end": label(dates[-1]),
        "note": test.note,
    }


def _inference(records: dict[str, Record], per_year: int) -> list[str]:
    (_, record), *others = records.items()
    own, yearly = record.returns.to_numpy(), math.sqrt(per_year)
    _, low, high = sharpe_interval(own)
    leverage, turnover = record.trading(10 / yearly)
    notes = [
        f"Out of sample from {label(record.returns.index[0])}, in real time; γ is the latest, and "
        f"GRS has no exact distribution. The 90% interval for SR per year is {low * yearly:.2f} "
        f"to {high * yearly:.2f}. At 10% volatility, gross leverage is {leverage:.1f} and "
        f"turnover {turnover:.2f}."
    ]
    for name, other in others:
        test = sharpe_difference(own, other.returns.to_numpy())
        notes.append(
            f"Against {name}, SR per year differs by {test.difference * yearly:+.2f} (p = "
            f"{test.p:.2f})."
        )
    return notes
