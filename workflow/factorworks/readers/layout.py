"""Find where a table starts, from the first rows of a grid: its dates and its header."""

import re
from functools import cache
from itertools import zip_longest
from typing import Any, NamedTuple

from factorworks.errors import InputError
from factorworks.frames.checks import option
from factorworks.frames.date_columns import DATE_NAME
from factorworks.frames.dates import FIX, fits_format, looks_like_date
from factorworks.readers.grids import CellGrid, Grid, IsDate, Numbered, Row, Shape, cell_at, filled
from factorworks.readers.names import as_text, clean_name
from factorworks.readers.numbers import is_number
from factorworks.readers.options import TableOptions

# The rows to look at: at first, and if those hold no table.
HEADS = (60, 600)


class Layout(NamedTuple):
    """The top of a table. A column without a name has ''."""

    grid: Grid
    shape: Shape
    names: list[str]
    header: Row
    titles: Numbered
    across: bool = False  # whether the file has a column per date


def find_layout(grid: Grid, name: str, options: TableOptions) -> Layout | None:
    """The first table of dates and numbers, with dates down or across; None if there is none."""
    is_date = cache(lambda cell: looks_like_date(cell) or fits_format(cell, options.date_format))
    if layout := _find(grid, HEADS[0], name, is_date, options):
        return layout
    for top, (_, row) in enumerate(grid.head(20)):
        if sum(map(is_date, row[:8])) > 2:
            first, *others = zip_longest(*(row for _, row in grid.head(None)[top:]), fillvalue="")
            turned = CellGrid(list(enumerate([("date", *first[1:]), *others], 1)))
            layout = _find(turned, HEADS[0], name, is_date, options)
            return layout._replace(across=True) if layout else None
    return _find(grid, HEADS[1], name, is_date, options)


def has_number(row: Row, date_at: int) -> bool:
    """Whether a row has a number outside the date column."""
    return any(is_number(cell) for at, cell in enumerate(row) if at != date_at and cell != "")


def not_a_date(number: int, row: Row, at: int, name: str) -> InputError:
    """The error for a row of numbers whose date cannot be read."""
    if cell_at(row, at) == "":
        return InputError(f"{name}, row {number}: the date is missing.")
    return InputError(f"{name}, row {number}: {as_text(row[at])!r} is not a date. {FIX}")


def _find(
    grid: Grid, count: int, name: str, is_date: IsDate, options: TableOptions
) -> Layout | None:
    lines = grid.head(count)
    rows = [row for _, row in lines]
    at = _date_column(rows, is_date, options.date_column)
    if at is None:
        return None
    dated = [is_date(cell_at(row, at)) for row in rows]
    first = next((n for n, row in enumerate(rows) if dated[n] and has_number(row, at)), None)
    if first is None:
        if len(rows) < count or not all(dated[-10:]):
            return None
        first = count - 1  # the values start further down
    sample = rows[first]
    while first and dated[first - 1]:
        first -= 1
    body = [row for row, has_date in zip(rows[first:], dated[first:], strict=True) if has_date]
    if options.header and not options.names:
        top = _header_line(lines[:first], sample, at, name)
        names, header = _names(rows[: top + 1], body, at), rows[top]
    else:
        top, header = first, ()
        names = _given_names(options.names, len(sample), at, name)
    named = max(position for position, each in enumerate(names) if each) + 1
    names += ["" for _ in range(len(names), at + 1)]  # dates beyond the header
    shape = Shape(lines[first][0], len(names), named, at, is_date)
    return Layout(grid, shape, names, header, lines[:top] + lines[top + 1 : first])


