"""Read a user's file of returns, wide or long, as a dated frame in percent."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import pandas as pd

from factorworks.errors import InputError
from factorworks.frames.dated import dated
from factorworks.frames.limits import check_size
from factorworks.frames.units import Units, to_percent
from factorworks.readers.names import clean_name
from factorworks.readers.panels import KEY_NAME, key_columns, series_names, text_columns, widen
from factorworks.readers.tables import NO_NAME, Table, read_table
from factorworks.sources.french import is_french, vintage, without_missing_codes

RETURN_NAME = re.compile(r"(mth|dly|ex|x)?ret(urns?)?|r|rx|values?", re.IGNORECASE)
RETURN_PART = re.compile(r"(^|[ _])ret(urns?)?([ _]|$)", re.IGNORECASE)


def read_returns(
    path: Path,
    units: Units,
    *,
    sheet: str | None = None,
    date_format: str | None = None,
    decimal: str | None = None,
    columns: Sequence[str] | None = None,
) -> pd.DataFrame:
    """A file's returns in percent, with a row per period and a column per series.

    `units` is the file's unit. With `columns`, only those that the file has are read and checked.
    `attrs["french"]` says whether the file is from Ken French's library.
    """
    wanted = None if columns is None else list(map(clean_name, columns))
    return returns_in(read_table(Path(path), sheet, date_format), units, decimal, wanted)


def returns_in(
    table: Table, units: Units, decimal: str | None = None, columns: Sequence[str] | None = None
) -> pd.DataFrame:
    """`read_returns` for a file that is already read, with `columns` in their clean spelling."""
    percent = 1.0 if units == "percent" else 0.01
    if long := _long_layout(table):
        frame = _read_long(table, *long, columns, decimal, percent)
    else:
        names = _series_columns(table, columns)
        check_size(table.name, periods=len(table.days), series=len(names))
        frame = pd.DataFrame(table.numbers(names, decimal, percent), table.days, names)
    french = is_french(table.notes)
    frame = dated(without_missing_codes(frame) if french else frame, table.name)
    frame = to_percent(frame, units, table.name)
    frame.attrs = {"french": french} | ({"vintage": vintage(table.notes)} if french else {})
    return frame


def column_names(table: Table) -> list[str]:
    """The names of a file's series, without checking their values."""
    if long := _long_layout(table):
        return long[0].unique().tolist()
    return [name for name in _series_columns(table, None) if not NO_NAME.fullmatch(name)]


def _series_columns(table: Table, wanted: Sequence[str] | None) -> list[str]:
    """The wanted columns of a wide table; by default, all but remarks, which have no digit."""
    if wanted is not None:
        return [name for name in table.cells.columns if name in wanted]
    remarks = {
        name
        for name in text_columns(table)
        if not table.cells[name].astype("str").str.contains(r"\d|^#").any()
    }
    if len(remarks) == table.cells.shape[1]:
        raise InputError(f"{table.name} has no column of numbers.")
    return [name for name in table.cells.columns if name not in remarks]


def _long_layout(table: Table) -> tuple[pd.Index, str] | None:
    """For a long table, each row's series and the column of returns; None for a wide one."""
    names = table.cells.columns.tolist()
    repeats = table.days.nunique() <= 0.75 * len(table.days)
    if not repeats and not any(map(RETURN_NAME.fullmatch, names)):
        return None
    # Where dates seldom repeat, only a key of text with a usual name tells long from wide.
    keys = key_columns(table) if repeats else list(filter(KEY_NAME.fullmatch, text_columns(table)))
    others = [name for name in names if name not in keys]
    if not keys or not others:
        return None
    return _series(table, keys), _return_column(others, table.name)


def _series(table: Table, keys: list[str]) -> pd.Index:
    """Each row's series: by the first key that is enough alone, or else by all that vary."""
    varying = [key for key in keys if table.cells[key].nunique() > 1] or keys[:1]
    for key in varying:
        if pd.MultiIndex.from_arrays([table.days, table.cells[key].factorize()[0]]).is_unique:
            return series_names(table, [key])
    return series_names(table, varying)


def _return_column(names: list[str], file: str) -> str:
    for found in (names, filter(RETURN_NAME.fullmatch, names), filter(RETURN_PART.search, names)):
        if len(found := list(found)) == 1:
            return found[0]
    raise InputError(
        f"{file} has several rows per date, and any of {', '.join(map(repr, names[:6]))} could "
        "be the returns. Name only that column 'ret'."
    )


def _read_long(
    table: Table,
    series: pd.Index,
    returns: str,
    wanted: Sequence[str] | None,
    decimal: str | None,
    percent: float,
) -> pd.DataFrame:
    days, months = table.days, table.days.to_period("M").to_timestamp()
    # Monthly series may each be stamped with their own last trading day.
    if pd.MultiIndex.from_arrays([months, series]).is_unique:
        days = months
    kept = series.isin(series.unique() if wanted is None else wanted)
    if not kept.any():
        return pd.DataFrame(index=days.unique())
    table = replace(table, labels=table.labels[kept], cells=table.cells[kept])
    values = table.numbers([returns], decimal, percent)[:, 0]
    return widen(values, days[kept], series[kept], table.name)
