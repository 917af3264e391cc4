"""Read date labels, however they are written. A column is read as a whole, by one rule."""

import re
from datetime import datetime

import numpy as np
import pandas as pd

from factorworks.errors import InputError
from factorworks.frames.numeric_dates import COUNTS, YEARS, from_counts, from_numbers, number_kind

FIX = "Set date_format (--date-format), for example to '%d/%m/%Y' or '%m/%d/%Y'."

# The formats of dates whose parts _tidy has joined by hyphens, by the shape of the text.
FORMATS = {
    r"\d{4}-\d\d?-\d\d?": ["%Y-%m-%d"],
    r"\d{4}-\d\d?": ["%Y-%m"],
    r"\d{4}-m-\d\d?": ["%Y-m-%m"],
    r"\d\d?-\d{4}": ["%m-%Y"],
    r"\d\d?-\d\d?-\d{4}": ["%m-%d-%Y", "%d-%m-%Y"],
    r"\d\d?-\d\d?-\d\d": ["%m-%d-%y", "%d-%m-%y", "%y-%m-%d"],
    r"\d\d?-[a-z]{3}-\d{4}": ["%d-%b-%Y"],
    r"\d\d?-[a-z]{3}-\d\d": ["%d-%b-%y"],
    r"[a-z]{3}-\d\d?-\d{4}": ["%b-%d-%Y"],
    r"[a-z]{3}-\d\d?-\d\d": ["%b-%d-%y"],
    r"[a-z]{3}-\d{4}": ["%b-%Y"],
    r"[a-z]{3}-\d\d": ["%b-%y"],
    r"\d\d?-[a-z]{3}": ["%y-%b"],
    r"\d{4}-[a-z]{3}": ["%Y-%b"],
    r"\d{4}-[a-z]{3}-\d\d?": ["%Y-%b-%d"],
    r"\d{8}": ["%Y%m%d"],
}
_SHAPES = re.compile("|".join([*FORMATS, r"\d{4}-q-[1-4]|q-[1-4]-\d{4}|[1-4]-q-\d{4}"]))
_TIME = re.compile(r"[t\s,:]+\d\d?:\d\d.*$")
_WORDS = re.compile(r"^(mon|tue|wed|thu|fri|sat|sun)[a-z]*|(?<=\d)(st|nd|rd|th)\b")
_ISO = r"\d{4}-\d\d-\d\d"
_PLAIN = re.compile(rf"{_ISO}|(19|20)\d\d-?\d\d")


def parse_dates(labels: pd.Index, name: str, date_format: str | None = None) -> pd.DatetimeIndex:
    """The day of each label, without time or zone. A period stands for its last day."""
    if labels.hasnans:
        row = int(np.argmax(labels.isna()))
        place = f"after {labels[row - 1]}" if row else "at the top"
        raise InputError(f"{name}: the row {place} has no date.")
    if isinstance(labels, pd.PeriodIndex):
        return labels.asfreq("D", "END").to_timestamp()
    if isinstance(labels, pd.DatetimeIndex):
        return pd.DatetimeIndex(labels.tz_localize(None).to_numpy().astype("M8[D]"))
    codes, distinct = labels.factorize()
    if isinstance(distinct[0], pd.Period):
        return parse_dates(pd.PeriodIndex(list(labels)), name)
    if distinct.dtype != "str":
        distinct = pd.Index([str(label) for label in distinct.tolist()])
    text = pd.Index(distinct).str.strip(' \t\xa0"').str.removesuffix(".0")
    days = _by_format(text, name, date_format) if date_format else _by_shape(text, name)
    return days[codes]


def looks_like_date(label: object) -> bool:
    """Whether one label has the shape of a date. Whole numbers may be years or Excel serials."""
    text = str(label).strip()
    if _PLAIN.fullmatch(text):
        return True
    if re.fullmatch(r"\d{4}\.(0[1-9]|1[0-2]?)", text):
        return YEARS[0] <= float(text) <= YEARS[1]
    if number := re.fullmatch(r"(\d{5})\.\d+|(\d+)(\.0+)?", text):
        return number_kind(np.array([float(number[1] or number[2])])) is not None
    if re.fullmatch(r"[-+]?\d*[.,]\d+%?", text) and not re.fullmatch(r"[01]\d\.(19|20)\d\d", text):
        return False
    return bool(_SHAPES.fullmatch(_tidy(text)))


def fits_format(label: object, date_format: str | None) -> bool:
    """Whether one label is a date in the user's format."""
    text = str(label).removesuffix(".0")
    if date_format in COUNTS:
        return bool(re.fullmatch(r"-?\d{1,5}", text))
    try:
        return bool(date_format and datetime.strptime(text, date_format))
    except (ValueError, re.error):
        return False


