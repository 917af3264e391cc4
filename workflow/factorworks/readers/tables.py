"""Read a user's file as a table of dated rows, before knowing what its columns mean."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import pandas as pd
import pyarrow as pa

from factorworks.arrays import Array
from factorworks.errors import InputError, unknown
from factorworks.frames.checks import option
from factorworks.frames.date_columns import is_calendar_name, split_dates
from factorworks.frames.dates import parse_dates
from factorworks.frames.periods import label
from factorworks.readers.body import read_body, side_by_side
from factorworks.readers.formats import open_file
from factorworks.readers.grids import Column, Grid, as_column
from factorworks.readers.layout import Layout, find_layout
from factorworks.readers.names import as_text, clean_name
from factorworks.readers.numbers import to_numbers
from factorworks.readers.options import ReturnOptions, TableOptions
from factorworks.sources.french import french_name, is_french


@dataclass(frozen=True)
class Table:
    """A file's rows in their own order. `labels` are the dates as written, `days` as read."""

    name: str
    labels: pd.Index
    days: pd.DatetimeIndex
    cells: dict[str, Column]
    format: str = ""
    sheet: str = ""
    dates_from: str = ""
    notes: str = ""  # the text around the table
    skipped: Sequence[str] = ()
    # Why a column cannot be read, though the others can: it has no name, or another's.
    unusable: Mapping[str, str] = field(default_factory=dict)

    def numbers(self, names: Sequence[str], options: TableOptions, percent: float | None) -> Array:
        """Some columns as floats, (rows, columns). `percent` is the value of a cell '1%'."""
        for name in names:
            if name in self.unusable:
                raise InputError(
                    f"{self.name}{self.unusable[name]}. To leave it out, set {option('exclude')} "
                    f"to {name!r}."
                )

        def place(row: int, column: int) -> str:
            return f"{self.name}: column {names[column]!r} at {label(as_text(self.labels[row]))}"

        columns = [self.cells[name] for name in names]
        return to_numbers(columns, place, options.decimal, percent, options.missing)

    def named(self, name: object) -> str:
        """The column that an option names."""
        if clean_name(name) not in self.cells:
            raise InputError(f"{self.name}: {unknown('column', name, self.cells)}")
        return clean_name(name)


def only_table(path: Path, options: ReturnOptions) -> Table:
    """The table of a file, or of the one sheet that has any."""
    found = _find_tables(path, () if options.sheet is None else (options.sheet,), options)
    if len(found) > 1:
        raise InputError(
            f"{path.name} has data on several sheets: {', '.join(map(repr, found))}. "
            f"Name one with {option('sheet')}."
        )
    [only] = found.values()
    if isinstance(only, InputError):
        raise only
    return only


def all_tables(path: Path, sheets: Sequence[str], options: TableOptions) -> list[Table]:
    """The table of a file, or of each of its sheets that has one."""
    found, tables = _find_tables(path, sheets, options), []
    for title, table in found.items():
        if isinstance(table, InputError):
            hint = f" This is the sheet {title!r}; choose sheets with {option('sheet')}."
            raise InputError(f"{table}{hint}") if title else table
        tables.append(replace(table, name=f"{path.name} ({title})") if title else table)
    return tables


def as_series(column: Column) -> pd.Series:
    """A column of cells for pandas."""
    return column.to_pandas()


def _find_tables(
    path: Path, sheets: Sequence[str], options: TableOptions
) -> dict[str, Table | InputError]:
    opened = open_file(path, sheets, options.encoding)
    found: dict[str, Table | InputError] = {}
    for title, content in opened.sheets.items():
        try:
            if table := _table(content, path.name, options):
                found[title] = replace(table, format=opened.format, sheet=title)
        except InputError as error:
            found[title] = error
    if not found:
        raise InputError(
            f"{path.name} has no table of dates and numbers. If its dates are written in an "
            f"unusual way, set {option('date_format')}."
        )
    return found


def _table(content: Grid | pd.DataFrame, name: str, options: TableOptions) -> Table | None:
    if isinstance(content, pd.DataFrame):
        return _from_frame(content, name, options)
    layout = find_layout(content, name, options)
    return _from_grid(layout, name, options) if layout else None


