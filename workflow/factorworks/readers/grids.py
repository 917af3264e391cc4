"""Open a user's file as rows of cells, whatever its format."""

import csv
import io
import re
from datetime import date
from pathlib import Path
from typing import Any

import pandas as pd

from factorworks.errors import InputError
from factorworks.frames.limits import check_bytes, check_cells
from factorworks.sources.archives import first_bytes, member_sizes, read_members

# A cell is stripped text or, in a spreadsheet, a number. The garbage collector skips such
# tuples, whereas a million lists would double the time that reading takes.
Row = tuple[Any, ...]
Grid = list[Row]

OLD_EXCEL = b"\xd0\xcf\x11\xe0"
WORKBOOK_PARTS = {"[Content_Types].xml", "content.xml"}
# The comma comes last because it may be a decimal mark.
DELIMITERS = "\t;|,"


def read_frame(path: Path) -> pd.DataFrame | None:
    """A Parquet or Stata file, which names and types its columns; None for any other format."""
    parquet = first_bytes(path).startswith(b"PAR1")
    if not parquet and path.suffix.lower() != ".dta":
        return None
    try:
        return _read_parquet(path) if parquet else pd.read_stata(path)
    except InputError:
        raise
    except Exception as error:  # a damaged file raises whatever the parser trips over
        kind = "Parquet" if parquet else "Stata"
        raise InputError(f"{path.name} is not a readable {kind} file: {error}") from None


def read_grids(path: Path, sheet: str | None) -> dict[str, Grid]:
    """The rows of each visible sheet, or of the named one. A text file is one sheet, ''."""
    start = first_bytes(path)
    members = member_sizes(path) if start.startswith(b"PK\x03") else None
    check_bytes(path.name, sum((members or {}).values()))
    if start.startswith(OLD_EXCEL) or WORKBOOK_PARTS & set(members or ()):
        return _read_workbook(path, sheet)
    content = path.read_bytes() if members is None else read_members(path, ["*"])[0]
    return {"": _split_text(content.decode("utf-8-sig", errors="replace"), path.name)}


def _read_parquet(path: Path) -> pd.DataFrame:
    from pyarrow.parquet import read_metadata

    size = read_metadata(path)
    check_cells(path.name, size.num_rows * size.num_columns)
    return pd.read_parquet(path)


def _read_workbook(path: Path, sheet: str | None) -> dict[str, Grid]:
    from python_calamine import CalamineError, SheetVisibleEnum

    try:
        with pd.ExcelFile(path, engine="calamine") as book:
            if sheet is not None and str(sheet) not in book.sheet_names:
                raise InputError(f"{path.name} has no sheet {sheet!r}, only {book.sheet_names}.")
            sheets = book.book.sheets_metadata
            shown = {each.name for each in sheets if each.visible == SheetVisibleEnum.Visible}
            names = [str(name) for name in book.sheet_names if name in shown]
            return {n: _read_sheet(book, n) for n in (names if sheet is None else [str(sheet)])}
    except CalamineError as error:
        raise InputError(f"{path.name} is not a readable workbook: {error}") from None


def _read_sheet(book: pd.ExcelFile, name: str) -> Grid:
    cells = pd.read_excel(book, name, header=None, dtype=object, na_filter=False)
    return [tuple(map(_plain, row)) for row in cells.to_numpy().tolist()]


def _plain(cell: object) -> object:
    """A spreadsheet cell as a number or text. Dates become ISO text."""
    if type(cell) in (float, int):
        return cell
    return cell.isoformat()[:10] if isinstance(cell, date) else str(cell).strip()


def _split_text(text: str, name: str) -> Grid:
    if "\0" in text[:20]:
        raise InputError(f"{name} is not UTF-8 text, Excel, Parquet or Stata. Save it as CSV.")
    delimiter = _delimiter(text)
    check_cells(name, text.count(delimiter) if delimiter else len(text) // 8)
    lines = io.StringIO(text, newline=None)
    if delimiter is None:
        return [tuple(c.strip('"') for c in re.findall(r'"[^"]*"|\S+', line)) for line in lines]
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    try:
        return [tuple(map(str.strip, row)) for row in reader]
    except csv.Error as error:
        raise InputError(f"{name}, line {reader.line_num}: {error}.") from None


def _delimiter(text: str) -> str | None:
    """The first delimiter that most lines with digits have; None for columns set off by spaces."""
    lines = [line for line in text[:1_000_000].splitlines()[:300] if re.search(r"\d", line)]
    unquoted = [re.sub(r'"[^"]*"', "", line) for line in lines]
    for delimiter in DELIMITERS:
        if 2 * sum(delimiter in line for line in unquoted) >= len(lines):
            return delimiter
    return None
