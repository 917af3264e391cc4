"""Put dated frames on their common sample, and say what that left out."""

import re
from collections.abc import Mapping, Sequence
from functools import partial, reduce
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pandas as pd

from factorworks.arrays import Indices
from factorworks.errors import InputError
from factorworks.frames.checks import option
from factorworks.frames.dated import UNLABELLED
from factorworks.frames.periods import frequency, label, ordinals, periods_per_year, span

__all__ = ["align", "has_values", "periods_per_year", "span", "trim_note"]

# Exchanges have closed for up to 13 days (New York in 1933, Taipei at the lunar new year).
LONGEST_CLOSURE = 13
# The share of days on which one market may trade while another is closed.
MOST_HOLIDAYS = 0.1


class Edge(NamedTuple):
    """Where a series starts or ends."""

    ordinal: int
    series: str


def align(
    frames: Mapping[str, pd.DataFrame], start: str | None = None, end: str | None = None
) -> list[pd.DataFrame]:
    """The frames on the periods, from `start` to `end`, in which every column has begun and
    none has ended. Refuses any gap in between. A frame without columns restricts nothing.
    """
    used = _by_position(_with_columns(frames))
    like = _common_kind(used)
    first, last = _common_range(used, like, start, end)
    cut = {}
    for name, frame in used.items():
        low, high = np.searchsorted(ordinals(frame.index), [first, last + 1])
        cut[name] = frame.iloc[low:high] if high - low < len(frame) else frame.copy(deep=False)
    if frequency(like) == "daily":
        cut = _on_trading_days(cut)
    else:
        for name, frame in cut.items():
            _refuse_skipped(frame, first, last, name)
    for name, frame in cut.items():
        _refuse_blanks(frame, name)
    index = next(iter(cut.values())).index
    return [cut[name] if name in cut else pd.DataFrame(index=index) for name in frames]


def trim_note(frames: Mapping[str, pd.DataFrame], aligned: Sequence[pd.DataFrame]) -> str:
    """A sentence on what `align` left out, other than by `start` and `end`; '' if nothing."""
    used, index = _by_position(_with_columns(frames)), aligned[0].index
    first, last = ordinals(index)[[0, -1]]
    starts, ends = _edges(used)
    causes = []
    slack = 4 if frequency(index) == "daily" else 0  # the edge may be another's holiday
    if min(starts).ordinal < (late := max(starts)).ordinal >= first - slack:
        causes.append(f"{late.series} starts in {_label(late.ordinal, index)}")
    if max(ends).ordinal > (early := min(ends)).ordinal <= last + slack:
        causes.append(f"{early.series} ends in {_label(early.ordinal, index)}")
    days = reduce(np.union1d, [ordinals(frame.index) for frame in used.values()])
    if dropped := int(((first <= days) & (days <= last)).sum()) - len(index):
        causes.append(f"days that not every series has were left out ({dropped:,})")
    return f"The sample was trimmed to {span(index)}: {'; '.join(causes)}." if causes else ""


def has_values(series: pd.Series, start: str | None, end: str | None) -> bool:
    """Whether a series has a value from `start` to `end`. With neither, any series will do."""
    if start is None and end is None:
        return True
    low = -np.inf if start is None else _bound(start, "start", series.index)
    high = np.inf if end is None else _bound(end, "end", series.index)
    periods = ordinals(series.dropna().index)
    return bool(((low <= periods) & (periods <= high)).any())


def _with_columns(frames: Mapping[str, pd.DataFrame]) -> dict[str, pd.DataFrame]:
    return {name: frame for name, frame in frames.items() if frame.shape[1]} or dict(frames)


def _by_position(frames: dict[str, pd.DataFrame]) -> dict[str, pd.DataFrame]:
    """Undated frames with their rows numbered from 0. Refuses labels that pair rows otherwise."""
    if any(isinstance(frame.index, pd.PeriodIndex) for frame in frames.values()):
        return frames
    labelled = [(name, f.index) for name, f in frames.items() if f.index.name != UNLABELLED]
    for (leader, like), (name, index) in pairwise(labelled):
        if len(index) == len(like) and not index.equals(like):
            row = int(np.argmax(index != like))
            raise InputError(
                f"{leader} and {name} have no dates, and their rows are labelled differently: "
                f"{like[row]} and {index[row]} in row {row + 1}. Give them dates or the same "
                "labels; to join them row by row, use reset_index(drop=True)."
            )
    return {name: frame.reset_index(drop=True) for name, frame in frames.items()}


def _common_kind(frames: Mapping[str, pd.DataFrame]) -> pd.Index:
    """The first frame's index, once all are known to have its frequency."""
    (leader, like), *others = ((name, frame.index) for name, frame in frames.items())
    for name, index in others:
        if frequency(index) != frequency(like):
            raise InputError(
                f"{leader} is {frequency(like)} but {name} is {frequency(index)}: "
                "mixed frequencies cannot be joined."
            )
        if frequency(like) == "undated" and len(index) != len(like):
            raise InputError(
                f"{leader} has {len(like)} rows but {name} has {len(index)}, and there are no "
                "dates to join them by."
            )
    return like


