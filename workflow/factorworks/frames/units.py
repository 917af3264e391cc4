"""Refuse values that plainly are not returns in one unit, or not in the stated one."""

from collections.abc import Collection
from typing import Literal

import numpy as np
import pandas as pd
from numpy.lib.stride_tricks import sliding_window_view

from factorworks.arrays import Array
from factorworks.errors import InputError
from factorworks.frames.checks import doubt
from factorworks.frames.codes import refuse_missing_codes
from factorworks.frames.levels import FEWEST, not_returns, refuse_cumulative, refuse_prices
from factorworks.frames.periods import label, periods_per_year, span
from factorworks.names import has_rate_name

Units = Literal["percent", "decimal"]

# The periods compared on each side of a change of unit.
WINDOW = 12
# A median over a file's columns needs no more of them than this.
ENOUGH_COLUMNS = 100


def to_percent(
    frame: pd.DataFrame,
    units: Units,
    name: str,
    skip: Collection[str] = (),
    rates: Collection[str] = (),
) -> pd.DataFrame:
    """A dated frame of returns in percent, after every check of its values but those in `skip`.

    The columns in `rates` are interest rates, which may be of any size.
    """
    if units not in ("percent", "decimal"):
        raise InputError(f"units must be 'percent' or 'decimal', not {units!r}.")
    one_percent = 1 if units == "percent" else 0.01
    if rates and "codes" not in skip:
        refuse_missing_codes(frame[list(rates)], name)
    risky = frame.drop(columns=list(rates)) if rates else frame
    check_returns(risky, name, skip, one_percent)
    enough = (~np.isnan(risky.to_numpy())).sum(axis=0) >= FEWEST
    judged = risky if enough.all() else risky.loc[:, enough]
    if judged.shape[1] and "units" not in skip:
        (_refuse_decimals if units == "percent" else _refuse_percents)(judged, name)
    if judged.shape[1] and "levels" not in skip:
        _refuse_sure_gains(judged, units, name)
    return frame if units == "percent" else frame * 100


def check_returns(
    frame: pd.DataFrame, name: str, skip: Collection[str] = (), one_percent: float | None = None
) -> None:
    """The checks that need no unit. `one_percent`, which is 1% in the frame's, sharpens them."""
    if "codes" not in skip:
        refuse_missing_codes(frame, name)
    if "levels" not in skip:
        refuse_prices(frame, name)
        refuse_cumulative(frame, name, one_percent)
    if "unit-change" not in skip:
        # A frame from Python may hold a currency that left its peg.
        _refuse_unit_change(frame, name, 1 if one_percent else frame.shape[1] / 2)


def _refuse_unit_change(frame: pd.DataFrame, name: str, fewest: float) -> None:
    """Refuse `fewest` or more series whose size changes about a hundredfold at one date."""
    if len(frame) < 2 * FEWEST:
        return
    values = frame.to_numpy()
    whole = len(values) // FEWEST * FEWEST
    size = np.abs(values)
    blocks = [size[start:whole:FEWEST] for start in range(FEWEST)]
    peaks = np.vstack([np.maximum.reduce(blocks), size[-FEWEST:].max(axis=0)])
    peaks[peaks == 0] = np.nan
    suspects = np.fmax.reduce(peaks, axis=0) > 30 * np.fmin.reduce(peaks, axis=0)
    if suspects.sum() < fewest:
        return
    changes = {}
    for column in np.flatnonzero(suspects).tolist():
        rows = np.flatnonzero(size[:, column] > 0)
        if (at := _change_of_size(values[rows, column])) is not None:
            changes[frame.columns[column]] = frame.index[rows[at]]
    if changes and len(changes) >= fewest:
        first, period = next(iter(changes.items()))
        others = f", as do {len(changes) - 1} more" if len(changes) > 1 else ""
        raise doubt(
            "unit-change",
            f"{name}: column {first!r} changes in size about a hundredfold near {label(period)}"
            f"{others}. Is one part in percent and the other in decimals?",
        )


