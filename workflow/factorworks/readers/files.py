"""Read a user's file of returns, wide or long, as a dated frame in percent."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from factorworks.errors import InputError
from factorworks.frames.codes import FRENCH_CODES
from factorworks.frames.dated import dated
from factorworks.frames.limits import check_size
from factorworks.frames.periods import frequency, shifted
from factorworks.frames.units import Units, to_percent
from factorworks.readers.grids import Column
from factorworks.readers.long_returns import CRSP_LETTERS, is_crsp, long_layout, read_long
from factorworks.readers.options import ReturnOptions, chosen
from factorworks.readers.panels import is_text
from factorworks.readers.tables import Table, only_table
from factorworks.sources.french import is_french, vintage


class Contents(NamedTuple):
    """A file's series in its own unit, unchecked; its layout in words; and what was left out."""

    frame: pd.DataFrame
    layout: str
    skipped: list[str]


def read_returns(path: str | Path, units: Units, **options: Any) -> pd.DataFrame:
    """A file's returns in percent, with a row per period and a column per series.

    `units` is the file's unit, "percent" or "decimal". The options are those of `ReturnOptions`:
    `columns` and `exclude` (names or patterns), `date_column`, `id_column`, `value_column`,
    `missing`, `sheet`, `date_format`, `decimal`, `encoding`, `header`, `names`, `shift` and
    `skip_checks`. Only the series that are read are checked.

    >>> import pathlib, tempfile
    >>> path = pathlib.Path(tempfile.mkdtemp(), "mine.csv")
    >>> _ = path.write_text("date,A,B\\n2024-01,0.01,-99\\n2024-02,-0.02,0.03\\n")
    >>> read_returns(path, "decimal", missing=-99)
               A    B
    2024-01  1.0  NaN
    2024-02 -2.0  3.0
    """
    reading = ReturnOptions.of(options)
    return returns_in(only_table(Path(path), reading), units, reading)


def returns_in(
    table: Table, units: Units, options: ReturnOptions, rates: Sequence[str] = ()
) -> pd.DataFrame:
    """`read_returns` for a file that is already open, whose `rates` are interest rates.

    `attrs["french"]` says whether the file is from Ken French's library.
    """
    frame = contents(table, options, units).frame
    frame = to_percent(frame, units, table.name, options.skip_checks, rates)
    french = is_french(table.notes)
    frame.attrs = {"french": french} | ({"vintage": vintage(table.notes)} if french else {})
    if options.skip_checks:
        frame.attrs["skip_checks"] = options.skip_checks
    return frame


def column_names(table: Table, options: ReturnOptions | None = None) -> list[str]:
    """The names of the series that the options select, without reading their values."""
    options = options or ReturnOptions()
    if long := long_layout(table, options):
        return chosen(long.keys.names, options.columns, options.exclude, table.name)
    return _wide_columns(table, options)


def contents(table: Table, options: ReturnOptions, units: Units | None = None) -> Contents:
    """The series that the options select. `units` only gives a cell like '1%' its value."""
    percent = 0.01 if units == "decimal" else 1.0
    if is_french(table.notes):
        options = replace(options, missing=(*options.missing, *FRENCH_CODES))
    if is_crsp(table):
        options = replace(options, missing=(*options.missing, *CRSP_LETTERS))
    if long := long_layout(table, options):
        names = chosen(long.keys.names, options.columns, options.exclude, table.name)
        frame = read_long(table, long, names, options, percent)
        ids = " and ".join(map(repr, long.id_columns))
        layout = f"long: series by {ids}, returns in {long.value_column!r}"
        used = {*long.id_columns, long.value_column}
    else:
        names = _wide_columns(table, options)
        check_size(table.name, periods=len(table.days), series=len(names))
        frame = pd.DataFrame(table.numbers(names, options, percent), table.days, names, copy=False)
        layout, used = "wide: a column per series", set(names)
    if is_french(table.notes):
        layout = f"Ken French's, {layout}"
    skipped = list(table.skipped)
    if unused := [name for name in table.cells if name not in used]:
        more = f" and {len(unused) - 8} more" if len(unused) > 8 else ""
        skipped.append(f"the columns {', '.join(map(repr, unused[:8]))}{more}")
    periodic = _by_period(frame, table.name)
    if len(periodic) < len(frame):
        skipped.append(f"{len(frame) - len(periodic)} rows without values, between the periods")
    return Contents(shifted(periodic, options.shift), layout, skipped)


def _wide_columns(table: Table, options: ReturnOptions) -> list[str]:
    """The chosen columns of a wide table; by default, all but those of remarks."""
    if not table.cells:
        raise InputError(f"{table.name} has dates but no other column.")
    names = chosen(list(table.cells), options.columns, options.exclude, table.name)
    if not options.columns:
        names = [name for name in names if not _holds_remarks(table.cells[name])]
    if not names:
        raise InputError(f"{table.name} has no column of numbers.")
    return names


def _holds_remarks(cells: Column) -> bool:
    """Whether a column is text without a digit or a spreadsheet's error."""
    return is_text(cells) and not pc.any(pc.match_substring_regex(cells, r"\d|^#")).as_py()


def _by_period(frame: pd.DataFrame, name: str) -> pd.DataFrame:
    """A frame by day as one by period. Rows without values do not decide the frequency.

    Yahoo's monthly files have such a row for each dividend.
    """
    blank = np.isnan(frame.to_numpy()).all(axis=1)
    if not blank.any() or (~blank).sum() < 3 or not _shares_a_month(frame.index, blank):
        return dated(frame, name)
    periodic = dated(frame[~blank], name)
    if frequency(periodic.index) == "daily":
        return dated(frame, name)
    empty = pd.DatetimeIndex(frame.index[blank]).to_period(pd.PeriodIndex(periodic.index).freqstr)
    return periodic.reindex(periodic.index.union(empty.unique()))


def _shares_a_month(days: pd.Index, blank: np.ndarray) -> bool:
    """Whether some row without values shares its month with another row."""
    return bool(pd.DatetimeIndex(days).to_period("M").duplicated(keep=False)[blank].any())
