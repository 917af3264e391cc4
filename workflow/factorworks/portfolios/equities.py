"""Equity test assets from sorted portfolios, whose columns are named `<sort>/<rank>`."""

import numpy as np
import pandas as pd

# Weights on the quintiles of cash profitability, and on the micro, small and big groups.
QUINTILE_WEIGHTS = np.array([-2, -1, 0, 1, 2]) / 3
SIZE_WEIGHTS = np.array([0.25, 0.25, 0.5])


def spreads(portfolios: pd.DataFrame) -> pd.DataFrame:
    """Each sort's highest portfolio minus its lowest.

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


def size_neutral(grid: pd.DataFrame) -> pd.DataFrame:
    """A robust-minus-weak factor from one 3 × 5 sort on size and a characteristic."""
    factor = grid.to_numpy() @ np.outer(SIZE_WEIGHTS, QUINTILE_WEIGHTS).ravel()
    return pd.DataFrame({"factor": factor}, grid.index)
