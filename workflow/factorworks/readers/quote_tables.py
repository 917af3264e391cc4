"""Collect the mid quotes in one file, wide or long, by currency and leg."""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
import pandas as pd

from factorworks.errors import InputError
from factorworks.frames.limits import check_size
from factorworks.frames.periods import label, refuse_duplicates
from factorworks.readers.currency_names import currencies_in
from factorworks.readers.panels import key_columns, series_names, widen
from factorworks.readers.quote_headers import Header, read_header
from factorworks.readers.tables import Table


class Quote(NamedTuple):
    """One currency's mid spot or forward by day, the way round that its file has it."""

    header: Header
    name: str
    mid: pd.Series


def mid_quotes(
    table: Table, role: str | None, base: str, decimal: str | None
) -> dict[tuple[str, str], Quote]:
    """The quotes by (currency, leg) in a file whose role is "spot", "forward" or None for both."""
    wide = _wide(table, decimal)
    headers = list(filter(None, (read_header(text, base, table.name) for text in wide.columns)))
    marked = {header.currency for header in headers if header.leg == "forward"}
    sides: dict[tuple[str, str], dict[str, Header]] = defaultdict(dict)
    for header in headers:
        unmarked = role == "forward" and header.leg is None and header.currency not in marked
        leg = "forward" if unmarked else header.leg or "spot"
        if role not in (None, leg) or wide[header.text].isna().all():
            continue
        if twin := sides[header.currency, leg].get(header.side):
            raise InputError(
                f"{table.name}: {twin.text!r} and {header.text!r} are both the {header.currency} "
                f"{leg}. Mark forwards with 1M, and sides with bid or ask."
            )
        sides[header.currency, leg][header.side] = header
    if not sides:
        wanted = {"spot": "spot", "forward": "one-month forward", None: "currency"}[role]
        raise InputError(f"{table.name} has no {wanted} quotes.")
    return {key: _mid(wide, found, key[1], table.name) for key, found in sides.items()}


def _wide(table: Table, decimal: str | None) -> pd.DataFrame:
    """Quotes by day, with all that the file says about a series in its column's name."""
    keys = key_columns(table)
    names = [name for name in table.cells.columns if name not in keys]
    if keys and names and not any(currencies_in(name.upper()) for name in names):
        series, values = series_names(table, keys), _quotes(table, names, decimal)
        parts = [widen(values[name].to_numpy(), table.days, series, table.name) for name in names]
        return pd.concat([p.add_suffix(f" {n}") for p, n in zip(parts, names, strict=True)], axis=1)
    # A column of remarks beside the quotes does no harm.
    names = [name for name in table.cells.columns if name in names or currencies_in(name.upper())]
    check_size(table.name, periods=len(table.days), series=len(names))
    refuse_duplicates(table.days, table.name)
    return _quotes(table, names, decimal).sort_index()


def _quotes(table: Table, names: list[str], decimal: str | None) -> pd.DataFrame:
    return pd.DataFrame(table.numbers(names, decimal, percent=None), table.days, names)


def _mid(wide: pd.DataFrame, sides: Mapping[str, Header], leg: str, file: str) -> Quote:
    """The mean of bid and ask where the file has both, or else its mid."""
    if {"bid", "ask"} <= sides.keys():
        headers = [sides["bid"], sides["ask"]]
    elif "mid" in sides:
        headers = [sides["mid"]]
    else:
        [(side, header)] = sides.items()
        raise InputError(f"{file}: {header.text!r} is the {side} alone. Give both sides, or a mid.")
    if len({(header.direction, header.style) for header in headers}) > 1:
        raise InputError(f"{file}: {headers[0].text!r} and {headers[1].text!r} are quoted unalike.")
    for header in headers:
        quotes = wide[header.text]
        wrong = np.isinf(quotes) | ((quotes <= 0) & (leg == "spot"))
        if wrong.any():
            raise InputError(
                f"{file}: {header.text!r} is {quotes[wrong].iloc[0]:g} at "
                f"{label(wrong.idxmax())}, which is no exchange rate. Leave such cells empty."
            )
    mid = wide[[header.text for header in headers]].dropna().mean(axis=1)
    return Quote(headers[0], f"{file}: {headers[0].text!r}", mid)
