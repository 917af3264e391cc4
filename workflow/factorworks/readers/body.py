"""The rows of a table: where it ends, and which rows in and below it are no part of it."""

import re
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from factorworks.arrays import Indices
from factorworks.errors import InputError
from factorworks.frames.date_columns import DATE_NAME
from factorworks.readers.grids import Column, Numbered, Row, Rows, cell_at, filled
from factorworks.readers.layout import Layout, has_number, not_a_date
from factorworks.readers.names import as_text
from factorworks.readers.numbers import is_number

FRENCH_TITLE = re.compile("annual|january|weight", re.IGNORECASE)


class Body(NamedTuple):
    """A table's columns, the text around it, and what was passed over, in words."""

    columns: list[Column]
    notes: str
    skipped: list[str]


def read_body(layout: Layout, name: str, used: range) -> Body:
    """The dated rows under a header. Refuses any other row with numbers in the `used` columns."""
    shape = layout.shape
    rows = layout.grid.rows(shape)
    end = _next_table(rows, layout.header)
    others = [(number, row) for number, row in rows.others if number < end]
    for number, row in others:
        if shape.dated(row):
            raise InputError(
                f"{name}, row {number} has {len(row)} cells; the header has {shape.width}."
            )
    numbers = rows.numbers[rows.numbers < end]
    count = _rows_with_values(rows.columns, len(numbers), shape.date_at)
    if count == 0:
        raise InputError(f"{name} has dates but no values.")
    for position, (number, row) in enumerate(others):
        own = tuple(cell if at in used else "" for at, cell in enumerate(row))
        if row == layout.header or _is_remark(own, shape.date_at):
            continue
        above = others[: position + 1]
        if number < numbers[count - 1] or not _is_footer(own, above, numbers, shape.date_at):
            raise not_a_date(number, row, shape.date_at, name)
    skipped = [_in_words(lines) for lines in (layout.titles, others) if lines]
    if end <= _last_row(rows):
        skipped.append(f"the tables from row {end} on")
    notes = " ".join(as_text(row[0]) for _, row in [*layout.titles, *rows.others[-3:]])
    return Body([column[:count] for column in rows.columns], notes, skipped)


def side_by_side(names: list[str]) -> list[range]:
    """The columns of each table in a sheet. A table starts where the dates' header recurs."""
    dates = next((each for each in names if DATE_NAME.fullmatch(each)), None)
    starts = [at for at, each in enumerate(names) if each == dates][1:]
    return [range(*edges) for edges in pairwise([0, *starts, len(names)])]


def _last_row(rows: Rows) -> int:
    return int(max([*rows.numbers[-1:], *(number for number, _ in rows.others[-1:])], default=0))


def _next_table(rows: Rows, header: Row) -> int:
    """The row at which French's next table starts, under its title; else one past the last row."""
    for (above, title), (number, row) in pairwise(rows.others):
        if row == header and FRENCH_TITLE.search(str(title)):
            low, high = np.searchsorted(rows.numbers, [above, number])
            if low == high:
                return above
    return _last_row(rows) + 1


def _rows_with_values(columns: list[Column], count: int, date_at: int) -> int:
    """How many of the first `count` rows are left without those at the end that are just dates."""
    last = 0
    for at, column in enumerate(columns):
        if at != date_at and last < count:
            present = np.flatnonzero(np.asarray(column[:count].is_valid()))
            last = max(last, int(present[-1]) + 1 if len(present) else 0)
    return last


def _is_remark(row: Row, date_at: int) -> bool:
    return filled(row) <= 1 and not is_number(cell_at(row, date_at))


def _is_footer(row: Row, above: Numbered, dated: Indices, date_at: int) -> bool:
    """Below the table, a row is a summary if words label it or an empty line sets it off."""
    number = above[-1][0]
    last = dated[dated < number][-1]
    apart = number - last > sum(each > last for each, _ in above)
    worded = any(re.fullmatch(r"\D*[^\W\d]{2}\D*", str(cell)) for cell in row[: date_at + 1])
    return apart or worded or not has_number(row, date_at)


def _in_words(lines: Numbered) -> str:
    number, row = lines[0]
    start = " ".join(as_text(cell) for cell in row[:12] if cell != "")[:50]
    more = f" and {len(lines) - 1} more" if len(lines) > 1 else ""
    return f"row {number} ({start!r}){more}"
