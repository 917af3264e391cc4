"""Opening a command's files. Refusals name the flags that apply to the file at fault."""

import csv
import re
from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import fields, replace
from pathlib import Path

from factorworks.analyses.own_files import OwnFile
from factorworks.cli.built_in import BuiltIn, is_built_in
from factorworks.cli.file_options import factor_options, return_options, shares
from factorworks.errors import InputError, unknown
from factorworks.frames.named import NamedTable
from factorworks.frames.units import Units
from factorworks.names import as_non_traded, distinct, find_factor, with_file
from factorworks.readers.files import column_names
from factorworks.readers.names import clean_name
from factorworks.readers.options import ReturnOptions, chosen, matching
from factorworks.readers.tables import only_table


class FactorFiles:
    """A command's factor files. `columns` are their factors, and `rates` their risk-free rates.

    As in a study, a column that is named like one of the `us_factors` gets its file's name too.
    """

    def __init__(self, options: Namespace) -> None:
        self.options, self.name = options, " and ".join(path.name for path in options.factors)
        self.files: dict[Path, OwnFile | BuiltIn] = {}
        settings = {path: factor_options(options, path) for path in options.factors}
        readings = {path: reading for path, (_, reading) in settings.items()}
        if len(readings) > 1 and any(each.columns or each.exclude for each in readings.values()):
            readings = self._patterns_by_file(readings)
        non_traded = [name for word in options.non_traded for name in _listed(word)]
        for path, reading in readings.items():
            with self._own_flags(path):
                self.files[path] = self._open(path, settings[path][0], reading, non_traded)
        self.names = {path: file.columns for path, file in self.files.items()}
        built_in = [file for file in self.files.values() if isinstance(file, BuiltIn)]
        self.us_factors = distinct(file.columns.factors for file in built_in if file.us_factors)
        self._currency_factors = distinct(f.everything for f in built_in if "RX" in f.everything)
        self._keys: dict[Path, dict[str, str]] = {}  # by file and column: the factor's name here
        self._own: dict[str, list[str]] = {}  # the same by column, without the US factors
        self._name_factors()
        self.columns = distinct(keys.values() for keys in self._keys.values())
        self.rates = distinct(each.rates for each in self.names.values())
        for name in non_traded:
            if as_non_traded(name) not in self.columns:
                own = [p for p, file in self.files.items() if isinstance(file, OwnFile)]
                if not own:
                    raise InputError("--non-traded marks a column of your own files.")
                choices = distinct(self.names[path].factors for path in own)
                raise unknown("non-traded column of your files", name, choices)

    def meant(self, names: Sequence[str]) -> list[str]:
        """Some typed names of factors. The user's own column wins over a built-in US factor."""
        found = []
        for name in map(clean_name, names):
            column = find_factor(name, list(self._own))
            if name in self._currency_factors and name in self.us_factors and "RX" not in names:
                column = None  # as in a study, HML is the carry factor only beside RX
            keys = distinct([self._own[column]]) if column else [name]
            if len(keys) > 1:
                raise InputError(f"{name} could be {' or '.join(keys)}: write the one you mean.")
            found += keys
        return found

    def origin(self, path: Path) -> str:
        """What a file's table is called."""
        file = self.files[path]
        return file.origin if isinstance(file, BuiltIn) else file.name

    def read(self, columns: Sequence[str]) -> list[NamedTable]:
        """Some factors, and the risk-free rates, as a table for each file that has any."""
        tables = []
        for path, file in self.files.items():
            keys = {name: key for name, key in self._keys[path].items() if key in columns}
            if keys or file.rates:
                with self._own_flags(path):
                    table = file.read([*keys, *file.rates])
                tables.append(replace(table, frame=table.frame.rename(columns=keys)))
        return tables

    def _name_factors(self) -> None:
        """A US factor that several built-in sets hold is taken from the first."""
        unread = list(self.us_factors)
        for path, file in self.files.items():
            factors = self.names[path].factors
            if isinstance(file, BuiltIn) and file.us_factors:
                self._keys[path] = {name: name for name in factors if name in unread}
                unread = [name for name in unread if name not in factors]
                continue
            self._keys[path] = {
                name: with_file(name, self.origin(path)) if name in self.us_factors else name
                for name in factors
            }
            for name, key in self._keys[path].items():
                self._own.setdefault(name, []).append(key)

    def _open(
        self, path: Path, units: Units | None, reading: ReturnOptions, non_traded: list[str]
    ) -> OwnFile | BuiltIn:
        if is_built_in(path):
            return BuiltIn(path, reading)
        return OwnFile(
            path, stated_units(units, path), reading, _named_rate(self.options), non_traded
        )

    def _patterns_by_file(self, readings: dict[Path, ReturnOptions]) -> dict[Path, ReturnOptions]:
        """A name or pattern need fit only one file. One that `columns` passes over is left out."""
        names = {}
        for path, reading in readings.items():
            with self._own_flags(path):
                plain = replace(reading, columns=(), exclude=())
                if is_built_in(path):
                    names[path] = BuiltIn(path, plain).everything
                else:
                    names[path] = column_names(only_table(path, plain), plain)
        narrowed = {}
        for path, reading in readings.items():
            chosen(distinct(names.values()), (*reading.columns, *reading.exclude), (), self.name)
            columns, exclude = (
                tuple(pattern for pattern in patterns if matching(pattern, names[path]))
                for patterns in (reading.columns, reading.exclude)
            )
            if columns or not reading.columns:
                narrowed[path] = replace(reading, columns=columns, exclude=exclude)
        return narrowed

    @contextmanager
    def _own_flags(self, path: Path) -> Iterator[None]:
        own = [f.name for f in fields(ReturnOptions) if not shares(self.options, path, f.name)]
        several = hasattr(self.options, "assets") or len(self.options.factors) > 1
        try:
            yield
        except InputError as error:
            flags = "|".join(["no-header", *own]).replace("_", "-") if own else "$^"
            message = re.sub(rf"\(--({flags})\)", r"(--factor-\1)", str(error))
            if several:
                message = message.replace(": units is", ": units (--factor-units) is")
            raise InputError(message) from None


def open_assets(options: Namespace) -> tuple[OwnFile, NamedTable]:
    """The file of test assets, and its returns with any risk-free column."""
    if options.returns is None:
        raise InputError(
            f"Say what {options.assets.name} holds: --returns excess, or --returns total."
        )
    try:
        file = OwnFile(
            options.assets,
            stated_units(options.units, options.assets),
            return_options(options),
            _named_rate(options),
        )
        return file, file.read_assets(options.returns, options.risk_free)
    except InputError as error:
        if hasattr(options, "asset_exclude"):
            raise InputError(str(error).replace("(--exclude)", "(--asset-exclude)")) from None
        raise


def built_in_assets(options: Namespace) -> NamedTable:
    assets = BuiltIn(options.assets, return_options(options))
    if options.returns == "total" or options.risk_free:
        raise InputError(f"{assets.name} is built in, and holds excess returns already.")
    return assets.read(assets.columns.factors)


def stated_units(units: Units | None, path: Path) -> Units:
    if units is None:
        raise InputError(f"Say what {path.name} is in: --units percent, or --units decimal.")
    return units


def _listed(word: str) -> list[str]:
    return list(map(clean_name, next(csv.reader([word]), [])))


def _named_rate(options: Namespace) -> list[str]:
    rate = getattr(options, "risk_free", None)
    return [rate] if rate else []
