"""Find the table in a grid of cells: its header and dated rows, among titles and footers."""

import re
from collections.abc import Callable
from datetime import datetime
from functools import cache
from itertools import compress, zip_longest
from typing import NamedTuple

from factorworks.errors import InputError
from factorworks.frames.date_columns import DATE_NAME
from factorworks.frames.dates import FIX, looks_like_date
from factorworks.readers.grids import Grid, Row
from factorworks.readers.names import as_text
from factorworks.readers.numbers import is_number

IsDate = Callable[[object], bool]
Numbered = list[tuple[int, Row]]

FRENCH_TITLE = re.compile("annual|january|weight", re.IGNORECASE)


class Layout(NamedTuple):
    """A table's column names ('' if unnamed), its rows, and the text around it."""

    names: list[str]
    rows: Grid
    notes: str


def find_table(grid: Grid, name: str, date_format: str | None) -> Layout | None:
    """The first table of dates and numbers, with dates down or across; None if there is none."""
    is_date = cache(lambda cell: looks_like_date(cell) or _fits(cell, date_format))
    found = _find(grid, name, is_date)
    if found is None and any(sum(map(is_date, row[:8])) > 2 for row in grid[:20]):
        top = next(n for n, row in enumerate(grid) if sum(map(is_date, row[:8])) > 2)
        first, *others = zip_longest(*grid[top:], fillvalue="")
        return _find([("date", *first[1:]), *others], name, is_date)
    return found


def _fits(cell: object, date_format: str | None) -> bool:
    try:
        return bool(date_format and datetime.strptime(as_text(cell), date_format))
    except (ValueError, re.error):
        return False


def _find(grid: Grid, name: str, is_date: IsDate) -> Layout | None:
    lines = [(number, row) for number, row in enumerate(grid, 1) if row.count("") < len(row)]
    at = _date_column([row for _, row in lines[:60]], is_date)
    if at is None:
        return None
    dated = [at < len(row) and is_date(row[at]) for _, row in lines]
    first = next((n for n, (_, row) in enumerate(lines) if dated[n] and _numbers(row, at)), None)
    if first is None:
        return None
    while first and dated[first - 1]:
        first -= 1
    top = _header_line(lines[:first], lines[first][1], at, name)
    body, rest = _body(lines[first:], dated[first:], lines[top][1], at, name)
    names = _names([row for _, row in lines[: top + 1]], [row for _, row in body])
    notes = " ".join(as_text(row[0]) for _, row in [*lines[:top], *rest[-3:]])
    return Layout(names, _rectangle(body, names, name), notes)


def _filled(row: Row) -> int:
    return len(row) - row.count("")


def _cell(row: Row, at: int) -> object:
    return row[at] if at < len(row) else ""


def _numbers(row: Row, at: int) -> bool:
    """Whether a row has a number outside the date column."""
    return any(is_number(cell) for column, cell in enumerate(row) if column != at and cell != "")


def _date_column(rows: Grid, is_date: IsDate) -> int | None:
    """The column with most dates. Short numbers, which may be codes or prices, count less."""
    width = max(map(len, rows), default=0)
    scores = {}
    for at in (column for column in range(width) if column < 12 or column >= width - 4):
        dates = [as_text(row[at]) for row in rows if is_date(_cell(row, at))]
        weight = sum(0.4 if re.fullmatch(r"\d{4,5}(\.\d+)?", text) else 1 for text in dates)
        if len(dates) >= min(3, len(rows) - 1) and dates:
            scores[at] = weight
    return max(scores, key=lambda at: scores[at], default=None)


def _header_line(above: Numbered, sample: Row, at: int, name: str) -> int:
    """Which line above the data holds the names, rather than a title, units or codes."""
    wide: dict[int, Row] = {}
    for line, (number, row) in list(enumerate(above))[:-9:-1]:
        others = [cell for column, cell in enumerate(row) if column != at and cell != ""]
        fractions = [is_number(cell) and re.search("[.,]", as_text(cell)) for cell in others]
        if others and all(fractions) and not wide and not _names_dates(row, at):
            raise _not_a_date(number, row, at, name)
        if 2 * len(others) >= _filled(sample) - 1 and (others or len(row) == len(sample) - 1):
            wide[line] = row
        elif wide:
            break
    if not wide:
        raise InputError(f"{name} has no row of column names above its first date.")
    least = _filled(wide[max(wide)])
    full = {line: row for line, row in wide.items() if _filled(row) >= least}
    named = [line for line, row in full.items() if _names_dates(row, at)]
    distinct = [n for n, row in full.items() if len(set(row) - {"", "%"}) == _filled(row)]
    return max(named or distinct or wide)


def _names_dates(row: Row, at: int) -> bool:
    """Whether a row has a header over the dates. Datastream's is Name."""
    return bool(DATE_NAME.fullmatch(str(_cell(row, at)))) or _cell(row, at) == "Name"


def _body(
    lines: Numbered, dated: list[bool], header: Row, at: int, name: str
) -> tuple[Numbered, Numbered]:
    """The table's rows, and the lines after it. French's tables end at the next one's title."""
    titles = (n for n in range(1, len(lines)) if not dated[n - 1] and lines[n][1] == header)
    end = next((n for n in titles if FRENCH_TITLE.search(str(lines[n - 1][1]))), len(lines))
    last = next(n for n in reversed(range(end)) if dated[n] and _filled(lines[n][1]) > 1)
    for line in (n for n in range(end) if not dated[n]):
        number, row = lines[line]
        if row == header or (_filled(row) == 1 and not is_number(_cell(row, at))):
            continue
        # Below the table, a row is a summary if words label it or an empty line sets it off.
        apart = number > lines[last][0] + line - last
        worded = any(re.fullmatch(r"\D*[^\W\d]{2}\D*", str(cell)) for cell in row[: at + 1])
        if line < last or (_numbers(row, at) and not apart and not worded):
            raise _not_a_date(number, row, at, name)
    return list(compress(lines[: last + 1], dated)), lines[last + 1 :]


def _not_a_date(number: int, row: Row, at: int, name: str) -> InputError:
    if _cell(row, at) == "":
        return InputError(f"{name}, row {number}: the date is missing.")
    return InputError(f"{name}, row {number}: {as_text(row[at])!r} is not a date. {FIX}")


def _names(above: Grid, rows: Grid) -> list[str]:
    """The header's names. Repeated ones take the name of their group from the line above."""
    names = [as_text(cell) for cell in above[-1]]
    one_more = all(len(row) == len(names) + 1 for row in rows) and any(r[-1] != "" for r in rows)
    if one_more and not any(DATE_NAME.fullmatch(each) or not each for each in names):
        return ["", *names]  # R and French's text files put nothing over the row labels
    if len(set(names) - {""}) < _filled(tuple(names)) and len(above) > 1 and _filled(above[-2]) > 1:
        cells = [as_text(_cell(above[-2], at)) for at in range(len(names))]
        groups = [next(filter(None, cells[at::-1]), "") for at in range(len(cells))]
        return [f"{group} {each}".strip() for group, each in zip(groups, names, strict=True)]
    return names


def _rectangle(body: Numbered, names: list[str], name: str) -> Grid:
    """Rows as wide as the header. In a row of another width, cells may have slipped sideways."""
    width = len(names)
    named = max(at for at, each in enumerate(names) if each) + 1
    for number, row in body:
        if len(row) != width and (1 < len(row) < named or any(row[width:])):
            raise InputError(f"{name}, row {number} has {len(row)} cells; the header has {width}.")
    return [row if len(row) == width else (row + ("",) * width)[:width] for _, row in body]
