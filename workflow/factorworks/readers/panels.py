"""Long tables, which have a row per date and series, and how to make them wide."""

import re
from collections.abc import Sequence
from functools import reduce

import numpy as np
import pandas as pd

from factorworks.arrays import Array
from factorworks.errors import InputError
from factorworks.frames.limits import check_cells, check_size
from factorworks.frames.periods import label
from factorworks.readers.names import clean_name
from factorworks.readers.numbers import is_missing, is_number
from factorworks.readers.tables import Table

KEY_NAME = re.compile(
    r"(.*[ _])?(id|name|code|ticker)|permno|permco|gvkey|cusip|isin|symbol|asset|stock|fund|series"
    r"|security|factor|port(folio)?|decile|quintile|rank(_.*)?|signal(name)?|variable|field",
    re.IGNORECASE,
)


def text_columns(table: Table) -> list[str]:
    """The columns that hold mostly text."""
    return [name for name in table.cells.columns if _is_text(table.cells[name])]


def key_columns(table: Table) -> list[str]:
    """The columns that could tell series apart: those of text, and those named like keys."""
    text = set(text_columns(table))
    return [name for name in table.cells.columns if name in text or KEY_NAME.fullmatch(name)]


def series_names(table: Table, keys: Sequence[str]) -> pd.Index:
    """The name of each row's series: its keys, joined by spaces."""
    parts = []
    for key in keys:
        codes, distinct = table.cells[key].factorize()
        names = np.array([*map(clean_name, distinct), ""], dtype=object)[codes]
        if (names == "").any():
            day = label(table.days[int(np.argmax(names == ""))])
            raise InputError(f"{table.name}: column {key!r} is empty at {day}.")
        parts.append(names)
    return pd.Index(reduce(lambda left, right: left + " " + right, parts))


def widen(values: Array, days: pd.DatetimeIndex, series: pd.Index, name: str) -> pd.DataFrame:
    """A row per day and a column per series, in order of first appearance."""
    rows, index = days.factorize(sort=True)
    columns, names = series.factorize()
    check_size(name, periods=len(index), series=len(names))
    check_cells(name, len(index) * len(names))
    repeated = pd.Index(rows * len(names) + columns).duplicated()
    if repeated.any():
        row = int(repeated.argmax())
        raise InputError(f"{name}: {series[row]!r} has duplicate dates: {label(days[row])}.")
    wide = np.full((len(index), len(names)), np.nan)
    wide[rows, columns] = values
    return pd.DataFrame(wide, index=index, columns=names)


def _is_text(cells: pd.Series) -> bool:
    """Whether most of a column is neither numbers nor missing."""
    if cells.dtype.kind in "fiu":
        return False
    sample = [c for c in cells.iloc[:: max(1, len(cells) // 9)].tolist() if not is_missing(c)]
    return 2 * sum(not is_number(str(cell)) for cell in sample) > len(sample)
