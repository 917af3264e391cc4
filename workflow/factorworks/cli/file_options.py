"""The options that say how to read a command's files: those of `readers.options`, as flags."""

import csv
import textwrap
from argparse import SUPPRESS, ArgumentParser, Namespace
from collections.abc import Sequence
from dataclasses import Field, fields
from pathlib import Path
from typing import Any

from factorworks.errors import InputError, require_known
from factorworks.readers.names import clean_name
from factorworks.readers.options import QuoteOptions, ReturnOptions

UNITS = ["percent", "decimal"]
# What the factor files take from the assets' options, unless they have their own.
SHARED = {"units", "sheet", "date_format", "decimal", "encoding", "missing", "skip_checks"}
# What they do not take even where they are the assets' own file.
NEVER_SHARED = {"columns", "exclude", "shift"}
LISTS = "A list is given with commas, or by repeating the option."
FOR_FACTORS = (
    "The factor files share --units, --sheet, --date-format, --decimal, --encoding, --missing and "
    "--skip-checks. For them alone, put factor- before any option here, as in --factor-columns "
    "or --factor-units. For one of several, start the value with its name: liq.txt=decimal."
)


def add_data_options(
    command: ArgumentParser, assets: bool, factors: bool, own_exclude: bool = False
) -> None:
    """A command's files, and how to read them. `own_exclude` leaves --exclude to the command."""
    if assets:
        command.add_argument(
            "assets",
            type=Path,
            help="text, Excel, Parquet, Stata, SAS, a file of French's, or a name like ff-25 "
            "that `factorworks data` lists",
        )
    if factors:
        command.add_argument(
            "factors", type=Path, nargs="+", help="files of factors, or names like factors and FF5"
        )
    group = command.add_argument_group("data")
    group.add_argument("--units", type=str.lower, choices=UNITS, help="required for files")
    if assets:
        group.add_argument(
            "--returns",
            type=str.lower,
            choices=["excess", "total"],
            help="required for a file of assets",
        )
        group.add_argument(
            "--risk-free",
            type=clean_name,
            metavar="COLUMN",
            help="what total returns lose; by default a column like RF in any of the files, else "
            "Ken French's monthly rate",
        )
        group.add_argument(
            "--risk-free-per", type=str.lower, choices=["period", "year"], help="of that rate"
        )
    if factors:
        group.add_argument(
            "--non-traded", action="append", default=[], metavar="FACTOR", help="is not a return"
        )
    group.add_argument("--start", metavar="DATE")
    group.add_argument("--end", metavar="DATE")
    text = f"{LISTS} {FOR_FACTORS}" if factors else LISTS
    reading = command.add_argument_group("reading the files", textwrap.fill(text, 76))
    for field in fields(ReturnOptions):
        renamed = own_exclude and field.name == "exclude"
        _add_flag(reading, field, "asset_" if renamed else "")
        if factors:
            _add_flag(reading, field, "factor_")
    if factors:
        reading.add_argument("--factor-units", action="append", help=SUPPRESS)


def add_inspect_options(command: ArgumentParser) -> None:
    """The files and options of `inspect`, which reads returns or currency quotes."""
    command.add_argument("files", type=Path, nargs="+", metavar="FILE")
    command.add_argument("--units", type=str.lower, choices=UNITS, help="needed to check values")
    reading = command.add_argument_group("reading the files", LISTS)
    for field in fields(ReturnOptions):
        _add_flag(reading, field)
    quotes = command.add_argument_group("currency quotes", "By currency, write HUF=100,CZK=1000.")
    quotes.add_argument("--quotes", action="store_true", help="the files hold currency quotes")
    quotes.add_argument(
        "--forward", type=Path, action="append", metavar="FILE", help="a file of forwards alone"
    )
    shared = {field.name for field in fields(ReturnOptions)}
    for field in fields(QuoteOptions):
        if field.name not in shared:
            _add_flag(quotes, field)


def return_options(given: Namespace) -> ReturnOptions:
    """The options for the assets, or for the file to inspect."""
    values = {field.name: _value(field, _typed(given, field)) for field in fields(ReturnOptions)}
    return ReturnOptions.of(values)


def shared_options(given: Namespace) -> ReturnOptions:
    """The options for a further file of the assets' kind, such as a benchmark's."""
    assets = return_options(given)
    return ReturnOptions.of({name: getattr(assets, name) for name in SHARED - {"units", "sheet"}})


def quote_options(given: Namespace) -> QuoteOptions:
    values = {field.name: _value(field, _typed(given, field)) for field in fields(QuoteOptions)}
    return QuoteOptions.of(values)


def factor_options(given: Namespace, path: Path) -> tuple[Any, ReturnOptions]:
    """The unit, if one was given, and the options of one factor file."""
    values = {}
    for field in fields(ReturnOptions):
        words = _for_file(getattr(given, f"factor_{field.name}"), path, given.factors)
        if not words and shares(given, path, field.name):
            words = _typed(given, field)
        values[field.name] = _value(field, words)
    units = [given.units, *_for_file(given.factor_units, path, given.factors)][-1]
    if units is not None:
        units = units.lower()
        require_known("unit", [units], UNITS)
    return units, ReturnOptions.of(values)


def shares(given: Namespace, path: Path, name: str) -> bool:
    """Whether a factor file takes an option that was given without factor-."""
    if not hasattr(given, "assets") or name in SHARED:
        return True
    return path == given.assets and name not in NEVER_SHARED


def _add_flag(group: Any, field: Field[Any], prefix: str = "") -> None:
    """Every flag collects its words, which `_value` then reads."""
    name = "no_header" if field.name == "header" else field.name
    flag, text = f"--{prefix}{name}".replace("_", "-"), field.metadata["help"].replace("%", "%%")
    settings: dict[str, Any] = {"action": "append", "metavar": field.metadata["value"]}
    if field.name == "header":
        settings, text = {"action": "append_const", "const": "no"}, "the file has no column names"
    help_text = SUPPRESS if prefix == "factor_" else text
    group.add_argument(flag, dest=prefix + field.name, help=help_text, **settings)


def _typed(given: Namespace, field: Field[Any]) -> list[str]:
    renamed = f"asset_{field.name}"
    return getattr(given, renamed if hasattr(given, renamed) else field.name) or []


def _for_file(words: list[str] | None, path: Path, paths: Sequence[Path]) -> list[str]:
    """The values that start with this file's name, or else those that start with no file's."""
    own, general = [], []
    for word in words or []:
        start, _, rest = word.partition("=")
        meant = [each for each in paths if Path(start) in (each, Path(each.name))] if rest else []
        if path in meant:
            own.append(rest)
        elif not meant:
            general.append(word)
    return own or general


def _value(field: Field[Any], words: list[str]) -> Any:
    if not words:
        return None
    if field.name == "header":
        return False
    items = [item.strip() for row in csv.reader(words) for item in row]
    if field.default == ():
        return items
    try:
        if field.name == "shift":
            return int(words[-1])
        if field.name == "points":
            return {code: float(size) for code, size in (item.split("=") for item in items)}
        if field.name.endswith("direction") and "=" in words[-1]:
            return dict(item.split("=") for item in items)
    except ValueError:
        raise InputError(f"{field.name} cannot be {words[-1]!r}. See --help.") from None
    return words[-1]
