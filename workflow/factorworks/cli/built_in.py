"""Built-in data where a command takes a file."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from factorworks.errors import InputError, located
from factorworks.frames.named import NamedTable
from factorworks.frames.rates import rate_columns
from factorworks.names import FileColumns
from factorworks.readers.options import ReturnOptions, chosen


def is_built_in(path: Path) -> bool:
    """Whether an argument is a name like ff-25 or french:NAME. A file of that name wins."""
    plain = path.name == str(path) and not path.suffix
    return (plain or str(path).lower().startswith("french:")) and not path.is_file()


class BuiltIn:
    """Has what commands need of an `OwnFile`. Of the built-in factors, only those used are read."""

    def __init__(self, path: Path, options: ReturnOptions) -> None:
        from factorworks.runtime.datasets import FACTORS, US_DATA, BuiltInData

        self.name, self._data = str(path), BuiltInData()
        if options.shift:
            raise InputError(f"{self.name} is built in, and its dates cannot be shifted.")
        with located(f"{self.name} is not a file"):
            self._table = None if self.name == FACTORS else self._data.table(self.name)
        self.origin = self._table.origin if self._table else US_DATA
        self.us_factors = self.origin == US_DATA
        frame = self._table.frame if self._table else None
        self.everything = list(self._data.config.factors if frame is None else frame.columns)
        self.rates = [] if frame is None else rate_columns(frame)
        kept = chosen(self.everything, options.columns, options.exclude, self.name)
        factors = [name for name in kept if name not in self.rates]
        self.columns = FileColumns(self.everything, factors, self.rates)

    def read(self, columns: Sequence[str]) -> NamedTable:
        table = self._table or self._data.factors(columns)
        return replace(table, frame=table.frame[list(columns)], caveats=self._data.notes)
