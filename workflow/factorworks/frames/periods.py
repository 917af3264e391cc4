"""Find the frequency of a run of dates, and name periods in messages."""

import numpy as np
import pandas as pd

from factorworks.arrays import Indices
from factorworks.errors import InputError
from factorworks.frames.dates import parse_dates

WORDS = {"D": "daily", "W": "weekly", "M": "monthly", "Q": "quarterly", "Y": "annual"}
# The usual number of days from one row to the next.
STEPS = {"D": (1, 4), "W": (5, 9), "M": (25, 35), "Q": (85, 95), "Y": (360, 370)}
WEEKS = {1: "W-TUE", 2: "W-WED", 3: "W-THU", 4: "W-FRI"}
KEPT = {"M", "Q-DEC", "Y-DEC", *WEEKS.values()}


def to_periods(labels: pd.Index, name: str, date_format: str | None = None) -> pd.PeriodIndex:
    """The period of each label, in the labels' order. Refuses duplicates and mixed frequencies."""
    if isinstance(labels, pd.PeriodIndex) and labels.freqstr in KEPT and not labels.hasnans:
        refuse_duplicates(labels, name)
        return labels
    days = parse_dates(labels, name, date_format)
    refuse_duplicates(days, name)
    numbers = days.to_numpy().astype("M8[D]").astype(np.intp)
    order = np.argsort(numbers, kind="stable")
    steps = np.diff(numbers[order])
    code = _frequency(steps, days, name)
    periods = _weeks(days) if code == "W" else days.to_period(code)
    _refuse_mixed(code, steps, days[order], name)
    if not periods.is_unique:
        twins = days[periods == periods[periods.duplicated()][0]]
        raise InputError(
            f"{name} is {WORDS[code]} but has duplicate dates for one period: "
            f"{label(twins[0])} and {label(twins[1])}."
        )
    return periods


def refuse_duplicates(dates: pd.Index, name: str) -> None:
    """Refuse dates that occur more than once."""
    if not dates.is_unique:
        repeated = [label(date) for date in dates[dates.duplicated()].unique()[:4]]
        listed = ", ".join(repeated[:3]) + (" and more" if len(repeated) > 3 else "")
        raise InputError(f"{name} has duplicate dates: {listed}.")


def shifted(frame: pd.DataFrame, periods: int) -> pd.DataFrame:
    """A dated frame with every date some periods later. Daily rows move along their own days."""
    if periods == 0:
        return frame
    if frequency(frame.index) == "daily":
        return frame.shift(periods).iloc[max(periods, 0) : len(frame) + min(periods, 0)]
    return frame.set_axis(frame.index + periods)


def frequency(index: pd.Index) -> str:
    """The frequency of a dated frame's index in words: 'monthly', or 'undated'."""
    if not isinstance(index, pd.PeriodIndex):
        return "undated"
    code, _, anchor = index.freqstr.partition("-")
    return f"weekly (to {anchor.title()})" if code == "W" else WORDS[code]


def periods_per_year(index: pd.Index) -> int:
    """12, 52 or 252; 365 for a series that trades every day of the week; 12 without dates."""
    if isinstance(index, pd.DatetimeIndex):
        index = to_periods(index, "the index")
    if not isinstance(index, pd.PeriodIndex):
        return 12
    if index.freqstr == "D" and len(index) > 28:
        return 365 if len(index) > 0.95 * (np.ptp(ordinals(index)) + 1) else 252
    return {"D": 252, "W": 52, "M": 12, "Q": 4, "Y": 1}[index.freqstr[0]]


def ordinals(index: pd.Index) -> Indices:
    """Periods or row numbers as integers that rise by one from each to the next."""
    return np.asarray(index.array.asi8 if isinstance(index, pd.PeriodIndex) else index)  # type: ignore[attr-defined]


def label(date: object) -> str:
    """A period as messages write it. A week goes by its last day, and undated rows count from 1."""
    if isinstance(date, pd.Period):
        return str(date).rpartition("/")[2]
    if isinstance(date, int | np.integer):
        return f"row {date + 1}"
    return str(date).removesuffix(" 00:00:00")


def span(index: pd.Index) -> str:
    """The first and last period: '1972-01 to 2015-12'."""
    if len(index) == 0:
        return "no periods"
    return label(index[0]) if len(index) == 1 else f"{label(index[0])} to {label(index[-1])}"


def _frequency(steps: Indices, days: pd.DatetimeIndex, name: str) -> str:
    """The frequency that most steps between rows have."""
    if len(steps) == 0:
        return "M"
    counts = {code: ((low <= steps) & (steps <= high)).sum() for code, (low, high) in STEPS.items()}
    code = max(counts, key=lambda each: counts[each])
    if 2 * counts[code] >= len(steps):
        return code
    if np.median(steps) > 20 and days.to_period("M").is_unique:
        return "M"
    raise InputError(
        f"{name}: the dates from {span(days.sort_values())} are not daily, weekly, monthly, "
        "quarterly or annual throughout. Look for mixed frequencies."
    )


def _weeks(days: pd.DatetimeIndex) -> pd.PeriodIndex:
    """Weeks ending on the usual weekday. Stamps from Friday to Monday mean the trading week."""
    weekday = days.day_of_week.to_numpy()
    usual = int(np.bincount(weekday).argmax())
    if usual in (1, 2, 3):
        shift = (usual - weekday + 3) % 7 - 3
    else:
        usual, shift = 4, 4 - weekday
    return (days + pd.to_timedelta(shift, unit="D")).to_period(WEEKS[usual])


def _refuse_mixed(code: str, steps: Indices, days: pd.DatetimeIndex, name: str) -> None:
    """Refuse three steps in a row that are all too long, or all too short, for the frequency."""
    low, high = STEPS[code]
    for odd in (steps > 1.4 * high, steps < 0.6 * low):
        run = odd[:-2] & odd[1:-1] & odd[2:]
        if run.any():
            first = int(run.argmax())
            raise InputError(
                f"{name} has mixed frequencies: it is mostly {WORDS[code]}, "
                f"but not from {span(days[first : first + 4])}."
            )
