"""Long tables, which have a row per date and series, and how to make them wide."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa

from factorworks.arrays import Array, Indices
from factorworks.errors import InputError
from factorworks.frames.checks import option
from factorworks.frames.limits import check_cells, check_size
from factorworks.frames.periods import label
from factorworks.readers.grids import Column
from factorworks.readers.names import clean_name
from factorworks.readers.numbers import is_missing, is_number
from factorworks.readers.tables import Table, as_series

KEY_NAME = re.compile(
    r"(.*[ _])?(id|name|code|ticker)|permno|permco|gvkey|cusip|isin|symbol|asset|stock|fund|series"
    r"|security|factor|port(folio)?|decile|quintile|rank(_.*)?|signal(name)?|variable|field",
    re.IGNORECASE,
)


class Keys(NamedTuple):
    """The series of a long table, in order of first appearance, and which one each row is of."""

    names: list[str]
    of_row: Indices


def is_text(cells: Column) -> bool:
    """Whether most of a column is neither numbers nor missing."""
    if cells.type != pa.string() or re.fullmatch(r" *-?\d*\.\d+", cells[0].as_py() or ""):
        return False
    cells = cells.drop_null()
    sample = [cells[at].as_py() for at in range(0, len(cells), max(1, len(cells) // 9))]
    sample = [cell.strip(' "') for cell in sample if not is_missing(cell)]
    return 2 * sum(not is_number(cell) for cell in sample) > len(sample)


def key_columns(table: Table) -> list[str]:
    """The columns that could tell series apart: those of text, and those named like keys."""
    return [
        name for name, cells in table.cells.items() if KEY_NAME.fullmatch(name) or is_text(cells)
    ]


def series_keys(table: Table, columns: Sequence[str]) -> Keys:
    """The series that some columns name together, with their cells joined by spaces."""
    names, of_row = [""], np.zeros(len(table.days), dtype=np.intp)
    for column in columns:
        codes, distinct = as_series(table.cells[column]).factorize()
        words = [clean_name(cell).strip('"') for cell in distinct]
        empty = np.array([*(not word for word in words), True])[codes]
        if empty.any():
            day = label(table.days[int(empty.argmax())])
            raise InputError(f"{table.name}: column {column!r} is empty at {day}.")
        of_row, pairs = pd.factorize(of_row * len(words) + codes)
        names = [f"{names[n // len(words)]} {words[n % len(words)]}".strip() for n in pairs]
    # Cells that differ only by white space name one series.
    same, unique = pd.Index(names).factorize()
    return Keys(list(map(str, unique)), same[of_row])


def once_per_date(dates: Indices, keys: Keys) -> bool:
    """Whether no series has two rows for one date. `dates` numbers the dates from 0."""
    cells = dates * len(keys.names) + keys.of_row
    if cells.max() > 20 * len(cells):
        return pd.Index(cells).is_unique
    return bool(np.bincount(cells).max() == 1)


def widen(values: Array, days: pd.DatetimeIndex, keys: Keys, name: str) -> pd.DataFrame:
    """A row per day and a column per series."""
    rows, index = days.factorize(sort=True)
    check_size(name, periods=len(index), series=len(keys.names))
    check_cells(name, len(index) * len(keys.names))
    if not once_per_date(rows, keys):
        row = int(pd.Index(rows * len(keys.names) + keys.of_row).duplicated().argmax())
        raise InputError(
            f"{name}: {keys.names[keys.of_row[row]]!r} has duplicate dates: {label(days[row])}. "
            f"If other columns tell the series apart, name them with {option('id_column')}."
        )
    wide = np.full((len(index), len(keys.names)), np.nan)
    wide[rows, keys.of_row] = values
    return pd.DataFrame(wide, index=index, columns=keys.names, copy=False)
