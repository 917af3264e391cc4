"""Read numbers as spreadsheets write them. One decimal mark holds for a whole table."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from factorworks.arrays import Array
from factorworks.errors import InputError
from factorworks.frames.checks import option
from factorworks.frames.dated import MISSING
from factorworks.readers.grids import Column

# A number's sign and percent sign are taken off first. The rest, by decimal mark:
DIGITS = {
    mark: re.compile(
        rf"(?:(?:[1-9]\d{{0,2}}(?:[{other} '’]\d{{3}})+|\d+)(?:[{mark}]\d*)?|[{mark}]\d+)"
        r"(?:[eE][-+]?\d+)?"
    )
    for mark, other in (".,", ",.")
}
FIX = f"Set {option('decimal')} to '.' or ','."
USUALLY_MISSING = sorted({*MISSING, *map(str.upper, MISSING), "NaN", "None"})


def is_number(cell: object) -> bool:
    """Whether a cell is a number under either decimal mark."""
    if not isinstance(cell, str):
        return isinstance(cell, int | float)
    return any(digits.fullmatch(_parts(cell)[1]) for digits in DIGITS.values())


def is_missing(cell: object) -> bool:
    """Whether a cell is empty, or stands for a missing number."""
    return cell.strip().lower() in MISSING if isinstance(cell, str) else bool(pd.isna(cell))


def to_numbers(
    columns: Sequence[Column],
    place: Callable[[int, int], str],
    decimal: str | None = None,
    percent: float | None = 1.0,
    missing: Sequence[str | float] = (),
) -> Array:
    """Columns of cells as floats, (rows, columns). `place` names a row and column in messages.

    `percent` is the value of a cell "1%", or None where such a cell is an error.
    """
    rows = len(columns[0])
    values = np.empty((len(columns), rows))
    text = []
    for at, column in enumerate(columns):
        if column.type == pa.string():
            text.append(at)
        else:
            values[at] = column.to_numpy(zero_copy_only=False)
    if text:
        chunks = [chunk for at in text for chunk in getattr(columns[at], "chunks", [columns[at]])]
        words = [str(code).strip() for code in missing]

        def where(cell: int) -> str:
            return place(cell % rows, text[cell // rows])

        parsed = _parse(pa.chunked_array(chunks, pa.string()), where, decimal, percent, words)
        values[text] = parsed.reshape(len(text), rows)
    for code in missing:
        if (number := _number(str(code), ".", 1.0)) is not None:
            # Stata and SAS may store a code in single precision.
            values[(values == number) | (values == float(np.float32(number)))] = np.nan
    return values.T


def _parse(
    cells: Column,
    where: Callable[[int], str],
    decimal: str | None,
    percent: float | None,
    missing: Sequence[str],
) -> Array:
    """Text as floats. Arrow converts plain numbers, and each other spelling is read once."""

    def place(cell: str) -> str:
        return where(pc.index(cells, cell).as_py())

    first = (cell.strip() for cell in cells[:200].to_pylist() if cell)
    mark = decimal or next(filter(None, map(_only_mark, first)), None)
    absent = pa.array([*USUALLY_MISSING, *missing])
    if (values := _plain(cells, mark)) is not None:
        return values
    if (values := _plain(_without(cells, absent), mark)) is not None:
        return values
    cells = _without(pc.utf8_trim(cells, ' \t\xa0"'), absent)
    if (values := _plain(cells, mark)) is not None:
        return values
    mark = mark or _decimal_mark((cell.as_py() for cell in cells.drop_null()), place)
    plain = pc.match_substring_regex(cells, rf"^-?\d*[{mark}]?\d+$").fill_null(True)
    with_points = pc.replace_substring(pc.if_else(plain, cells, None), ",", ".")
    values = with_points.cast(pa.float64()).to_numpy().copy()
    others = cells.filter(pc.invert(plain)).combine_chunks().dictionary_encode()
    spellings = others.dictionary.to_pylist()
    read = [_number(cell, mark, percent) for cell in spellings]
    if None in read:
        cell = spellings[read.index(None)]
        found = f"{place(cell)} has the text {cell!r}, not a number"
        if is_number(cell):
            raise InputError(f"{found} with the decimal mark {mark!r}. {FIX}")
        if not cell.isascii():
            found += f" (if the file has it otherwise, set {option('encoding')})"
        raise InputError(
            f"{found}. If it stands for a missing value, set {option('missing')} to it; to leave "
            f"the series out, set {option('exclude')}."
        )
    values[~np.asarray(plain)] = np.array(read, dtype=np.float64)[np.asarray(others.indices)]
    return values


def _without(cells: Column, words: Column) -> Column:
    return pc.if_else(pc.is_in(cells, words), None, cells)


def _plain(cells: Column, mark: str | None) -> Array | None:
    """The cells as floats, if all are empty or numbers as programs write them."""
    if mark == ",":
        cells = pa.chunked_array(list(map(_swap_marks, cells.chunks)), pa.string())
    try:
        # A failure costs Arrow more than a success, so a spread of cells goes first.
        for chunk in cells.chunks[:: 1 + cells.num_chunks // 20]:
            chunk[:20].cast(pa.float64())
        return cells.cast(pa.float64()).to_numpy()
    except pa.ArrowInvalid:
        return None


def _swap_marks(cells: Column) -> Column:
    """Text with its commas as points, and its points as commas."""
    present, offsets, text = cells.buffers()
    swapped = pa.py_buffer(bytes(text or b"").translate(bytes.maketrans(b",.", b".,")))
    buffers = [present, offsets, swapped]
    return pa.Array.from_buffers(pa.string(), len(cells), buffers, offset=cells.offset)


def _parts(text: str) -> tuple[int, str, bool]:
    """A number's sign, its digits, and whether it has a percent sign."""
    text = unicodedata.normalize("NFKC", text).replace("−", "-").replace("–", "-")
    percent = text.rstrip(" )-").endswith("%")
    text = text.replace("%", "", percent).strip()
    if text.startswith("(") and text.endswith(")"):
        return -1, text[1:-1].strip(), percent
    if text.startswith("-") or text.endswith("-"):
        return -1, (text[1:] if text[0] == "-" else text[:-1]).strip(), percent
    return 1, text.removeprefix("+"), percent


def _number(cell: str, mark: str, percent: float | None) -> float | None:
    """One cell's value: NaN if it is missing, None if it is text."""
    if is_missing(cell):
        return np.nan
    sign, digits, in_percent = _parts(cell)
    scale = percent if in_percent else 1
    if scale is None or not DIGITS[mark].fullmatch(digits):
        return None
    value = float(re.sub(rf"[^\deE+\-{mark}]", "", digits).replace(",", "."))
    return sign * value * scale


def _only_mark(cell: str) -> str | None:
    """The decimal mark of a number that can be read in only one way."""
    marks = [mark for mark, digits in DIGITS.items() if digits.fullmatch(_parts(cell)[1])]
    return marks[0] if len(marks) == 1 else None


def _decimal_mark(cells: Iterable[str], place: Callable[[str], str]) -> str:
    """The mark of the first number that can be read in only one way."""
    doubtful = None
    for cell in cells:
        if mark := _only_mark(cell):
            return mark
        if doubtful is None and "," in cell and is_number(cell):
            doubtful = f"{place(cell)} has {cell!r}"
    if doubtful:
        raise InputError(f"{doubtful}, whose comma could mark decimals or thousands. {FIX}")
    return "."
