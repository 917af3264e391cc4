"""Read numbers as spreadsheets write them. One decimal mark holds for a whole table."""

import re
import unicodedata
from collections.abc import Callable, Iterable

import numpy as np
import pandas as pd
import pyarrow as pa
from numpy.typing import NDArray

from factorworks.arrays import Array
from factorworks.errors import InputError
from factorworks.frames.dated import MISSING

# A number's sign and percent sign are taken off first. The rest, by decimal mark:
DIGITS = {
    mark: re.compile(
        rf"(?:(?:[1-9]\d{{0,2}}(?:[{other} '’]\d{{3}})+|\d+)(?:[{mark}]\d*)?|[{mark}]\d+)"
        r"(?:[eE][-+]?\d+)?"
    )
    for mark, other in (".,", ",.")
}
FIX = "Set decimal (--decimal) to '.' or ','."


def is_number(cell: object) -> bool:
    """Whether a cell is a number under either decimal mark."""
    if not isinstance(cell, str):
        return isinstance(cell, int | float)
    return any(digits.fullmatch(_parts(cell)[1]) for digits in DIGITS.values())


def is_missing(cell: object) -> bool:
    """Whether a cell is empty, or stands for a missing number."""
    return cell.lower() in MISSING if isinstance(cell, str) else bool(pd.isna(cell))


def to_numbers(
    cells: NDArray[np.object_],
    place: Callable[[int, int], str],
    decimal: str | None = None,
    percent: float | None = 1.0,
) -> Array:
    """A block of cells as floats. `place` names a row and column in messages.

    `percent` is the value of a cell "1%", or None where such a cell is an error.
    """
    if decimal not in (None, *DIGITS):
        raise InputError(f"decimal must be '.' or ',', not {decimal!r}.")
    flat = cells.ravel()
    if decimal != ",":
        try:
            plain = pa.array(flat, mask=flat == "", from_pandas=True).cast(pa.float64())
            return np.array(plain).reshape(cells.shape)
        except (pa.ArrowException, ValueError, TypeError, OverflowError):
            pass  # some cell needs a closer look
    codes, distinct = pd.factorize(flat, use_na_sentinel=False)

    def where(code: int) -> str:
        return place(*divmod(int(np.argmax(codes == code)), cells.shape[1]))

    mark = decimal or _decimal_mark(distinct, where)
    values = [_number(cell, mark, percent) for cell in distinct]
    if None in values:
        code = values.index(None)
        hint = f" with the decimal mark {mark!r}" if is_number(distinct[code]) else ""
        raise InputError(f"{where(code)} has the text {distinct[code]!r}, not a number{hint}.")
    return np.array(values, dtype=np.float64)[codes].reshape(cells.shape)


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


def _number(cell: object, mark: str, percent: float | None) -> float | None:
    """One cell's value: NaN if it is missing, None if it is text."""
    if is_missing(cell):
        return np.nan
    if not isinstance(cell, str):
        return float(cell) if isinstance(cell, int | float) else _number(str(cell), ".", percent)
    sign, digits, in_percent = _parts(cell)
    scale = percent if in_percent else 1
    if scale is None or not DIGITS[mark].fullmatch(digits):
        return None
    value = float(re.sub(rf"[^\deE+\-{mark}]", "", digits).replace(",", "."))
    return sign * value * scale


def _decimal_mark(cells: Iterable[object], where: Callable[[int], str]) -> str:
    """The mark of the first number that can be read in only one way."""
    doubtful = None
    for code, cell in enumerate(cells):
        if isinstance(cell, str):
            marks = [mark for mark, digits in DIGITS.items() if digits.fullmatch(_parts(cell)[1])]
            if len(marks) == 1:
                return marks[0]
            if marks and "," in cell and doubtful is None:
                doubtful = f"{where(code)} has {cell!r}"
    if doubtful:
        raise InputError(f"{doubtful}, whose comma could mark decimals or thousands. {FIX}")
    return "."