def _from_frame(frame: pd.DataFrame, name: str, options: TableOptions) -> Table:
    """The table of a format that names and types its columns."""
    if isinstance(frame.index, pd.MultiIndex) or frame.index.name not in (None, *frame.columns):
        frame = frame.reset_index()
    if len(frame) == 0:
        raise InputError(f"{name} has no rows.")
    names, unusable = _distinct([clean_name(each) for each in frame.columns])
    frame = frame.set_axis(names, axis=1)
    labels, days, calendar = _dates(frame, name, options)
    cells = {each: _typed_column(frame[each]) for each in names if each not in calendar}
    return Table(name, labels, days, cells, dates_from=_origin(calendar), unusable=unusable)


def _typed_column(values: pd.Series) -> Column:
    if values.dtype.kind in "fiu":
        return pa.array(values.to_numpy(dtype=float, na_value=float("nan")), from_pandas=True)
    if values.dtype == "str":
        return pa.array(values).cast(pa.string())
    cells = values.astype(object).where(values.notna(), "").tolist()
    return as_column([cell if type(cell) in (int, float) else str(cell) for cell in cells])


def _from_grid(layout: Layout, name: str, options: TableOptions) -> Table:
    names, unusable = _distinct(layout.names)
    tables = side_by_side(layout.names)
    own = tables[0]
    if len(tables) > 1 and options.date_column in names:
        at = names.index(str(options.date_column))
        own = next(table for table in tables if at in table)
        layout = layout._replace(shape=layout.shape._replace(date_at=at))
    body = read_body(layout, name, own)
    kept = list(own)
    for table in tables[1:] if options.date_column is None else []:
        kept += table[1:]
        if not body.columns[table[0]].equals(body.columns[layout.shape.date_at]):
            for at in table[1:]:
                unusable[names[at]] = (
                    f": {names[at]!r} is in a table with other dates than the first. To read that "
                    f"table, set {option('date_column')} to {names[table[0]]!r}"
                )
    french = is_french(body.notes)
    if french or "Hi 10" in names:
        names = [french_name(each) for each in names]
    cells = {}
    for at in kept:
        # Unnamed columns may be empty, or sums that someone added beside French's table.
        added = french and any(layout.names[:at])
        if layout.names[at] or not (added or _is_blank(body.columns[at])):
            cells[names[at]] = body.columns[at]
    likely = {*list(cells)[:2], names[layout.shape.date_at], clean_name(options.date_column)}
    dates = {n: as_series(c) for n, c in cells.items() if n in likely or is_calendar_name(n)}
    labels, days, calendar = _dates(pd.DataFrame(dates), name, options)
    return Table(
        name,
        labels,
        days,
        {each: column for each, column in cells.items() if each not in calendar},
        dates_from="the header" if layout.across else _origin(calendar),
        notes=body.notes,
        skipped=body.skipped,
        unusable=unusable,
    )


def _is_blank(column: Column) -> bool:
    return not any(str(cell).strip() for cell in column.drop_null().unique().to_pylist())


def _distinct(given: Sequence[str]) -> tuple[list[str], dict[str, str]]:
    """A name of its own for every column, and what is wrong with those that had none."""
    names: dict[str, None] = {}
    unusable = {}
    for number, name in enumerate(given, 1):
        own = name
        if not name:
            own = f"column {number}"
            unusable[own] = f": {own} has values but no name"
        elif name in names:
            own = f"{name} (column {number})"
            unusable[own] = f" has more than one column named {name!r}"
        names[own] = None
    return list(names), unusable


def _dates(
    frame: pd.DataFrame, name: str, options: TableOptions
) -> tuple[pd.Index, pd.DatetimeIndex, list[str]]:
    """The dates as written and as read, and the columns that hold dates or row numbers."""
    wanted = None if options.date_column is None else clean_name(options.date_column)
    if wanted is not None and wanted not in frame.columns:
        raise InputError(f"{name}: {unknown('date column', wanted, frame.columns)}")
    labels, others = split_dates(frame, name, options.date_format, wanted)
    if labels is None:
        raise InputError(f"{name} has no column of dates. Name it with {option('date_column')}.")
    values = {*others.columns, *map(clean_name, [*options.id_column, options.value_column])}
    calendar = [column for column in frame.columns if column not in values]
    return labels, parse_dates(labels, name, options.date_format), calendar


def _origin(calendar: list[str]) -> str:
    return ", ".join(map(repr, calendar)) or "the index"
