"""Refuse levels given as returns: prices, gross returns and cumulative returns."""

import numpy as np
import pandas as pd

from factorworks.arrays import Array
from factorworks.errors import InputError
from factorworks.frames.checks import doubt, option
from factorworks.frames.periods import periods_per_year, span
from factorworks.frames.rates import roughness
from factorworks.names import has_rate_name

# Fewer values than this say too little about what they are.
FEWEST = 6


def refuse_prices(frame: pd.DataFrame, name: str) -> None:
    """Refuse prices, index levels and gross returns, whatever the unit of true returns is."""
    values = frame.to_numpy()
    positive = np.fmin.reduce(values, axis=0, initial=np.inf) > 0
    if not positive.any():
        return
    # A bill's return is far below the volatility of the risky series next to it.
    risky = values[:, ~positive]
    floor = np.nanstd(risky[:, ~np.isnan(risky).all(axis=0)], axis=0).max(initial=0.9)
    found = {}
    for column in np.flatnonzero(positive).tolist():
        series = values[~np.isnan(values[:, column]), column]
        if len(series) < FEWEST or np.ptp(series) == 0 or has_rate_name(frame.columns[column]):
            continue
        if kind := _level_kind(series, floor):
            found[frame.columns[column]] = (
                f"looks like {kind}, not returns: it stays between {series.min():.4g} and "
                f"{series.max():.4g} from {span(frame.index)}"
            )
    if found:
        raise not_returns(name, found)


def refuse_cumulative(frame: pd.DataFrame, name: str, one_percent: float | None = None) -> None:
    """Refuse a series that wanders like a random walk, in steps as large as risky returns.

    Interest rates wander too, but in small steps. `one_percent` is 1% in the frame's unit; where
    that is unknown, steps are compared with the other series.
    """
    if len(frame) < 24:
        return
    values = frame.to_numpy()
    # Returns change sign every other period, and a random walk seldom does.
    flips = (values[1:] * values[:-1] < 0).sum(axis=0)
    count = len(values) - np.isnan(values).sum(axis=0)
    wandering = {}
    for column in np.flatnonzero((flips < 0.3 * count) & (count >= 24)).tolist():
        series = values[~np.isnan(values[:, column]), column]
        if np.ptp(series) and roughness(series) < 0.3 and not has_rate_name(frame.columns[column]):
            wandering[column] = float(np.median(np.abs(np.diff(series))))
    if not wandering:
        return
    others = np.delete(values, [*wandering, *np.flatnonzero(count == 0)], axis=1)
    if one_percent is not None:
        least = 0.7 * one_percent * np.sqrt(12 / periods_per_year(frame.index))
    elif others.size:
        least = 0.25 * np.nanmedian(np.abs(others))
    else:
        least = 0 if np.nanmin(values) < 0 else np.inf
    fault = "looks like cumulative returns or a level: each value stays close to the one before"
    if found := {frame.columns[at]: fault for at, step in wandering.items() if step > least}:
        raise not_returns(name, found)


def not_returns(name: str, faults: dict[str, str]) -> InputError:
    """The refusal of columns that are not returns. It describes the first and names the others."""
    (first, fault), *others = faults.items()
    listed = ", ".join(repr(column) for column, _ in others[:8])
    more = f" and {len(others) - 8} more" if len(others) > 8 else ""
    also = f" The same goes for {listed}{more}." if others else ""
    return doubt(
        "levels",
        f"{name}: column {first!r} {fault}.{also} Give each period's return, or choose the series "
        f"with {option('columns')} or {option('exclude')}.",
    )


def _level_kind(series: Array, floor: float) -> str | None:
    """What a series of positive values is, if it cannot be returns."""
    middle = np.median(series)
    if roughness(series) < 0.7 and len(series) >= 12:
        return "prices or index levels" if middle > floor else None
    for one in (1, 100):
        if abs(middle / one - 1) < 0.06 and series.std() < 0.25 * one:
            return "gross returns (1 + r) or prices"
    return None