def _change_of_size(series: Array) -> int | None:
    """Where gains and losses become over 35 times larger or smaller for a whole window."""
    if len(series) < 2 * FEWEST:
        return None
    edge = np.full(WINDOW - FEWEST, np.nan)
    windows = sliding_window_view(np.concatenate([edge, series, edge]), WINDOW)
    means = np.log(np.nanmean(np.abs(windows), axis=1))
    jumps = np.abs(means[WINDOW:] - means[:-WINDOW])
    candidates = np.flatnonzero(jumps > np.log(35))
    for at in candidates[np.argsort(-jumps[candidates])].tolist():
        sides = windows[[at, at + WINDOW]]
        typical = np.nanmedian(np.abs(sides), axis=1)
        # One huge return moves a mean but no median, and a rate near zero keeps its sign.
        risky = (sides < 0).any(axis=1).all() and (sides > 0).any(axis=1).all()
        if risky and typical.max() > 25 * typical.min():
            return at + FEWEST
    return None


def _to_monthly(index: pd.Index) -> float:
    """The factor that takes a volatility per period to one per month."""
    return float(np.sqrt(periods_per_year(index) / 12))


def _refuse_decimals(frame: pd.DataFrame, name: str) -> None:
    """Refuse risky series that are too calm to be percent. A few may be pegs or short bills."""
    values = frame.to_numpy()
    risky = np.flatnonzero((values < 0).sum(axis=0) > 0.15 * (~np.isnan(values)).sum(axis=0))
    if len(risky) == 0:
        return
    risky = risky[:: 1 + len(risky) // ENOUGH_COLUMNS]
    volatility = np.nanstd(values[:, risky], axis=0)
    if np.median(volatility) * _to_monthly(frame.index) < (0.12 if len(risky) < 10 else 0.25):
        typical = np.argsort(volatility)[len(risky) // 2]
        raise doubt(
            "units",
            f"{name}: units is percent, but the values look like decimals: column "
            f"{frame.columns[risky[typical]]!r} has a standard deviation of "
            f"{volatility[typical]:.2g} from {span(frame.index)}.",
        )


def _refuse_percents(frame: pd.DataFrame, name: str) -> None:
    """Refuse series that often lose more than everything, or mostly move by a third a month."""
    values = frame.to_numpy()
    count = (~np.isnan(values)).sum(axis=0)
    ruined = (values < -1).sum(axis=0) > np.maximum(1, 0.02 * count)
    large = (np.abs(values) > 0.35 / max(1, _to_monthly(frame.index))).sum(axis=0) / count
    if ruined.any() or np.median(large) > 0.5:
        column = int(ruined.argmax() if ruined.any() else large.argmax())
        row = int(np.nanargmax(np.abs(values[:, column])))
        raise doubt(
            "units",
            f"{name}: units is decimal, but the values look like percent: column "
            f"{frame.columns[column]!r} has {values[row, column]:g} in {label(frame.index[row])}.",
        )


def _refuse_sure_gains(frame: pd.DataFrame, units: Units, name: str) -> None:
    """Refuse a series that never loses and earns over 100% a year, unless it is named a rate."""
    values, found = frame.to_numpy(), {}
    for column in np.flatnonzero(np.fmin.reduce(values, axis=0) >= 0).tolist():
        series = values[~np.isnan(values[:, column]), column]
        typical = np.median(series)
        yearly = typical * periods_per_year(frame.index) / (100 if units == "percent" else 1)
        if yearly > (5 if len(series) < 48 else 1) and not has_rate_name(frame.columns[column]):
            found[frame.columns[column]] = (
                f"cannot be returns in {units}: from {span(frame.index)} it is never negative and "
                f"is typically {typical:.4g}, like a price or an annual rate"
            )
    if found:
        raise not_returns(name, found)
