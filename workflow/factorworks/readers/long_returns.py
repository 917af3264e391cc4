"""Returns in a long table: which columns name the series, and which holds the returns."""

import re
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from factorworks.errors import InputError
from factorworks.frames.checks import option
from factorworks.readers.options import TableOptions
from factorworks.readers.panels import (
    KEY_NAME,
    Keys,
    is_text,
    key_columns,
    once_per_date,
    series_keys,
    widen,
)
from factorworks.readers.tables import Table

# What the column of returns may be called. The first pattern that fits any column decides.
RETURN_NAMES = [
    re.compile(r"(mth|dly|ex|x)?ret(urns?)?|rx?", re.IGNORECASE),
    re.compile(r".*ret(urns?)?([^a-z].*)?", re.IGNORECASE),
    re.compile(r"values?", re.IGNORECASE),
]
# CRSP's reasons for a missing return, as SAS writes them.
CRSP_LETTERS = tuple(f"{dot}{letter}" for letter in "ABCDEPST" for dot in ("", "."))


class Long(NamedTuple):
    """The layout of a long table."""

    id_columns: list[str]
    value_column: str
    keys: Keys


def long_layout(table: Table, options: TableOptions) -> Long | None:
    """The layout of a long table; None for a wide one."""
    ids = [table.named(name) for name in options.id_column]
    value = None if options.value_column is None else table.named(options.value_column)
    candidates = ids or [name for name in _likely_ids(table, value is not None) if name != value]
    others = [name for name in table.cells if name not in candidates]
    if not candidates or not others:
        if value is not None or ids or _dates_repeat(table):
            raise InputError(
                f"{table.name} has several rows per date. Name the column that tells its series "
                f"apart with {option('id_column')}, and that of the returns with "
                f"{option('value_column')}. The columns are {_listed(list(table.cells))}."
            )
        return None
    ids, keys = (ids, series_keys(table, ids)) if ids else _fewest_ids(table, candidates)
    return Long(ids, value or _return_column(others, table.name), keys)


def read_long(
    table: Table, long: Long, names: list[str], options: TableOptions, percent: float
) -> pd.DataFrame:
    """Some of a long table's series, with a row per day."""
    days, keys = table.days, long.keys
    rows, distinct = days.factorize()
    months, starts = pd.DatetimeIndex(distinct).to_period("M").to_timestamp().factorize()
    # Monthly series may each be stamped with their own last trading day.
    if once_per_date(months[rows], keys):
        days = starts[months[rows]]
    if names != keys.names:
        of_row = pd.Index(names).get_indexer(pd.Index(keys.names))[keys.of_row]
        kept = np.flatnonzero(of_row >= 0)
        cells = {long.value_column: table.cells[long.value_column].take(kept)}
        table = replace(table, labels=table.labels[kept], cells=cells)
        days, keys = days[kept], Keys(names, of_row[kept])
    values = table.numbers([long.value_column], options, percent)[:, 0]
    return widen(values, days, keys, table.name)


def is_crsp(table: Table) -> bool:
    """Whether a table is an extract of CRSP's stock files."""
    return any(name.lower() in ("permno", "permco") for name in table.cells)


def _dates_repeat(table: Table) -> bool:
    return table.days.nunique() <= 0.75 * len(table.days)


def _likely_ids(table: Table, is_long: bool) -> list[str]:
    """Where dates seldom repeat, only a key of text with a usual name tells long from wide."""
    if is_long or _dates_repeat(table):
        return key_columns(table)
    if any(pattern.fullmatch(name) for pattern in RETURN_NAMES for name in table.cells):
        return [n for n, cells in table.cells.items() if KEY_NAME.fullmatch(n) and is_text(cells)]
    return []


def _fewest_ids(table: Table, candidates: list[str]) -> tuple[list[str], Keys]:
    """The first column that is enough to tell the series apart, or else all that vary."""
    if len(candidates) > 1:
        varying = [name for name in candidates if len(table.cells[name].unique()) > 1]
        candidates, rows = varying or candidates[:1], table.days.factorize()[0]
        for name in candidates:
            if not table.cells[name].null_count:
                keys = series_keys(table, [name])
                if once_per_date(rows, keys):
                    return [name], keys
    return candidates, series_keys(table, candidates)


def _return_column(names: list[str], file: str) -> str:
    fitting = (list(filter(pattern.fullmatch, names)) for pattern in RETURN_NAMES)
    found = next(filter(None, fitting), names)
    if len(found) > 1:
        raise InputError(
            f"{file} has several rows per date, and any of {_listed(found)} could be the returns. "
            f"Name one with {option('value_column')}."
        )
    return found[0]


def _listed(names: list[str]) -> str:
    return ", ".join(map(repr, names[:12])) + (", ..." if len(names) > 12 else "")
