"""Printing a one-off command's table, and saving its plot."""

import json
import math
from argparse import Namespace
from collections.abc import Callable, Sequence
from typing import Any

import pandas as pd

from factorworks.cli.data import say
from factorworks.errors import InputError
from factorworks.exhibits.glossary import HEADS
from factorworks.exhibits.table import Cell, Table
from factorworks.exhibits.terminal import to_text
from factorworks.exhibits.text import IN_RETURNS, digits, number, to_csv
from factorworks.frames.periods import periods_per_year, span


def show(
    options: Namespace,
    table: pd.DataFrame,
    sample: pd.Index,
    title: str,
    notes: Sequence[str] = (),
    columns: Sequence[str] | None = None,
    in_returns: Sequence[str] = (*IN_RETURNS, "alpha", "se", "d"),
) -> None:
    """Print a table in percent whose index labels its rows. `columns` are those that people see."""
    if options.format in ("csv", "json"):
        scaled = [name for name in in_returns if name in table] * (options.units == "decimal")
        table = table.assign(**{name: table[name] / 100 for name in scaled}).reset_index()
        say(" ".join([f"Sample: {span(sample)}.", *notes]))
        if options.format == "csv":
            print(to_csv(table), end="")
        else:
            rows = [
                {key: _plain(value) for key, value in row.items()}
                for row in table.to_dict("records")
            ]
            print(json.dumps(rows, indent=1))
        return
    per_year, shown = periods_per_year(sample), table if columns is None else table[list(columns)]
    cells = [
        Cell(
            "",
            "",
            "",
            0,
            text=_text(value, str(name), per_year),
            line=label,
            head=HEADS.get(str(name), str(name)),
        )
        for key, row in zip(shown.index, shown.to_dict("records"), strict=True)
        for label in [", ".join(map(str, key)) if isinstance(key, tuple) else str(key)]
        for name, value in row.items()
    ]
    page = Table(
        title, cells, [f"Sample: {span(sample)}. Returns are in percent per period.", *notes]
    )
    if options.format == "latex":
        from factorworks.exhibits.latex import to_latex

        print(to_latex(page, options.command), end="")
    else:
        print(to_text(page))


def _plain(value: Any) -> Any:
    return None if isinstance(value, float) and not math.isfinite(value) else value


def _text(value: Any, column: str, per_year: int) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int | float):
        return number(value, 0 if isinstance(value, int) else digits(column, per_year))
    return str(value)


def plot(options: Namespace, sample: pd.Index, draw: Callable[..., object]) -> None:
    """With --plot, call `draw(plots, ax)` with the plotting module, and save the figure."""
    if options.plot is None:
        return
    if options.plot.suffix.lower() not in (".png", ".pdf", ".svg"):
        raise InputError(f"{options.plot}: a plot's name must end in .png, .pdf or .svg.")
    from factorworks.exhibits import plots
    from factorworks.exhibits.canvas import canvas, save, style

    with style():
        note = f"Percent per period. {options.assets.name}, {span(sample)}."
        drawing = canvas(1, 1, 3.2, [note], left=1.1)
        draw(plots, drawing.axes[0])
        save(drawing, [options.plot])
