"""Refuse values that plainly are not returns, or not returns in the stated unit."""

import re
from typing import Literal

import numpy as np
import pandas as pd

from factorworks.arrays import Array
from factorworks.errors import InputError
from factorworks.frames.periods import label, periods_per_year, span

Units = Literal["percent", "decimal"]

MISSING_CODES = (-99.99, -999.0)
# A risk-free rate is positive and slow-moving, like a price.
RATE_NAME = re.compile(r"(.*[^a-z])?(r_?f|rfree|risk.?free|t.?bills?|cash)([^a-z].*)?", re.I)
# Fewer values than this say too little about their unit.
FEWEST = 6


def to_percent(frame: pd.DataFrame, units: Units, name: str) -> pd.DataFrame:
    """A dated frame of returns in percent."""
    if units not in ("percent", "decimal"):
        raise InputError(f"units must be 'percent' or 'decimal', not {units!r}.")
    refuse_missing_codes(frame, name)
    refuse_prices(frame, name)
    judged = frame.loc[:, frame.count().to_numpy() >= FEWEST]
    if judged.shape[1]:
        (_refuse_decimals if units == "percent" else _refuse_percents)(judged, name)
        _refuse_sure_gains(judged, units, name)
    if units == "percent":
        return frame
    percent = frame * 100
    refuse_missing_codes(percent, name)
    return percent


def refuse_prices(frame: pd.DataFrame, name: str) -> None:
    """Refuse prices, index levels and gross returns, whatever the unit of true returns is."""
    values = frame.to_numpy()
    positive = np.fmin.reduce(values, axis=0, initial=np.inf) > 0
    if not positive.any():
        return
    # A bill's return is far below the volatility of the risky series next to it.
    floor = np.nanstd(values[:, ~positive], axis=0).max(initial=0.9)
    for column in np.flatnonzero(positive).tolist():
        series = values[~np.isnan(values[:, column]), column]
        if (
            len(series) < FEWEST
            or np.ptp(series) == 0
            or RATE_NAME.fullmatch(str(frame.columns[column]))
        ):
            continue
        if kind := _level_kind(series, floor):
            raise InputError(
                f"{name}: column {frame.columns[column]!r} looks like {kind}, not returns: it "
                f"stays between {series.min():.4g} and {series.max():.4g} from {span(frame.index)}."
            )


def refuse_missing_codes(frame: pd.DataFrame, name: str) -> None:
    """Refuse -99.99 and -999, and -99.99 divided by 100 along with the returns."""
    values = frame.to_numpy()
    lowest = np.fmin.reduce(values, axis=0, initial=0.0)
    for column in np.flatnonzero((lowest < -99) | (np.abs(lowest + 0.9999) < 1e-7)).tolist():
        series = values[:, column]
        # Stata stores numbers in single precision.
        coded = np.isin(series.round(9), [*MISSING_CODES, round(float(np.float32(-99.99)), 9)])
        scaled = np.abs(series + 0.9999) < 1e-7
        # -0.9999 is an ordinary return in percent, unless it repeats or dwarfs every other loss.
        repeats = (scaled[1:] & scaled[:-1]).any()
        if not coded.any() and (repeats or not (series[~scaled] < -0.6).any()):
            coded = scaled
        if coded.any():
            raise InputError(
                f"{name}: column {frame.columns[column]!r} has {series[coded][0]:g} in "
                f"{span(frame.index[coded])}, a code for a missing value. Leave such cells empty."
            )


def _level_kind(series: Array, floor: float) -> str | None:
    """What a series of positive values is, if it cannot be returns."""
    # Von Neumann's ratio is 2 for independent draws and near 0 for a random walk.
    wanders = np.mean(np.diff(series) ** 2) < 0.7 * series.var()
    middle = np.median(series)
    if wanders and len(series) >= 12:
        return "prices or index levels" if middle > floor else None
    for one in (1, 100):
        if abs(middle / one - 1) < 0.06 and series.std() < 0.25 * one:
            return "gross returns (1 + r) or prices"
    return None


def _to_monthly(index: pd.Index) -> float:
    """The factor that takes a volatility per period to one per month."""
    return float(np.sqrt(periods_per_year(index) / 12))


def _refuse_decimals(frame: pd.DataFrame, name: str) -> None:
    """Refuse risky series that are too calm to be percent. A few may be pegs or short bills."""
    values = frame.to_numpy()
    risky = np.flatnonzero((values < 0).sum(axis=0) > 0.15 * frame.count().to_numpy())
    if len(risky) == 0:
        return
    volatility = np.nanstd(values[:, risky], axis=0)
    if np.median(volatility) * _to_monthly(frame.index) < (0.12 if len(risky) < 10 else 0.25):
        typical = np.argsort(volatility)[len(risky) // 2]
        raise InputError(
            f"{name}: units is percent, but the values look like decimals: column "
            f"{frame.columns[risky[typical]]!r} has a standard deviation of "
            f"{volatility[typical]:.2g} from {span(frame.index)}."
        )


def _refuse_percents(frame: pd.DataFrame, name: str) -> None:
    """Refuse series that often lose more than everything, or mostly move by a third a month."""
    values = frame.to_numpy()
    ruined = (values < -1).sum(axis=0) > np.maximum(1, 0.02 * frame.count().to_numpy())
    moves = np.nanmedian(np.abs(values), axis=0) * max(1, _to_monthly(frame.index))
    if ruined.any() or np.median(moves) > 0.35:
        column = int(ruined.argmax() if ruined.any() else moves.argmax())
        row = int(np.nanargmax(np.abs(values[:, column])))
        raise InputError(
            f"{name}: units is decimal, but the values look like percent: column "
            f"{frame.columns[column]!r} has {values[row, column]:g} in {label(frame.index[row])}."
        )


def _refuse_sure_gains(frame: pd.DataFrame, units: Units, name: str) -> None:
    """Refuse a series that never loses and earns over 100% a year, or a bill that earns 30%."""
    yearly = frame.median() * periods_per_year(frame.index) / (100 if units == "percent" else 1)
    rate = np.array([bool(RATE_NAME.fullmatch(str(column))) for column in frame.columns])
    most = np.where(rate, 0.3, np.where(frame.count() < 24, 5, 1))
    sure = (frame.min() >= 0) & (yearly > most)
    if sure.any():
        column = sure.idxmax()
        raise InputError(
            f"{name}: column {column!r} cannot be returns in {units}: from {span(frame.index)} it "
            f"is never negative and is typically {frame[column].median():.4g}. "
            "Is it a price, an annual rate, or in another unit?"
        )
