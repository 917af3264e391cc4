"""Read a user's file as a table of dated rows, before knowing what its columns mean."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from factorworks.arrays import Array
from factorworks.errors import InputError
from factorworks.frames.date_columns import split_dates
from factorworks.frames.dated import unique_names
from factorworks.frames.dates import parse_dates
from factorworks.frames.periods import label
from factorworks.readers.grids import read_frame, read_grids
from factorworks.readers.layout import Layout, find_table
from factorworks.readers.names import as_text, clean_name
from factorworks.readers.numbers import to_numbers
from factorworks.sources.french import french_name, is_french

NO_NAME = re.compile(r"Unnamed: \d+")


@dataclass(frozen=True)
class Table:
    """A file's rows in their own order. `labels` are the dates as written, `days` as read."""

    name: str
    labels: pd.Index
    days: pd.DatetimeIndex
    cells: pd.DataFrame
    notes: str

    def numbers(self, columns: Sequence[str], decimal: str | None, percent: float | None) -> Array:
        """Some columns as floats, (rows, columns). `percent` is the value of a cell '1%'."""
        for column in filter(NO_NAME.fullmatch, columns):
            raise InputError(f"{self.name}: column {int(column[9:]) + 1} has values but no name.")
        block = self.cells[list(columns)]
        if all(dtype.kind in "fiu" for dtype in block.dtypes):
            return block.to_numpy(dtype=np.float64, na_value=np.nan)

        def place(row: int, column: int) -> str:
            date = label(as_text(self.labels[row]))
            return f"{self.name}: column {columns[column]!r} at {date}"

        return to_numbers(block.to_numpy(dtype=object), place, decimal, percent)


def read_table(path: Path, sheet: str | None = None, date_format: str | None = None) -> Table:
    """The table in a CSV, TSV, zipped CSV, Excel, Parquet or Stata file."""
    frame, notes = read_frame(path), ""
    if frame is None:
        layout = _only_table(path, sheet, date_format)
        frame, notes = _as_frame(layout), layout.notes
    elif isinstance(frame.index, pd.MultiIndex):
        frame = frame.reset_index()
    if len(frame) == 0:
        raise InputError(f"{path.name} has no rows.")
    frame.columns = pd.Index(unique_names(map(clean_name, frame.columns), path.name))
    labels, cells = split_dates(frame, path.name, date_format)
    if labels is None:
        raise InputError(f"{path.name} has no column of dates. Name it 'date'.")
    if cells.shape[1] == 0:
        raise InputError(f"{path.name} has dates but no other column.")
    return Table(path.name, labels, parse_dates(labels, path.name, date_format), cells, notes)


def _only_table(path: Path, sheet: str | None, date_format: str | None) -> Layout:
    """The table of the one sheet that has any."""
    found: dict[str, Layout | InputError] = {}
    for title, grid in read_grids(path, sheet).items():
        try:
            if layout := find_table(grid, path.name, date_format):
                found[title] = layout
        except InputError as error:
            found[title] = error
    if len(found) > 1:
        raise InputError(
            f"{path.name} has data on several sheets: {', '.join(map(repr, found))}. "
            "Name one with sheet (--sheet)."
        )
    if not found:
        raise InputError(
            f"{path.name} has no table of dates and numbers. If its dates are written in an "
            "unusual way, set date_format (--date-format)."
        )
    [only] = found.values()
    if isinstance(only, InputError):
        raise only
    return only


def _as_frame(layout: Layout) -> pd.DataFrame:
    """The cells under their names, less unnamed columns that are empty or added to French's."""
    cells = np.array(layout.rows, dtype=object)
    french = is_french(layout.notes)
    used = [
        at
        for at, name in enumerate(layout.names)
        if name or ((cells[:, at] != "").any() and not (french and any(layout.names[:at])))
    ]
    names = [layout.names[at] or f"Unnamed: {at}" for at in used]
    if french or "Hi 10" in names:
        names = [french_name(name) for name in names]
    return pd.DataFrame(cells[:, used], columns=names, dtype=object, copy=False)
