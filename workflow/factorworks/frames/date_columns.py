"""Find where a frame keeps its dates: in the index, in a column, or in year and month columns."""

import re

import numpy as np
import pandas as pd

from factorworks.errors import InputError
from factorworks.frames.dates import looks_like_date

DATE_NAME = re.compile(
    r"(.*[ _.])?dates?([ _.(].*)?|dat(um|adate|etime|eff)|(mth|dly|m)?caldt|time(stamp)?|period"
    r"|year|month|week|quarter|day|year[ _-]?month|(month|period|week)[ _-]?end(ing)?"
    r"|yyyy-?mm(-?dd)?|ym|eom|mdate",
    re.IGNORECASE,
)
# What pandas and R call the row labels that they write to a file.
UNNAMED = re.compile(r"|unnamed: \d+|index|level_0", re.IGNORECASE)
_PARTS = {"year": "year", "yyyy": "year", "yr": "year", "month": "month", "mm": "month"}
_PARTS |= {"day": "day", "dd": "day"}


def split_dates(frame: pd.DataFrame, name: str) -> tuple[pd.Index | None, pd.DataFrame]:
    """The date labels as the caller wrote them (None if there are none), and the other columns.

    The frame's column names must be unique strings.
    """
    if isinstance(frame.index, pd.MultiIndex):
        frame = _unstack_index(frame, name)
    names = frame.columns.tolist()
    named = [column for column in names if DATE_NAME.fullmatch(column)]
    named = [column for column in named if _holds_dates(frame[column], named=True)]
    spare = [*named, *(column for column in names[:2] if _counts_rows(frame[column], column))]
    body = frame.drop(columns=spare) if spare else frame
    if isinstance(frame.index, pd.PeriodIndex | pd.DatetimeIndex):
        return frame.index, body
    parts = {_PARTS[column.lower()]: column for column in names if column.lower() in _PARTS}
    body = body.drop(columns=list(parts.values()), errors="ignore") if "year" in parts else body
    if whole := [column for column in named if column not in parts.values()]:
        return pd.Index(frame[whole[0]]), body
    if "year" in parts and "month" in parts and not looks_like_date(frame[parts["month"]].iloc[0]):
        return _join_parts(frame, parts), body
    if _index_holds_dates(frame.index):
        if str(frame.index.name).lower() == "year" and "month" in parts:
            return split_dates(frame.reset_index(), name)
        return frame.index, body
    if named:
        return pd.Index(frame[parts.get("day", parts.get("month", named[0]))]), body
    for column in body.columns:
        if _holds_dates(body[column], named=False):
            return pd.Index(body[column]), body.drop(columns=column)
    return None, body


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
    columns = [frame[parts[part]].tolist() for part in ("year", "month", "day") if part in parts]
    rows = zip(*columns, strict=True)
    return pd.Index(["-".join(str(cell).removesuffix(".0") for cell in row) for row in rows])


def _counts_rows(values: pd.Series, column: str) -> bool:
    """Whether an unnamed column holds row numbers."""
    if not UNNAMED.fullmatch(column):
        return False
    numbers = pd.to_numeric(values, errors="coerce").to_numpy(dtype=float, na_value=np.nan)
    rising = (numbers % 1 == 0).all() and (np.diff(numbers) > 0).all()
    return bool(rising and numbers[0] >= 0 and not looks_like_date(numbers[0]))


def _holds_dates(values: pd.Series | pd.Index, *, named: bool) -> bool:
    """Whether a column holds dates. One that is named like dates does, unless it has fractions."""
    if values.dtype.kind == "M" or isinstance(values.dtype, pd.PeriodDtype):
        return True
    present = pd.Index(values).dropna()
    sample = present[:: max(1, len(present) // 20)].tolist()
    if 2 * sum(looks_like_date(cell) for cell in sample) > len(sample):
        return True
    return named and not any(re.fullmatch(r"-?\d{1,3}[.,]\d*[1-9]\d*%?", str(c)) for c in sample)


def _index_holds_dates(index: pd.Index) -> bool:
    """Whether an index holds dates. Any text is taken for dates, so that it is never ignored."""
    if index.dtype.kind not in "iuf":
        return True
    if index.dtype.kind == "i" and 2_200 < index[0] < 100_000 and (np.diff(index) == 1).all():
        return bool(DATE_NAME.fullmatch(str(index.name)))  # row numbers, or Excel serials
    if DATE_NAME.fullmatch(str(index.name)) and index.min() > 1:
        return True
    return looks_like_date(index.min()) and looks_like_date(index.max())