def _edges(frames: Mapping[str, pd.DataFrame]) -> tuple[list[Edge], list[Edge]]:
    """The starts and ends of each frame's longest and shortest series."""
    starts, ends = [], []
    for name, frame in frames.items():
        if len(frame) == 0:
            raise InputError(f"{name} has no rows.")
        numbers, present = ordinals(frame.index), ~np.isnan(frame.to_numpy())
        if present.all():
            starts.append(Edge(int(numbers[0]), name))
            ends.append(Edge(int(numbers[-1]), name))
            continue
        if not (filled := present.any(axis=0)).all():
            raise InputError(
                f"{name}: column {frame.columns[filled.argmin()]!r} has no values. Leave it out "
                f"with {option('exclude')}."
            )
        for edges, rows in ((starts, present.argmax(0)), (ends, -1 - present[::-1].argmax(0))):
            for column in (rows.argmin(), rows.argmax()):
                series = f"{frame.columns[column]!r} in {name}"
                edges.append(Edge(int(numbers[rows[column]]), series))
    return starts, ends


def _common_range(
    frames: Mapping[str, pd.DataFrame], like: pd.Index, start: str | None, end: str | None
) -> tuple[int, int]:
    """The ordinals of the sample's first and last periods."""
    starts, ends = _edges(frames)
    (first, late), (last, early) = max(starts), min(ends)
    if first > last:
        raise InputError(
            f"There are no common periods: {early} ends in {_label(last, like)}, "
            f"before {late} starts in {_label(first, like)}."
        )
    low = first if start is None else max(first, _bound(start, "start", like))
    high = last if end is None else min(last, _bound(end, "end", like))
    if low > high:
        raise InputError(
            f"There are no common periods from {start or 'the start'} to {end or 'the end'}: the "
            f"sample of {' and '.join(frames)} is {_label(first, like)} to {_label(last, like)}."
        )
    return low, high


def _bound(date: str, side: str, like: pd.Index) -> int:
    """The ordinal of the period in which a year, month or day starts or ends."""
    if not isinstance(like, pd.PeriodIndex):
        raise InputError(f"{side} is {date}, but the data has no dates.")
    parts = re.fullmatch(r"(\d{4})(?:[-/]?(\d\d?)(?:[-/]?(\d\d?))?)?", label(str(date).strip()))
    given = [part.zfill(2) for part in parts.groups() if part] if parts else []
    try:
        period = pd.Period(str(np.datetime64("-".join(given) or "?")), freq="YMD"[len(given) - 1])
    except ValueError:
        raise InputError(
            f"{side} is {date!r}; write it like 1972, 1972-01 or 1972-01-15."
        ) from None
    day = period.asfreq("D", "start" if side == "start" else "end")
    if side == "end" and like.freqstr.startswith("W"):
        day -= 6  # a week counts where its last day falls
    return day.asfreq(like.freqstr).ordinal


def _label(ordinal: int, like: pd.Index) -> str:
    if isinstance(like, pd.PeriodIndex):
        return label(pd.Period(ordinal=int(ordinal), freq=like.freqstr))
    return label(ordinal)


def _stretch(missing: Indices, like: pd.Index) -> str:
    """The first unbroken run of some ordinals, in words."""
    run = missing[missing - missing[0] == np.arange(len(missing))]
    last = f" to {_label(run[-1], like)}" if len(run) > 1 else ""
    return _label(run[0], like) + last + (", and more later" if len(run) < len(missing) else "")


def _refuse_skipped(frame: pd.DataFrame, first: int, last: int, name: str) -> None:
    if len(frame) <= last - first:
        missing = np.setdiff1d(np.arange(first, last + 1), ordinals(frame.index))
        raise InputError(f"{name} has a gap: no row for {_stretch(missing, frame.index)}.")


def _refuse_blanks(frame: pd.DataFrame, name: str) -> None:
    blank = np.isnan(frame.to_numpy())
    if blank.any():
        column = blank.any(axis=0).argmax()
        dates = _stretch(ordinals(frame.index)[blank[:, column]], frame.index)
        raise InputError(
            f"{name}: column {frame.columns[column]!r} has a gap: no value for {dates}. Leave it "
            f"out with {option('exclude')}, or set {option('start')} or {option('end')}."
        )


def _on_trading_days(frames: Mapping[str, pd.DataFrame]) -> dict[str, pd.DataFrame]:
    """Daily frames on the days that all have. A day that is blank everywhere is a holiday."""
    days = {name: ordinals(frame.index) for name, frame in frames.items()}
    filled = [days[name][~np.isnan(f.to_numpy()).all(axis=1)] for name, f in frames.items()]
    traded = reduce(np.union1d, filled)
    common = reduce(partial(np.intersect1d, assume_unique=True), days.values(), traded)
    if len(common) == 0:
        raise InputError(f"There are no common periods: no day is in {' and '.join(frames)}.")
    for name, frame in frames.items():
        own = np.intersect1d(days[name], traded, assume_unique=True)
        _refuse_holes(own, traded, frame.index, name)
    return {name: frame[np.isin(days[name], common)] for name, frame in frames.items()}


def _refuse_holes(own: Indices, traded: Indices, like: pd.Index, name: str) -> None:
    """Refuse daily data that lacks more days than holidays explain."""
    fenced = np.concatenate([traded[:1] - 1, own, traded[-1:] + 1])
    if (holes := np.flatnonzero(np.diff(fenced) > LONGEST_CLOSURE)).size:
        missing = np.arange(fenced[holes[0]] + 1, fenced[holes[0] + 1])
        raise InputError(f"{name} has a gap: no values for {_stretch(missing, like)}.")
    if len(traded) - len(own) > max(MOST_HOLIDAYS * len(traded), 3):
        raise InputError(
            f"{name} has gaps: it lacks {len(traded) - len(own):,} of {len(traded):,} trading "
            f"days, first {_label(np.setdiff1d(traded, own)[0], like)}. That is more than holidays."
        )
