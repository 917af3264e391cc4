"""The one-off command that constructs factors."""

import math
from argparse import Namespace
from typing import Any

import pandas as pd

from factorworks.analyses.fusing import fit_factors, walk_forward
from factorworks.analyses.protocols import measures
from factorworks.analyses.sample import Sample
from factorworks.cli.data import load
from factorworks.cli.output import plot, show
from factorworks.frames.periods import label
from factorworks.fusing.insample import Fit
from factorworks.fusing.methods import METHODS
from factorworks.fusing.record import Record
from factorworks.fusing.sharpe_tests import sharpe_difference, sharpe_interval

ON_PAGE = ["SR", "SR_per_year", "RMSE_alpha", "unexplained", "GRS", "p", "gamma", "T"]
# Below this much work, in assets × periods, a progress bar would never show.
SLOW = 50_000


def fuse(options: Namespace) -> None:
    sample, name = load(options), METHODS[options.method].label
    records = {}
    with sample.naming_files():
        fit = fit_factors(
            sample.returns, options.method, options.count, options.gammas, options.construction
        )
        if options.show in ("summary", "returns") or options.plot:
            for method in dict.fromkeys(filter(None, [options.method, options.against])):
                records[METHODS[method].label] = _walk(options, sample.returns, method)
    series = {name: record.returns for name, record in records.items()}
    plot(options, sample, lambda plots, ax: plots.plot_cumulative(series, ax=ax))
    title = f"{name}, {options.count} factors from {sample.returns.shape[1]} assets"
    if options.show == "weights":
        weights = fit.weights.rename_axis("asset")
        show(options, weights, sample, title, [f"γ = {fit.gamma:g}."], every_column="weight")
    elif options.show == "factors":
        factors = fit.factors.rename(index=label).rename_axis("date")
        note = "Fitted on the whole sample."
        show(options, factors, sample, title, [note], every_column="factor_return")
    elif options.show == "returns":
        table = pd.concat([records[name].returns, records[name].gamma], axis=1).rename(index=label)
        note = "The returns are those of the unscaled tangency portfolio, which have no unit."
        show(options, table.rename_axis("date"), sample, title, [note])
    else:
        _show_summary(options, sample, title, fit, records)


def _show_summary(
    options: Namespace, sample: Sample, title: str, fit: Fit, records: dict[str, Record]
) -> None:
    rows = {"in-sample": _row(fit, fit.gamma)}
    notes = ["In sample, γ is the best on the grid and p is approximate."]
    if options.show == "summary":
        record = next(iter(records.values()))
        rows["out-of-sample"] = _row(record, record.gamma.iloc[-1])
        notes += _inference(records, sample.per_year)
    notes += dict.fromkeys(f"{row['note']}." for row in rows.values() if row["note"])
    table = pd.DataFrame.from_dict(rows, orient="index").rename_axis("sample")
    show(options, table, sample, title, notes, ON_PAGE)


def _walk(options: Namespace, returns: pd.DataFrame, method: str) -> Record:
    settings = options.count, options.gammas, options.window, options.rolling, options.construction
    if returns.size < SLOW:
        return walk_forward(returns, method, *settings)
    from tqdm import tqdm

    with tqdm(total=len(returns) - options.window, desc="Windows", delay=1, leave=False) as bar:
        return walk_forward(
            returns, method, *settings, progress=lambda done, _: bar.update(done - bar.n)
        )


def _row(result: Fit | Record, gamma: float) -> dict[str, Any]:
    found, dates = measures(result, result.grs()), result.assets.index
    row = {
        key: found[key] for key in ("SR", "SR_per_year", "RMSE_alpha", "unexplained", "GRS", "p")
    }
    periods = {"T": len(dates), "start": label(dates[0]), "end": label(dates[-1])}
    return row | periods | {"note": found["note"], "gamma": gamma}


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
