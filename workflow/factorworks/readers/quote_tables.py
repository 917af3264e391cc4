"""Collect the quotes in files and sheets, wide or long, by currency, leg and side."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

import numpy as np
import pandas as pd

from factorworks.errors import InputError
from factorworks.frames.limits import check_size
from factorworks.frames.periods import label, refuse_duplicates
from factorworks.readers.currency_names import currencies_in
from factorworks.readers.options import QuoteOptions, matching
from factorworks.readers.panels import key_columns, series_keys, widen
from factorworks.readers.quote_headers import Header, leg_in, read_header, side_in
from factorworks.readers.tables import Table


class Series(NamedTuple):
    """One column of quotes by day, without its empty days. `name` is what messages call it."""

    header: Header
    name: str
    values: pd.Series


class Quote(NamedTuple):
    """One currency's spot or forward by day, the way round that its file has it."""

    header: Header
    name: str
    sides: pd.DataFrame  # mid, bid and ask


class Collected(NamedTuple):
    """The series of each currency and leg, and what is wrong with the headers that name none."""

    series: dict[str, dict[str, list[Series]]]
    troubles: dict[str, str]


def collect(tables: Iterable[tuple[Table, str | None]], options: QuoteOptions) -> Collected:
    """The quotes in some tables, each with its role: "spot", "forward" or None for either."""
    found = Collected(defaultdict(lambda: defaultdict(list)), {})
    unused = set(options.exclude)
    for table, role in tables:
        long = _widened(table, options)
        headers = []
        for text in _quote_columns(table) if long is None else long.columns:
            header, trouble = None, None
            try:
                header = read_header(text, options.base, table.name)
            except InputError as error:
                trouble = str(error)
            codes = [header.currency] if header else currencies_in(text.upper())
            if excluded := {each for each in options.exclude if _excludes(each, text, codes)}:
                unused -= excluded
            elif header:
                headers.append(header)
            elif trouble:
                found.troubles[text] = trouble
        headers = _placed(headers, table, role)
        wide = long if long is not None else _read_wide(table, headers, options)
        for header in headers:
            if len(values := wide[header.text].dropna()):
                series = Series(header, f"{table.name}: {header.text!r}", values)
                found.series[header.currency][str(header.leg)].append(series)
    if unused:
        raise InputError(f"exclude names {min(unused)!r}, which is no currency or column here.")
    return found


def as_quote(columns: list[Series]) -> Quote:
    """The series of one currency and leg as one quote.

    The mid is the mean of bid and ask on the days that have both, and else the file's own.
    """
    first = columns[0]
    sides: dict[str, Series] = {}
    for series in columns:
        _refuse_impossible(series)
        header = series.header
        if (header.direction, header.style) != (first.header.direction, first.header.style):
            raise InputError(f"{first.name} and {header.text!r} are quoted unalike.")
        sides[header.side] = (
            _spliced(sides[header.side], series) if header.side in sides else series
        )
    if len(sides) == 1 and "mid" not in sides:
        raise InputError(
            f"{first.name} is the {first.header.side} alone. Give both sides, or a mid."
        )
    table = pd.DataFrame({side: series.values for side, series in sides.items()})
    table = table.reindex(columns=["mid", "bid", "ask"]).sort_index()
    table["mid"] = ((table["bid"] + table["ask"]) / 2).fillna(table["mid"])
    if table["mid"].isna().all():
        raise InputError(f"{first.name} has no day with both a bid and an ask.")
    return Quote(first.header, first.name, table.dropna(subset="mid"))


def _excludes(pattern: str, text: str, codes: list[str]) -> bool:
    return bool(matching(pattern, [text])) or str(pattern).upper() in codes


def _placed(headers: list[Header], table: Table, role: str | None) -> list[Header]:
    """The headers of a table's role. Where one is silent, its sheet or file says leg and side."""
    marked = {header.currency for header in headers if header.leg == "forward"}
    holds = role or leg_in(table.sheet)
    sided = any(header.side != "mid" for header in headers)
    placed = []
    for header in headers:
        unmarked = holds == "forward" and header.currency not in marked
        leg = header.leg or ("forward" if unmarked else "spot")
        side = header.side if sided else _side_of(table)
        if role in (None, leg):
            placed.append(header._replace(leg=leg, side=side))
    return placed


def _side_of(table: Table) -> str:
    """The side that a sheet or file is named after, unless it is named after both."""
    sides = set(map(side_in, re.findall("[A-Za-z]+", table.sheet or table.name))) - {"mid"}
    return sides.pop() if len(sides) == 1 else "mid"


def _spliced(old: Series, new: Series) -> Series:
    """Two pieces of one series, such as two downloads. They must agree on any shared day."""
    shared = old.values.index.intersection(new.values.index)
    if not np.allclose(old.values[shared], new.values[shared], rtol=1e-9, atol=0):
        raise InputError(
            f"{old.name} and {new.name} are both the {new.header.currency} {new.header.leg}. Mark "
            "forwards with 1M and sides with bid or ask, or set spot_sheet and forward_sheet."
        )
    return old._replace(values=old.values.combine_first(new.values))


def _refuse_impossible(series: Series) -> None:
    quotes = series.values
    wrong = np.isinf(quotes) | ((quotes <= 0) & (series.header.leg == "spot"))
    if wrong.any():
        raise InputError(
            f"{series.name} is {quotes[wrong].iloc[0]:g} at {label(wrong.idxmax())}, which is no "
            "exchange rate. If it stands for a missing quote, set missing to it."
        )


def _widened(table: Table, options: QuoteOptions) -> pd.DataFrame | None:
    """A long table by day, with all that it says about a series in the column's name."""
    ids = [table.named(name) for name in options.id_column] or key_columns(table)
    names = [name for name in table.cells if name not in ids]
    if options.value_column is not None:
        names = [table.named(options.value_column)]
    if not ids or not names or (not options.id_column and _name_currencies(names)):
        return None
    keys, values = series_keys(table, ids), table.numbers(names, options, percent=None)
    parts = [
        widen(values[:, at], table.days, keys, table.name).add_suffix(f" {name}")
        for at, name in enumerate(names)
    ]
    return pd.concat(parts, axis=1)


def _name_currencies(names: Iterable[str]) -> bool:
    return any(currencies_in(name.upper()) for name in names)


def _quote_columns(table: Table) -> list[str]:
    """The columns of a wide table, less any of remarks."""
    remarks = set(key_columns(table))
    return [name for name in table.cells if name not in remarks or _name_currencies([name])]


def _read_wide(
    table: Table, headers: list[Header], options: QuoteOptions
) -> Mapping[str, pd.Series] | pd.DataFrame:
    names = [header.text for header in headers]
    if not names:
        return {}
    check_size(table.name, periods=len(table.days), series=len(names))
    refuse_duplicates(table.days, table.name)
    return pd.DataFrame(table.numbers(names, options, percent=None), table.days, names)