def _date_column(rows: list[Row], is_date: IsDate, wanted: str | None) -> int | None:
    """The column with most dates. Short numbers, which may be codes or prices, count less."""
    width = max(map(len, rows), default=0)
    candidates = [at for at in range(width) if at < 12 or at >= width - 4]
    if wanted is not None:
        headed = [row.index(wanted) for row in rows if wanted in row]
        candidates = [*headed[:1], *candidates]
    scores = {}
    for at in candidates:
        dates = [as_text(row[at]) for row in rows if is_date(cell_at(row, at))]
        weight = sum(0.4 if re.fullmatch(r"-?\d{1,5}(\.\d+)?", text) else 1 for text in dates)
        if len(dates) >= min(3, len(rows) - 1) and dates:
            scores[at] = weight
    return max(scores, key=lambda at: scores[at], default=None)


def _header_line(above: Numbered, sample: Row, at: int, name: str) -> int:
    """Which line above the data holds the names, rather than a title, units or codes."""
    wide: dict[int, Row] = {}
    for line, (number, row) in list(enumerate(above))[:-9:-1]:
        others = [cell for column, cell in enumerate(row) if column != at and cell != ""]
        if not wide and not _names_dates(row, at) and _are_values(others, sample):
            raise not_a_date(number, row, at, name)
        if 2 * len(others) >= filled(sample) - 1 and (others or len(row) == len(sample) - 1):
            wide[line] = row
        elif wide:
            break
    if not wide:
        raise InputError(
            f"{name} has no row of column names above its first date. Give them with "
            f"{option('names')}, or set header (--no-header) to false to have them numbered."
        )
    least = filled(wide[max(wide)])
    full = {line: row for line, row in wide.items() if filled(row) >= least}
    named = [line for line, row in full.items() if _names_dates(row, at)]
    distinct = [n for n, row in full.items() if len(set(row) - {"", "%"}) == filled(row)]
    return max(named or distinct or wide)


def _are_values(cells: list[Any], sample: Row) -> bool:
    """Whether cells are all fractions. Over decimal points, (1,2) is a portfolio and not -1.2."""
    texts = list(map(as_text, cells))
    if all(re.fullmatch(r"\(\d+,\d+\)", text) for text in texts):
        return bool(texts) and any("," in as_text(cell) for cell in sample if is_number(cell))
    return all(map(is_number, cells)) and all(re.search("[.,]", text) for text in texts)


def _names_dates(row: Row, at: int) -> bool:
    """Whether a row has a header over the dates. Datastream's is Name."""
    return bool(DATE_NAME.fullmatch(str(cell_at(row, at)))) or cell_at(row, at) == "Name"


def _names(above: list[Row], rows: list[Row], at: int) -> list[str]:
    """The header's names. Repeated ones take the name of their group from the line above."""
    names = [clean_name(cell) for cell in above[-1]]
    if names[0] in ("#", "%") and len(names) == len(rows[0]) + 1:  # a header in a comment
        return names[1:]
    names[0] = re.sub(r"^[#%] +", "", names[0])
    one_more = all(len(row) == len(names) + 1 for row in rows) and any(r[-1] != "" for r in rows)
    dates_named = [n for n, each in enumerate(names) if DATE_NAME.fullmatch(each)]
    if one_more and all(names) and (not dates_named or at - 1 in dates_named):
        return ["", *names]  # R and French's text files put nothing over the row labels
    if len(set(names) - {""}) < filled(tuple(names)) and len(above) > 1 and filled(above[-2]) > 1:
        cells = [clean_name(cell_at(above[-2], n)) for n in range(len(names))]
        groups = [next(filter(None, cells[n::-1]), "") for n in range(len(cells))]
        return [f"{group} {each}".strip() for group, each in zip(groups, names, strict=True)]
    return names


def _given_names(given: tuple[str, ...], width: int, at: int, name: str) -> list[str]:
    """The user's names, which may leave out the dates; by default, the columns' numbers."""
    names = [clean_name(each) for each in given] or [f"column {n + 1}" for n in range(width)]
    if len(names) == width - 1:
        names.insert(at, "date")
    if len(names) != width or not all(names):
        raise InputError(f"{name} has {width} columns, but names gives {filled(given)}.")
    return names
