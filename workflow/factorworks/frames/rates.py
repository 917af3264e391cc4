"""Tell a risk-free rate from the risky series beside it, by its name and by how it moves."""

import numpy as np
import pandas as pd

from factorworks.arrays import Array
from factorworks.names import EXCESS_MARKET, RISK_FREE, has_rate_name, is_market_name


def roughness(series: Array) -> float:
    """Von Neumann's ratio: 2 for independent draws, and near 0 for a random walk."""
    return float(np.mean(np.diff(series) ** 2) / series.var())


def rate_columns(frame: pd.DataFrame) -> list[str]:
    """The columns that are named like a risk-free rate and move like one; RF itself first.

    The stock whose ticker is RF gains and loses as the other series do, so it is not among them.
    """
    if "rates" in frame.attrs.get("skip_checks", ()):
        return []
    rates = [
        name for name in filter(has_rate_name, frame.columns.tolist()) if _is_calm(frame, name)
    ]
    return sorted(rates, key=lambda name: name.upper() != RISK_FREE)


def risk_free_columns(frame: pd.DataFrame) -> list[str]:
    """The rates that are never test assets, as a portfolio of bills may be."""
    return [name for name in rate_columns(frame) if has_rate_name(name, or_bills=False)]


def unnamed_rates(frame: pd.DataFrame) -> list[str]:
    """The columns that are plainly interest rates, whatever their names.

    Such a series all but never loses and changes slowly.
    """
    values, found = frame.to_numpy(), []
    for column in np.flatnonzero((values < 0).sum(axis=0) < 0.03 * len(values)).tolist():
        series = values[~np.isnan(values[:, column]), column]
        if len(series) < 24 or np.ptp(series) == 0:
            continue
        if (series < 0).mean() < 0.03 and roughness(series) < 1:
            found.append(frame.columns[column])
    return found


def total_markets(frame: pd.DataFrame) -> list[str]:
    """The columns named like the market that are the frame's Mkt-RF plus a rate."""
    markets = list(filter(is_market_name, frame.columns.tolist()))
    excess = next(filter(EXCESS_MARKET.fullmatch, markets), None)
    found = []
    for name in markets:
        if excess is not None and not EXCESS_MARKET.fullmatch(name):
            gap = (frame[name] - frame[excess]).dropna()
            if gap.abs().max() > 0 and gap.diff().std() < 0.25 * frame[excess].std():
                found.append(name)
    return found


def _is_calm(frame: pd.DataFrame, name: str) -> bool:
    """Whether a series keeps its sign, or moves slowly, or is tiny beside the others."""
    series = frame[name].to_numpy()
    series = series[~np.isnan(series)]
    if len(series) < 2 or min((series < 0).mean(), (series > 0).mean()) < 0.1:
        return True
    return roughness(series) < 0.8 or series.std() < 0.1 * frame.drop(columns=name).std().median()
