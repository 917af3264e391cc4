"""Rows of cells, as a sheet or a text file holds them, and their dated rows as columns."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, Protocol

import numpy as np
import pyarrow as pa

from factorworks.arrays import Indices
from factorworks.readers.names import as_text

# A cell is stripped text or, in a spreadsheet, a number.
Row = tuple[Any, ...]
# Rows that are not empty, each with its number in the file.
Numbered = list[tuple[int, Row]]
IsDate = Callable[[object], bool]
# An Arrow array of text or floats, null where a cell is empty.
Column = Any


class Shape(NamedTuple):
    """Where a table's rows start, how wide they are, and how to tell one by its date."""

    first: int
    width: int
    named: int  # a row with fewer cells than this has lost some
    date_at: int
    is_date: IsDate

    def dated(self, row: Row) -> bool:
        return self.is_date(cell_at(row, self.date_at))

    def fits(self, row: Row) -> bool:
        """Whether no cell can have slipped sideways."""
        return not 1 < len(row) < self.named and not any(row[self.width :])

    def padded(self, row: Row) -> Row:
        return row if len(row) == self.width else (row + ("",) * self.width)[: self.width]


class Rows(NamedTuple):
    """The rows that have a date and fit the header, as columns; and all the others."""

    numbers: Indices
    columns: list[Column]
    others: Numbered


class Grid(Protocol):
    def head(self, count: int | None) -> Numbered:
        """The first rows that are not empty; all of them for None."""

    def rows(self, shape: Shape) -> Rows:
        """The rows from the table's first to the end of the grid."""


class CellGrid:
    """A grid whose cells are already apart, as a spreadsheet's are."""

    def __init__(self, lines: Numbered) -> None:
        self.lines = [(number, row) for number, row in lines if filled(row)]

    def head(self, count: int | None) -> Numbered:
        return self.lines[:count]

    def rows(self, shape: Shape) -> Rows:
        numbers, regular, others = [], [], []
        for number, row in self.lines:
            if number < shape.first:
                continue
            if shape.dated(row) and shape.fits(row):
                numbers.append(number)
                regular.append(shape.padded(row))
            else:
                others.append((number, row))
        columns = [as_column(cells) for cells in zip(*regular, strict=True)]
        empty = [pa.array([], pa.string())] * shape.width
        return Rows(np.array(numbers, dtype=np.intp), columns or empty, others)


def filled(row: Row) -> int:
    """How many cells are not empty."""
    return len(row) - row.count("")


def cell_at(row: Row, at: int) -> object:
    return row[at] if at < len(row) else ""


def as_column(cells: Sequence[object]) -> Column:
    """Cells as floats if all are numbers, and otherwise as text."""
    present = [None if cell == "" else cell for cell in cells]
    if not any(isinstance(cell, str) for cell in present):
        return pa.array([None if cell is None else float(cell) for cell in present], pa.float64())  # type: ignore[arg-type]
    return pa.array([None if cell is None else _text(cell) for cell in present], pa.string())


def _text(cell: object) -> str:
    """A cell as text. A fraction becomes 15e-1, which reads alike under either decimal mark."""
    if not isinstance(cell, float) or cell % 1 == 0 or not np.isfinite(cell):
        return as_text(cell)
    digits, exponent = f"{cell:.16e}".split("e")
    return f"{digits.replace('.', '')}e{int(exponent) - 16}"
