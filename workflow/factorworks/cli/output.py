"""Printing a one-off command's table, and saving its plot."""

import json
import math
from argparse import Namespace
from collections.abc import Callable, Sequence
from typing import Any

import pandas as pd

from factorworks.analyses.sample import Sample
from factorworks.cli.data import say
from factorworks.errors import InputError
from factorworks.exhibits.statistics import Statistic, Unit, statistic
from factorworks.exhibits.table import Cell, Table
from factorworks.exhibits.terminal import to_text
from factorworks.exhibits.text import formatted, to_csv


def show(
    options: Namespace,
    table: pd.DataFrame,
    sample: Sample,
    title: str,
    notes: Sequence[str] = (),
    on_page: Sequence[str] | None = None,
    every_column: str | None = None,
) -> None:
    """Print a table in percent whose index labels its rows. CSV and JSON have all its columns.

    Each column of numbers has a statistic's name, unless `every_column` is the same statistic.
    """
    notes = [*notes, *sample.caveats]
    numbers = [name for name, dtype in table.dtypes.items() if dtype.kind in "fiub"]
    statistics = {name: statistic(every_column or str(name)) for name in numbers}
    if options.format in ("csv", "json"):
        unit = "decimals" if options.units == "decimal" else "percent"
        read = f"Sample: {sample.periods}. Returns are in {unit} per period."
        say("\n".join([" ".join([read, *notes]), *sample.statements()]))
        _print_every_digit(options, table, statistics)
        return
    cells, per_year = [], sample.per_year
    shown = table if on_page is None else table[list(on_page)]
    for key, row in zip(shown.index, shown.to_dict("records"), strict=True):
        line = ", ".join(map(str, key)) if isinstance(key, tuple) else str(key)
        for name, value in row.items():
            cell = Cell("", line, str(name), math.nan, line=line, head=str(name), text=str(value))
            if name in statistics:
                cell.text = formatted(value, statistics[name], per_year)
                cell.head = cell.head if every_column else statistics[name].label
            cells.append(cell)
    units = f"Sample: {sample.periods}. Returns are in percent per period."
    page = Table(title, cells, [units, *notes], inputs=sample.statements())
    if options.format == "latex":
        from factorworks.exhibits.latex import to_latex

        print(to_latex(page, options.command), end="")
    else:
        print(to_text(page))


def _print_every_digit(
    options: Namespace, table: pd.DataFrame, statistics: dict[Any, Statistic]
) -> None:
    """In the unit of the input."""
    if options.units == "decimal":
        returns = [name for name, each in statistics.items() if each.unit is Unit.RETURN]
        table = table.assign(**{name: table[name] / 100 for name in returns})
    table = table.reset_index()
    if options.format == "csv":
        print(to_csv(table), end="")
    else:
        rows = [
            {key: _plain(value) for key, value in row.items()} for row in table.to_dict("records")
        ]
        print(json.dumps(rows, indent=1))


def _plain(value: Any) -> Any:
    return None if isinstance(value, float) and not math.isfinite(value) else value


def plot(options: Namespace, sample: Sample, draw: Callable[..., object], note: str = "") -> None:
    """With --plot, call `draw(plots, ax)` with the plotting module, and save the figure."""
    if options.plot is None:
        return
    if options.plot.suffix.lower() not in (".png", ".pdf", ".svg"):
        raise InputError(f"{options.plot}: a plot's name must end in .png, .pdf or .svg.")
    from factorworks.exhibits import plots
    from factorworks.exhibits.canvas import canvas, save, style

    with style():
        note = note or f"Percent per period. {options.assets.name}, {sample.periods}."
        drawing = canvas(1, 1, 3.2, [note, *sample.caveats], left=1.1)
        draw(plots, drawing.axes[0])
        save(drawing, [options.plot])
