"""Find where a frame keeps its dates: in the index, in a column, or in year and month columns."""

import re

import numpy as np
import pandas as pd

from factorworks.errors import InputError
from factorworks.frames.checks import option
from factorworks.frames.dates import fits_format, looks_like_date, parse_dates

DATE_NAME = re.compile(
    r"(.*[ _.])?dates?([ _.(].*)?|dat(um|adate|etime|eff)|(mth|dly|m)?caldt|time(stamp)?|period"
    r"|year|month|week|quarter|day|year[ _-]?month|(month|period|week)[ _-]?end(ing)?"
    r"|yyyy-?(mm(-?dd)?|q)|ym|eom|[mq]date",
    re.IGNORECASE,
)
# What pandas and R call the row labels that they write to a file.
UNNAMED = re.compile(r"|unnamed: \d+|column 1|index|level_0", re.IGNORECASE)
_FRACTION = re.compile(r"[-+−–(]? ?(\d{0,3}[.,]\d*[1-9]\d*|[\d.,]+(e-\d+| ?%)) ?%?[-)]?", re.I)
_PARTS = {"year": "year", "yyyy": "year", "yr": "year", "month": "month", "mm": "month"}
_PARTS |= {"day": "day", "dd": "day"}


def is_calendar_name(name: str) -> bool:
    """Whether a column is named like dates, or like a part of them."""
    return bool(DATE_NAME.fullmatch(name)) or name.lower() in _PARTS


def split_dates(
    frame: pd.DataFrame, name: str, date_format: str | None = None, date_column: str | None = None
) -> tuple[pd.Index | None, pd.DataFrame]:
    """The date labels as the caller wrote them (None if there are none), and the other columns.

    The frame's column names must be unique strings.
    """
    if isinstance(frame.index, pd.MultiIndex):
        frame = _unstack_index(frame, name)
    names = frame.columns.tolist()
    calendar = [c for c in filter(is_calendar_name, names) if not _holds_returns(frame[c])]
    named_dates = any(column.lower() not in _PARTS for column in calendar)
    counters = [
        c for c in names[:2] if UNNAMED.fullmatch(c) and _counts_rows(frame[c], named_dates)
    ]
    body = frame.drop(columns=calendar + counters) if calendar or counters else frame
    if date_column is not None:
        return pd.Index(frame[date_column]), body.drop(columns=date_column, errors="ignore")
    if isinstance(frame.index, pd.PeriodIndex | pd.DatetimeIndex):
        return frame.index, body
    parts = {_PARTS[column.lower()]: column for column in calendar if column.lower() in _PARTS}
    whole = [c for c in calendar if c != parts.get("year") and _holds_dates(frame[c])]
    if whole:
        _refuse_rival_dates(frame[whole], name, date_format)
        return pd.Index(frame[whole[0]]), body
    if "year" in parts and "month" in parts:
        return _join_parts(frame, parts), body
    if _index_holds_dates(frame.index):
        if str(frame.index.name).lower() == "year" and "month" in parts:
            return split_dates(frame.reset_index(), name)
        return frame.index, body
    if calendar:
        return pd.Index(frame[min(calendar, key=lambda c: c.lower() in _PARTS)]), body
    for at, (column, dtype) in enumerate(zip(body.columns, body.dtypes, strict=True)):
        if (at == 0 or dtype.kind != "f") and _holds_dates(body[column], date_format):
            return pd.Index(body[column]), body.drop(columns=column)
    return None, body


def _refuse_rival_dates(dates: pd.DataFrame, name: str, date_format: str | None) -> None:
    """Refuse several date columns unless they agree: by month, if any of them is monthly."""
    if dates.shape[1] == 1:
        return
    dates = dates.dropna(how="all")
    days = [parse_dates(pd.Index(dates[column]), name, date_format) for column in dates.columns]
    monthly = any(each.nunique() == each.to_period("M").nunique() for each in days)
    first, *others = (each.to_period("M" if monthly else "D") for each in days)
    for column, other in zip(dates.columns[1:], others, strict=True):
        if (differ := other != first).any():
            raise InputError(
                f"{name}: the date columns {dates.columns[0]!r} and {column!r} disagree "
                f"({first[differ][0]} and {other[differ][0]}). "
                f"Name one with {option('date_column')}."
            )


def _unstack_index(frame: pd.DataFrame, name: str) -> pd.DataFrame:
    """Make columns of a (year, month) index."""
    levels = [str(level).lower() for level in frame.index.names]
    if not all(level in _PARTS for level in levels):
        raise InputError(
            f"{name} has an index of several levels. Give it a row per date and a column per "
            "series, for example with unstack()."
        )
    return frame.rename_axis(levels).reset_index()


def _join_parts(frame: pd.DataFrame, parts: dict[str, str]) -> pd.Index:
    """Labels like 2020-1 or 2020-Jan-31 from separate columns."""
    columns = [parts[part] for part in ("year", "month", "day") if part in parts]
    codes = frame.groupby(columns, sort=False, dropna=False).ngroup().to_numpy()
    rows = frame[columns].iloc[np.unique(codes, return_index=True)[1]].to_numpy().tolist()
    labels = ["-".join(str(cell).strip().removesuffix(".0") for cell in row) for row in rows]
    return pd.Index(labels)[codes]


def _counts_rows(values: pd.Series, named_dates: bool) -> bool:
    """Whether a column holds row numbers, which sorting or filtering may have left in any order."""
    numbers = pd.to_numeric(values[:1000], errors="coerce").to_numpy(dtype=float, na_value=np.nan)
    if values.dtype.kind == "M" or not ((numbers == numbers.round()) & (numbers >= 0)).all():
        return False
    return len(set(numbers)) == len(numbers) and (named_dates or not looks_like_date(numbers[0]))


def _sample(values: pd.Series) -> list[object]:
    present = values.dropna()
    return [cell for cell in present.iloc[:: max(1, len(present) // 20)].tolist() if cell != ""]


def _holds_dates(values: pd.Series, date_format: str | None = None) -> bool:
    """Whether most of a column looks like dates."""
    if values.dtype.kind == "M" or isinstance(values.dtype, pd.PeriodDtype):
        return True
    sample = _sample(values)
    dates = sum(looks_like_date(cell) or fits_format(cell, date_format) for cell in sample)
    return 2 * dates > len(sample)


def _holds_returns(values: pd.Series) -> bool:
    """Whether a column holds returns despite its name, as those of the tickers DAY and DD do."""
    cells = [str(cell).strip() for cell in _sample(values) if not looks_like_date(cell)]
    if any(_FRACTION.fullmatch(cell) for cell in cells):
        return True
    # Stata counts the months before 1960 below zero, but no part of a date is.
    is_part = str(values.name).lower() in _PARTS
    return is_part and any(re.match(r"[-−(]\d|0(\.0*)?$", cell) for cell in cells)


def _index_holds_dates(index: pd.Index) -> bool:
    """Whether an index holds dates. Any text is taken for dates, so that it is never ignored."""
    if index.dtype.kind not in "iuf":
        return True
    if index.dtype.kind == "i" and 2_200 < index[0] < 100_000 and (np.diff(index) == 1).all():
        return bool(DATE_NAME.fullmatch(str(index.name)))  # row numbers, or Excel serials
    if DATE_NAME.fullmatch(str(index.name)) and index.min() > 1:
        return True
    return looks_like_date(index.min()) and looks_like_date(index.max())