def _by_format(text: pd.Index, name: str, date_format: str) -> pd.DatetimeIndex:
    """Dates in the user's format. Cells that a spreadsheet already holds as dates also pass.

    One format may be given for several files, so a file that it nowhere fits is read without it.
    """
    if date_format in COUNTS:
        if not text.str.fullmatch(r"-?\d{1,5}(\.\d*)?").all():
            return _by_shape(text, name)
        return from_counts(text.to_numpy(dtype=np.float64), date_format, name)
    if "%" not in date_format:
        raise InputError(
            f"date_format is {date_format!r}. Give a format such as '%d/%m/%Y', or one of "
            f"{', '.join(COUNTS)}."
        )
    try:
        days = pd.to_datetime(text, format=date_format, errors="coerce").tz_localize(None)
    except (ValueError, re.error) as error:
        raise InputError(f"{name}: date_format {date_format!r} is unusable: {error}") from None
    if days.isna().all():
        return _by_shape(text, name)
    iso = pd.to_datetime(text.str[:10], format="%Y-%m-%d", errors="coerce")
    days = pd.DatetimeIndex(days.where(days.notna(), iso)).normalize()
    if days.hasnans:
        bad = text[days.isna()][0]
        raise InputError(f"{name}: {bad!r} does not fit date_format {date_format!r}.")
    return _in_the_past(days, name) if "%y" in date_format else days


def _by_shape(text: pd.Index, name: str) -> pd.DatetimeIndex:
    """Dates in whichever format fits the whole column."""
    if text.str.fullmatch(r"[0-9]+(\.[0-9]*)?").all():
        days = from_numbers(text.astype("float64[pyarrow]").to_numpy(dtype=np.float64), name)
        if days is not None and days.hasnans:
            raise InputError(f"{name}: {text[days.isna()][0]!r} is not a date. {FIX}")
        if days is not None:
            return days
    if text.str.fullmatch(r"\d+[-/.]\d+[-/.]\d+").all():
        tidy = text.str.replace("/", "-").str.replace(".", "-")
    else:
        tidy = pd.Index([_tidy(each) for each in text])
    if "q" in tidy[0]:
        quarters = tidy.str.replace(r"^(?:q-(\d)|(\d)-q)-(\d{4})$", r"\3-q-\1\2", regex=True)
        if quarters.str.fullmatch(r"\d{4}-q-[1-4]").all():
            return parse_dates(pd.PeriodIndex(quarters.str.replace("-q-", "Q"), freq="Q"), name)
    return _choose(_readings(tidy, text, name), text, name)


def _tidy(text: str) -> str:
    """The parts of a date joined by hyphens, without its time or weekday: 31-jan-2020."""
    text = _WORDS.sub("", _TIME.sub("", text.lower()))
    return "-".join(
        part if part.isdigit() else part[:3] for part in re.findall(r"\d+|[a-z]+", text)
    )


def _readings(tidy: pd.Index, text: pd.Index, name: str) -> list[pd.DatetimeIndex]:
    """Every way to read all the dates. ISO dates, as spreadsheet cells give, may be among them."""
    iso = pd.to_datetime(tidy.where(tidy.str.fullmatch(_ISO)), format="%Y-%m-%d", errors="coerce")
    if not iso.hasnans:
        return [iso]
    first = int(np.argmax(iso.isna()))
    formats = next((f for shape, f in FORMATS.items() if re.fullmatch(shape, tidy[first])), [])
    readings, fits_until = [], first
    for form in formats:
        if form == "%y-%m-%d" and "-" not in text[first]:
            continue
        days = pd.to_datetime(tidy, format=form, errors="coerce")
        days = _in_the_past(days, name) if "%y" in form else days
        days = pd.DatetimeIndex(days.where(iso.isna(), iso))
        if days.hasnans:
            fits_until = max(fits_until, int(np.argmax(days.isna())))
        # A spreadsheet that took only some cells for dates has swapped their days and months.
        elif len(formats) == 1 or iso.isna().all() or _in_order(days):
            readings.append(days)
    if not readings:
        raise InputError(f"{name}: {text[fits_until]!r} is not a date like the others. {FIX}")
    return readings


def _choose(readings: list[pd.DatetimeIndex], text: pd.Index, name: str) -> pd.DatetimeIndex:
    """The one reading that fits; of several, the only one without long holes."""
    differ = np.any([days != readings[0] for days in readings], axis=0)
    if not differ.any():
        return readings[0]
    even = [days for days in readings if _evenly_spaced(days)]
    if len(even) == 1:
        return even[0]
    raise InputError(f"{name}: {text[differ][0]!r} could be day first or month first. {FIX}")


def _in_order(days: pd.DatetimeIndex) -> bool:
    return days.is_monotonic_increasing or days.is_monotonic_decreasing


def _evenly_spaced(days: pd.DatetimeIndex) -> bool:
    steps = np.diff(np.unique(days.to_numpy().astype("M8[D]"))).astype(int)
    return len(steps) == 0 or bool(steps.max() <= 4 * np.quantile(steps, 0.25) + 10)


def _in_the_past(days: pd.DatetimeIndex, name: str) -> pd.DatetimeIndex:
    """Put two-digit years in the hundred years that end with this one."""
    future = days.year > pd.Timestamp.today().year
    days = pd.DatetimeIndex(days.where(~future, days - pd.DateOffset(years=100)))
    if (np.abs(np.diff(days.year)) == 99).any():
        raise InputError(f"{name}: two-digit years leave the century open. Write four digits.")
    return days
