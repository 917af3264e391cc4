"""The command that shows how a file was read."""

from argparse import Namespace
from collections.abc import Mapping
from pathlib import Path

import numpy as np
import pandas as pd

from factorworks.cli.file_options import quote_options, return_options
from factorworks.errors import InputError
from factorworks.frames.periods import frequency, label, periods_per_year, span
from factorworks.frames.rates import rate_columns, total_markets
from factorworks.frames.units import check_returns, to_percent
from factorworks.readers.files import contents
from factorworks.readers.names import as_text
from factorworks.readers.quotes import read_rates
from factorworks.readers.tables import only_table


def inspect(options: Namespace) -> None:
    if options.quotes or options.forward:
        print(_quotes(options))
    else:
        print("\n\n".join(_returns(path, options) for path in options.files))


def _returns(path: Path, options: Namespace) -> str:
    reading = return_options(options)
    table = only_table(path, reading)
    frame, layout, skipped = contents(table, reading, options.units)
    per_year, rates = periods_per_year(frame.index), rate_columns(frame)
    facts = {
        "Format": f"{table.format}, sheet {table.sheet!r}" if table.sheet else table.format,
        "Layout": layout,
        "Dates": f"from {table.dates_from}; {label(as_text(table.labels[0]))!r} is read as "
        f"{label(table.days[0])}",
        "Frequency": f"{frequency(frame.index)}, {len(frame):,} periods from {span(frame.index)}",
        "Skipped": "; ".join(skipped) or "nothing",
        "Risk-free": ", ".join(rates) or "no column",
        "Not a factor": ", ".join(f"{name}, a total return" for name in total_markets(frame)),
        "Checks": _findings(frame, table.name, options, reading.skip_checks),
    }
    percent = frame * 100 if options.units == "decimal" else frame
    series = _spans(frame).assign(mean=percent.mean() * per_year)
    series["volatility"] = percent.std() * np.sqrt(per_year)
    unit = "percent" if options.units else "the file's unit"
    return _page(path.name, facts, series, f"Mean and volatility are in {unit} a year.")


def _findings(frame: pd.DataFrame, name: str, options: Namespace, skip: tuple[str, ...]) -> str:
    try:
        if options.units is None:
            check_returns(frame, name, skip)
            return "passed, but give --units for them all"
        to_percent(frame, options.units, name, skip)
    except InputError as error:
        return f"an analysis would refuse {error}"
    return "passed"


def _quotes(options: Namespace) -> str:
    reading = quote_options(options)
    rates = read_rates(options.files, options.forward, reading)
    spot = pd.DataFrame({code: each.spot["mid"] for code, each in rates.items()})
    forward = pd.DataFrame({code: each.forward["mid"] for code, each in rates.items()})
    logs = spot.apply(np.log)
    series = _spans(forward).assign(
        spot=spot.ffill().iloc[-1],
        discount=1200 * (logs - forward.apply(np.log)).mean(),
        volatility=100 * np.sqrt(12) * logs.diff().std(),
    )
    facts = {code: each.reading for code, each in rates.items()}
    note = (
        f"The spot is the last, in {reading.base} per unit. The mean forward discount and the "
        "spot's volatility are in percent a year."
    )
    names = ", ".join(path.name for path in [*options.files, *(options.forward or [])])
    return _page(names, facts, series, note)


def _spans(frame: pd.DataFrame) -> pd.DataFrame:
    """Each series' periods with a value, and how many between them have none."""
    rows = {}
    for name, series in frame.items():
        known = series.dropna().index
        inside = len(series.loc[known[0] : known[-1]]) if len(known) else 0
        rows[name] = span(known), len(known), inside - len(known)
    return pd.DataFrame.from_dict(rows, orient="index", columns=["span", "periods", "missing"])


def _page(title: str, facts: Mapping[str, str], series: pd.DataFrame, note: str) -> str:
    lines = [title, *(f"  {name + ':':<14}{text}" for name, text in facts.items() if text), ""]
    lines += [*series.to_string(float_format="{:.4g}".format, na_rep="").split("\n"), "", note]
    # A name may hold control characters.
    return "\n".join("".join(filter(str.isprintable, line)) for line in lines)
