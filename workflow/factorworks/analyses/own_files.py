"""A user's files of test assets and factors, read in one way for commands and studies."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from factorworks.errors import InputError, located, require_known
from factorworks.frames.named import NamedTable, side_by_side
from factorworks.frames.units import Units
from factorworks.names import find_rate
from factorworks.readers.files import column_names, returns_in
from factorworks.readers.names import clean_name
from factorworks.readers.options import ReturnOptions
from factorworks.readers.tables import read_table


class OwnFile:
    """A file of returns, opened once. Its values are checked only for the columns asked for."""

    def __init__(
        self,
        path: Path,
        units: Units,
        sheet: str | None = None,
        date_format: str | None = None,
        decimal: str | None = None,
    ) -> None:
        self.name, self.units, self.decimal = path.name, units, decimal
        self.table = read_table(path, sheet, date_format)
        self.columns = column_names(self.table)

    def read(self, columns: Sequence[str] | None = None) -> NamedTable:
        """Returns in percent."""
        if columns is not None:
            columns = list(map(clean_name, columns))
            with located(self.name):
                require_known("column", columns, self.columns)
        options = ReturnOptions.of({"decimal": self.decimal, "columns": columns})
        return NamedTable(returns_in(self.table, self.units, options), self.name)

    def read_assets(
        self, returns: str, risk_free: str | None = None, columns: Sequence[str] | None = None
    ) -> NamedTable:
        """Test assets whose `returns` are "excess" or "total", with any risk-free column."""
        if returns == "excess" and risk_free:
            raise InputError(f"{self.name}: excess returns need no risk-free rate. Are they total?")
        if columns is not None:
            named = clean_name(risk_free) if risk_free else None
            if named is None or named in self.columns:
                rate = find_rate(named, {self.name: self.columns})
                columns = [*columns, rate.name] if rate else columns
        table = self.read(columns)
        if table.frame.attrs.get("french"):
            factors = "Mkt-RF" in self.columns or len(self.columns) == 1
            actual = "excess" if factors else "total"
            if returns != actual:
                raise InputError(
                    f"{self.name} is French's, and holds {actual} returns, not {returns}."
                )
        return table


def own_columns(path: Path, options: Mapping[str, Any]) -> list[str]:
    """The names in a file that a study declares, with the options of its entry."""
    return column_names(read_table(path, options.get("sheet"), options.get("date_format")))


def read_own_source(paths: Mapping[str, Path], options: Mapping[str, Any]) -> NamedTable:
    """A study's file of factors or of test assets, or its files of currency quotes."""
    if "spot" in paths:
        from factorworks.readers.quotes import read_quotes

        quotes = read_quotes(paths["spot"], paths.get("forward"), **options)
        return NamedTable(side_by_side(*quotes), " and ".join(p.name for p in paths.values()))
    reading = dict(options)
    columns, returns, rate = (reading.pop(key, None) for key in ("columns", "returns", "risk_free"))
    file = OwnFile(paths["file"], **reading)
    return file.read_assets(returns, rate, columns) if returns else file.read(columns)
