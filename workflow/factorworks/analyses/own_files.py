"""A user's files of test assets and factors, read in one way for commands and studies."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import pandas as pd

from factorworks.errors import InputError, located, require_known
from factorworks.frames.named import NamedTable, side_by_side
from factorworks.frames.rates import rate_columns, total_markets
from factorworks.frames.units import Units
from factorworks.names import (
    FileColumns,
    as_non_traded,
    distinct,
    has_rate_name,
    is_market_name,
    is_traded,
)
from factorworks.readers.files import column_names, contents, returns_in
from factorworks.readers.names import clean_name
from factorworks.readers.options import ReturnOptions
from factorworks.readers.tables import only_table
from factorworks.sources.french import is_french


class OwnFile:
    """A file of returns, opened once. Its values are checked only for the columns asked for.

    `risk_free` names columns that are risk-free rates, whatever they look like, and `non_traded`
    those that are not returns. These are marked in their names, and not checked as returns.
    """

    def __init__(
        self,
        path: Path,
        units: Units,
        options: ReturnOptions,
        risk_free: Sequence[str] = (),
        non_traded: Sequence[str] = (),
    ) -> None:
        self.name, self.units, self.options = path.name, units, options
        self.table = only_table(path, options)
        self.everything = column_names(self.table, replace(options, columns=()))
        self.chosen = column_names(self.table, options) if options.columns else self.everything
        named = [name for name in map(clean_name, risk_free) if name in self.everything]
        self.marked = {name: as_non_traded(name) for name in map(clean_name, non_traded)}
        traded = [name for name in self.everything if name not in self.marked]
        like_rates = self._unchecked(list(filter(has_rate_name, traded)))
        like_rates.attrs["skip_checks"] = options.skip_checks
        self.rates = distinct([named, rate_columns(like_rates)])

    @property
    def columns(self) -> FileColumns:
        markets = list(filter(is_market_name, self.chosen))
        totals = total_markets(self._unchecked(markets)) if len(markets) > 1 else []
        factors = [name for name in self.chosen if name not in self.rates + totals]
        return FileColumns(self.everything, [self.marked.get(f, f) for f in factors], self.rates)

    def read(self, columns: Sequence[str]) -> NamedTable:
        """Some of the series, in percent."""
        in_file = {marked: name for name, marked in self.marked.items()}
        columns = [in_file.get(name, name) for name in columns]
        options = replace(self.options, columns=tuple(columns), exclude=())
        any_size = [
            name
            for name in columns
            if name in self.rates or not is_traded(self.marked.get(name, name))
        ]
        frame = returns_in(self.table, self.units, options, any_size)
        return NamedTable(frame.rename(columns=self.marked) if self.marked else frame, self.name)

    def read_assets(self, returns: str, risk_free: str | None = None) -> NamedTable:
        """Test assets whose `returns` are "excess" or "total", with any risk-free column."""
        if returns == "excess" and risk_free:
            raise InputError(f"{self.name}: excess returns need no risk-free rate. Are they total?")
        if is_french(self.table.notes):
            factors = "Mkt-RF" in self.everything or len(self.everything) == 1
            actual = "excess" if factors else "total"
            if returns != actual and "total" not in self.options.skip_checks:
                raise InputError(
                    f"{self.name} is French's, and holds {actual} returns, not {returns}. If you "
                    "changed its numbers, set skip_checks (--skip-checks) to total."
                )
        # The rate to subtract need not be among the chosen columns, nor one to check against.
        rates = [name for name in self.rates if has_rate_name(name, or_bills=False)]
        if returns == "total" and (not risk_free or clean_name(risk_free) in self.rates):
            rates += self.rates[:1]
        return self.read([*self.chosen, *rates])

    def _unchecked(self, columns: list[str]) -> pd.DataFrame:
        if not columns:
            return pd.DataFrame()
        options = replace(self.options, columns=tuple(columns), exclude=())
        return contents(self.table, options, self.units).frame


def own_columns(path: Path, entry: Mapping[str, Any]) -> FileColumns:
    """The names in a file that a study declares, with the options of its entry."""
    return _open(path, entry).columns


def read_own_source(paths: Mapping[str, Path], entry: Mapping[str, Any]) -> NamedTable:
    """A study's file of factors or of test assets, or its files of currency quotes."""
    if "spot" in paths:
        from factorworks.readers.quotes import read_quotes

        spots, forwards = (
            [path for part, path in paths.items() if part.startswith(leg)]
            for leg in ("spot", "forward")
        )
        quotes = side_by_side(*read_quotes(spots, forwards or None, **entry))
        return NamedTable(quotes, " and ".join(path.name for path in paths.values()))
    file = _open(paths["file"], entry)
    if "returns" in entry:
        return file.read_assets(entry["returns"], entry.get("risk_free"))
    return file.read([*entry.get("used", file.chosen), *file.rates])


def _open(path: Path, entry: Mapping[str, Any]) -> OwnFile:
    """Beside the reading options, an entry has what the study knows of the file's columns."""
    known = ("units", "returns", "risk_free", "risk_free_per", "used", "rates", "non_traded")
    options = ReturnOptions.of({key: entry[key] for key in entry if key not in known})
    rates = [entry["risk_free"]] if "risk_free" in entry else entry.get("rates", [])
    marked = entry.get("non_traded", [])
    file = OwnFile(
        path, entry["units"], options, rates, [marked] if isinstance(marked, str) else marked
    )
    with located(file.name):
        require_known("non-traded column", file.marked, file.everything)
    return file
