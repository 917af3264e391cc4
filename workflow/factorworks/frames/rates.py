"""Tell a risk-free rate from the risky series beside it, by its name and by how it moves."""

import re
from collections.abc import Iterable

import numpy as np
import pandas as pd

from factorworks.arrays import Array

_RATE = r"r[_. ]?f(r|ree|rate)?|risk.?(free|less)(.?rate)?|t.?bills?|cash|t[39]0ret|tb\d+ms"
RATE_NAME = re.compile(rf"(.*[^a-z])?({_RATE})([^a-z].*)?", re.IGNORECASE)
MARKET_NAME = re.compile(r"(r_?)?(mkt|market)|r_?m", re.IGNORECASE)
EXCESS_MARKET_NAME = re.compile(r"(mkt|market|r_?m)[-_. ]*(rf|excess)", re.IGNORECASE)


def has_rate_name(name: object) -> bool:
    """Whether a column is named like a risk-free rate: RF, R_F, rf_1m, T-bill, and not Mkt-RF."""
    text = str(name).strip()
    less_rate = re.search(r"(- ?|minus.?)r_?f$", text, re.IGNORECASE)
    return bool(RATE_NAME.fullmatch(text)) and not (less_rate or EXCESS_MARKET_NAME.match(text))


def roughness(series: Array) -> float:
    """Von Neumann's ratio: 2 for independent draws, and near 0 for a random walk."""
    return float(np.mean(np.diff(series) ** 2) / series.var())


def rate_columns(frame: pd.DataFrame) -> list[str]:
    """The columns that are named like a risk-free rate and move like one; RF itself first.

    The stock whose ticker is RF gains and loses as the other series do, so it is not among them.
    """
    names = [name for name in frame.columns.tolist() if has_rate_name(name)]
    rates = [name for name in names if not _is_risky(frame, name)]
    return sorted(rates, key=lambda name: name.upper() != "RF")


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


def excess_market(names: Iterable[str]) -> str | None:
    """The column whose name says that it is the market less the risk-free rate, as Mkt-RF does."""
    return next((name for name in names if EXCESS_MARKET_NAME.fullmatch(name)), None)


def total_markets(frame: pd.DataFrame) -> list[str]:
    """The columns named like the market that are the frame's Mkt-RF plus a rate."""
    excess = excess_market(frame.columns)
    if excess is None:
        return []
    found = []
    for name in filter(MARKET_NAME.fullmatch, frame.columns):
        gap = (frame[name] - frame[excess]).dropna()
        if gap.abs().max() > 0 and gap.diff().std() < 0.25 * frame[excess].std():
            found.append(name)
    return found


def _is_risky(frame: pd.DataFrame, name: str) -> bool:
    """Whether a series gains and loses at random, by amounts like those of the others."""
    series = frame[name].dropna().to_numpy()
    if len(series) < 2 or min((series < 0).mean(), (series > 0).mean()) < 0.1:
        return False
    others = frame.drop(columns=name).std().median()
    return roughness(series) > 0.8 and not series.std() < 0.1 * others
