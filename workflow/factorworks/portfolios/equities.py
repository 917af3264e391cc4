"""Equity test assets from sorted portfolios, whose columns are named `<sort>/<rank>`."""

import re

import numpy as np
import pandas as pd

from factorworks.errors import InputError
from factorworks.frames.periods import frequency
from factorworks.frames.units import refuse_missing_codes

# Weights on the quintiles of cash profitability, and on the micro, small and big groups.
QUINTILE_WEIGHTS = np.array([-2, -1, 0, 1, 2]) / 3
SIZE_WEIGHTS = np.array([0.25, 0.25, 0.5])


def matching(table: pd.DataFrame, pattern: str) -> pd.DataFrame:
    """The columns whose names contain a match of a regular expression."""
    names = list(filter(re.compile(pattern).search, table.columns))
    if not names:
        raise InputError(f"No portfolio's name matches {pattern!r}.")
    return table[names]


def excess(total: pd.DataFrame, risk_free: pd.Series, name: str) -> pd.DataFrame:
    """Total returns less the risk-free rate; NaN where that rate is unknown."""
    if frequency(total.index) != frequency(risk_free.index):
        raise InputError(
            f"{name} is {frequency(total.index)} but the risk-free rate is "
            f"{frequency(risk_free.index)}: give a risk-free column of the same frequency."
        )
    refuse_missing_codes(total, name)
    refuse_missing_codes(risk_free.to_frame(), name)
    return total - risk_free.reindex(total.index).to_numpy()[:, None]


def spreads(portfolios: pd.DataFrame) -> pd.DataFrame:
    """Each sort's highest portfolio minus its lowest, never re-signed.

    Sorts within size groups (`<sort>/<size>/<rank>`) give the mean of the groups' spreads.
    """
    sorts: dict[str, dict[str, list[str]]] = {}
    for name in portfolios.columns:
        group = name.rpartition("/")[0]
        sorts.setdefault(name.partition("/")[0], {}).setdefault(group, []).append(name)
    return pd.DataFrame(
        {
            sort: sum(portfolios[ranks[-1]] - portfolios[ranks[0]] for ranks in groups.values())
            / len(groups)
            for sort, groups in sorts.items()
        }
    )


def size_neutral_factor(grid: pd.DataFrame) -> pd.DataFrame:
    """A robust-minus-weak factor from one 3 × 5 sort on size and a characteristic."""
    factor = grid.to_numpy() @ np.outer(SIZE_WEIGHTS, QUINTILE_WEIGHTS).ravel()
    return pd.DataFrame({"factor": factor}, grid.index)
