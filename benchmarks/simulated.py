"""Simulated returns of any size."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from support import market


class Size(NamedTuple):
    assets: int
    periods: int
    models: int

    def __str__(self) -> str:
        return f"{self.assets:,} × {self.periods:,}, {self.models} models"


def simulated(size: Size) -> tuple[pd.DataFrame, pd.DataFrame, dict[str, list[str]]]:
    """Returns, twelve factors and models of two to six of them. Long samples are daily."""
    returns, factors = market(7, size.periods, size.assets, 12)
    dates = returns.index.to_timestamp()
    if size.periods > 1000:
        dates = pd.bdate_range("1965-01-04", periods=size.periods)
        returns, factors = returns / 4, factors / 4
    random = np.random.default_rng(7)
    picks = (random.choice(factors.columns, 2 + i % 5, replace=False) for i in range(size.models))
    models = {f"m{i}": list(map(str, pick)) for i, pick in enumerate(picks)}
    dates = dates.rename("date")
    return returns.set_axis(dates), factors.set_axis(dates), models
