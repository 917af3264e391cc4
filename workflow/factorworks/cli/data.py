"""Reading a one-off command's files: excess returns and factors in percent, on one sample."""

import csv
import sys
from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial

import pandas as pd

from factorworks.errors import InputError, unknown
from factorworks.frames.align import align, span, trim_note
from factorworks.portfolios.equities import excess
from factorworks.portfolios.own import read_assets
from factorworks.readers.files import column_names, returns_in
from factorworks.readers.names import clean_name
from factorworks.readers.tables import Table, read_table
from factorworks.risk_free import RISK_FREE, is_rate

# French's names for two of the built-in factors.
ALIASES = {"MKT": "Mkt-RF", "UMD": "Mom"}


def say(text: str) -> None:
    """Remarks go to standard error, so that standard output is the table alone."""
    print(text, file=sys.stderr)


def factor_file(options: Namespace) -> Table:
    sheet = getattr(options, "factor_sheet", None) or options.sheet
    return read_table(options.factors, sheet, options.date_format)


def parse_models(options: Namespace, columns: Sequence[str]) -> dict[str, list[str]]:
    """The --model options, in the names of the file's columns."""
    rate = getattr(options, "risk_free", None)
    if not options.model:
        return {"all factors": [name for name in columns if name != rate and not is_rate(name)]}
    models = {}
    for text in options.model:
        split = text.find("=", 1)
        name, listed = (
            (text, _published(text))
            if split < 0
            else (text[:split].strip(), next(csv.reader([text[split + 1 :]]), []))
        )
        if name in models:
            raise InputError(f"Two models are called {name!r}.")
        models[name] = [column(options, factor, columns) for factor in listed]
    return models


def column(options: Namespace, name: str, columns: Sequence[str]) -> str:
    name = clean_name(name)
    found = next((each for each in (name, ALIASES.get(name)) if each in columns), None)
    if found is None:
        raise InputError(f"{options.factors.name}: {unknown('factor', name, columns)}")
    return found


def _published(name: str) -> list[str]:
    from factorworks.plan.settings import defaults

    published = defaults()["models"]
    if name not in published:
        raise InputError(
            f"{unknown('published model', name, published)} Write your own as NAME=A,B,C."
        )
    return published[name]


def read_factors(options: Namespace, file: Table, names: Sequence[str]) -> pd.DataFrame:
    units = getattr(options, "factor_units", None) or options.units
    return returns_in(file, units, options.decimal, names)


def read_excess(options: Namespace, factors: Table | None = None) -> pd.DataFrame:
    """The risk-free rate is sought among the assets' columns, then in the factor file."""
    table = read_table(options.assets, options.sheet, options.date_format)
    read = partial(read_assets, table, options.units, options.returns, decimal=options.decimal)
    if options.returns == "excess":
        return read(options.risk_free)
    own, columns = column_names(table), column_names(factors) if factors else []
    rate = options.risk_free or next(filter(is_rate, [*own, *columns]), None)
    if rate in own:
        say(f"Subtracting the column {rate} of {table.name}.")
        return read(rate)
    total = read()
    if factors and rate in columns:
        say(f"Subtracting the column {rate} of {options.factors.name}.")
        return excess(total, read_factors(options, factors, [str(rate)])[rate], table.name)
    if rate:
        raise unknown("risk-free column", rate, [*own, *columns])
    result = excess(total, _bill_rate(), table.name)
    say("Subtracting the US one-month bill rate, from Ken French's library.")
    return result


def _bill_rate() -> pd.Series:
    from factorworks.plan.settings import defaults
    from factorworks.sources.cache import download
    from factorworks.sources.fetch import Fetcher
    from factorworks.sources.french import read_french
    from factorworks.sources.locate import Locator, mirrors
    from factorworks.sources.registry import declared

    source, locator = (
        declared("french-3", defaults()["sources"]["french-3"]),
        Locator(mirrors=mirrors()),
    )
    failure = download(source, locator, Fetcher())
    path = locator.find(source, source.parts[0])
    if path is None:
        raise InputError(
            "Total returns need a risk-free rate: add a column RF, or name one with --risk-free. "
            f"Ken French's could not be had ({failure})."
        )
    return read_french(path)[RISK_FREE]


@contextmanager
def common(options: Namespace, *tables: pd.DataFrame) -> Iterator[list[pd.DataFrame]]:
    """The command's assets and factors on their common sample. Errors inside name the files."""
    names = [getattr(options, key).name for key in ("assets", "factors") if hasattr(options, key)]
    names = names if len(set(names)) == len(names) else [f"{names[0]} (assets)", names[1]]
    frames = dict(zip(names, tables, strict=True))
    aligned = align(frames, options.start, options.end)
    if note := trim_note(frames, aligned):
        say(note)
    try:
        yield aligned
    except InputError as error:
        raise InputError(f"{' and '.join(names)} ({span(aligned[0].index)}): {error}") from None
