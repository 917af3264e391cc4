"""Dates written as bare numbers: digits such as 202401, or counts from some program's day zero."""

import numpy as np
import pandas as pd

from factorworks.arrays import Array
from factorworks.errors import InputError
from factorworks.frames.checks import option

YEARS = (1_700, 2_200)
DAY_COUNTS = (3_000, 80_000)  # 1908 to 2119 in Excel
# What date_format may name: the period numbered 0, and how many of its unit each count adds.
COUNTS = {
    "excel": (np.datetime64("1899-12-30"), 1),
    "sas": (np.datetime64("1960-01-01"), 1),
    "stata": (np.datetime64("1960-01-01"), 1),
    "stata-monthly": (np.datetime64("1960-01"), 1),
    "stata-quarterly": (np.datetime64("1960-01"), 3),
    "r": (np.datetime64("1970-01-01"), 1),
}


def number_kind(numbers: Array) -> str | None:
    """How numbers could stand for dates, judged by their size."""
    low, high = numbers.min(), numbers.max()
    if DAY_COUNTS[0] <= low and high <= DAY_COUNTS[1]:
        return "count"
    if (numbers % 1 == 0).all():
        for kind, scale in {"YYYY": 1, "YYYYMM": 100, "YYYYMMDD": 10_000}.items():
            if YEARS[0] * scale <= low and high <= YEARS[1] * scale:
                return kind
    elif YEARS[0] <= low and high <= YEARS[1]:
        hundredths = (numbers % 1 * 100).round(6)
        return "YYYY.MM" if np.isin(hundredths, np.arange(1, 13)).all() else None
    return None


def from_numbers(numbers: Array, name: str) -> pd.DatetimeIndex | None:
    """The days of distinct numbers, with NaT for any that does not exist; None if not dates."""
    kind = number_kind(numbers)
    if kind is None:
        return None
    if kind == "count":
        return _from_five_digits(numbers, name)
    scale, rest = {"YYYY": (1e4, 1231), "YYYYMM": (100, 1), "YYYY.MM": (1e4, 1)}.get(kind, (1, 0))
    return _from_digits((numbers * scale).round() + rest)


def from_counts(numbers: Array, program: str, name: str) -> pd.DatetimeIndex:
    """The days that a program's counts stand for."""
    zero, step = COUNTS[program]
    days = pd.DatetimeIndex((zero + step * np.floor(numbers).astype(np.int64)).astype("M8[D]"))
    if days.year.min() < YEARS[0] or days.year.max() > YEARS[1]:
        raise InputError(f"{name}: {numbers[0]:g} is not a date in date_format {program!r}.")
    return days


def _from_digits(digits: Array) -> pd.DatetimeIndex:
    """Days from numbers like 20240131."""
    year, rest = np.divmod(digits.astype(np.int64), 10_000)
    month, day = np.divmod(rest, 100)
    months = (12 * (year - 1970) + month - 1).astype("M8[M]")
    days = months.astype("M8[D]") + (day - 1)
    exists = (month >= 1) & (month <= 12) & (days.astype("M8[M]") == months)
    return pd.DatetimeIndex(np.where(exists, days, np.datetime64("NaT", "D")))


def _from_five_digits(numbers: Array, name: str) -> pd.DatetimeIndex:
    """Quarters like 19701, or Excel's days where they are too late to be any other program's."""
    year, quarter = np.divmod(numbers, 10)
    in_years = YEARS[0] <= year.min() and year.max() <= YEARS[1]
    if len(numbers) > 4 and in_years and np.isin(quarter, [1, 2, 3, 4]).all():
        return _from_digits(10_000 * year + 300 * quarter + 1) + pd.offsets.MonthEnd()
    excel = from_counts(numbers, "excel", name)
    if COUNTS["sas"][0] + int(numbers.max()) > np.datetime64("today") + 365:
        return excel
    sas = from_counts(numbers, "sas", name)
    raise InputError(
        f"{name}: the date {numbers[0]:g} is {excel[0]:%Y-%m-%d} to Excel, but {sas[0]:%Y-%m-%d} "
        f"to SAS and Stata. Set {option('date_format')} to excel, sas, stata or r."
    )
