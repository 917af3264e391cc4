"""The sheets of Excel and OpenDocument workbooks."""

import io
import re
import zipfile
from collections.abc import Iterable, Sequence
from datetime import date

from factorworks.errors import InputError
from factorworks.frames.limits import check_bytes
from factorworks.readers.grids import CellGrid
from factorworks.sources.archives import DAMAGE

# No table has more empty rows or columns than this inside it.
WIDEST_GAP = 100
_EXTENT = re.compile(rb'<dimension ref="\w+:([A-Z]+)(\d+)"')
_REFERENCE = re.compile(rb'(<(?:c|row)\b[^>]*? r=")([A-Z]*)(\d+)"')


def read_sheets(content: bytes, name: str, sheets: Sequence[str]) -> dict[str, CellGrid]:
    """The cells of the named sheets, or else of all that are visible. Error cells are empty."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(_compact(content, name)))
        for sheet in map(str, sheets):
            if sheet not in book.sheet_names:
                raise InputError(f"{name} has no sheet {sheet!r}, only {book.sheet_names}.")
        shown = [
            each.name
            for each in book.sheets_metadata
            if each.visible == SheetVisibleEnum.Visible and each.typ == SheetTypeEnum.WorkSheet
        ]
        return {
            title: _grid(book.get_sheet_by_name(title).to_python(skip_empty_area=False))
            for title in map(str, sheets or shown)
        }
    except (CalamineError, *DAMAGE) as error:
        raise InputError(f"{name} is not a readable workbook: {error}") from None


def _grid(rows: Sequence[Sequence[object]]) -> CellGrid:
    used = ((number, row) for number, row in enumerate(rows, 1) if row.count("") < len(row))
    return CellGrid([(number, tuple(map(_plain, row))) for number, row in used])


def _plain(cell: object) -> object:
    """A cell as a number or text. Dates become ISO text."""
    if type(cell) in (float, int):
        return cell
    return cell.isoformat()[:10] if isinstance(cell, date) else str(cell).strip()


def _compact(content: bytes, name: str) -> bytes:
    """An .xlsx workbook with any far-off cells moved closer.

    The parser holds the whole rectangle around a sheet's cells, which for one stray cell in the
    last row is gigabytes.
    """
    if not content.startswith(b"PK"):
        return content
    with zipfile.ZipFile(io.BytesIO(content)) as book:
        check_bytes(name, sum(part.file_size for part in book.infolist()))
        sparse = [part for part in book.infolist() if _is_sparse(book, part)]
        if not sparse:
            return content
        compact = io.BytesIO()
        with zipfile.ZipFile(compact, "w") as copy:
            for part in book.infolist():
                xml = book.read(part)
                copy.writestr(part.filename, _close_gaps(xml) if part in sparse else xml)
    return compact.getvalue()


def _is_sparse(book: zipfile.ZipFile, part: zipfile.ZipInfo) -> bool:
    """Whether a sheet spans more cells than it has bytes."""
    if "worksheets/" not in part.filename or not part.filename.endswith(".xml"):
        return False
    with book.open(part) as sheet:
        extent = _EXTENT.search(sheet.read(4096))
    return extent is not None and _number(extent[1]) * int(extent[2]) > part.file_size + 100_000


def _close_gaps(xml: bytes) -> bytes:
    references = _REFERENCE.findall(xml)
    rows = _closer(int(row) for _, _, row in references)
    columns = _closer(_number(letters) for _, letters, _ in references)

    def moved(cell: re.Match[bytes]) -> bytes:
        return b'%s%s%d"' % (cell[1], _letters(columns[_number(cell[2])]), rows[int(cell[3])])

    return _EXTENT.sub(b'<dimension ref="A1"', _REFERENCE.sub(moved, xml))


def _closer(positions: Iterable[int]) -> dict[int, int]:
    """New positions in the same order, with no gap wider than WIDEST_GAP."""
    moved, previous = {0: 0}, 0
    for position in sorted(set(positions)):
        moved[position] = moved[previous] + min(position - previous, WIDEST_GAP)
        previous = position
    return moved


def _number(letters: bytes) -> int:
    """A column's number: 1 for A, 27 for AA."""
    return sum((letter - 64) * 26**power for power, letter in enumerate(reversed(letters)))


def _letters(number: int) -> bytes:
    if number == 0:
        return b""
    rest, last = divmod(number - 1, 26)
    return _letters(rest) + bytes([65 + last])
