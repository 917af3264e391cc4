"""Daily exchange rates from FRED."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd


def fred(path: Path, part: str, usd_per_unit: Sequence[str]) -> pd.DataFrame:
    """USD per unit at each month's last quote. An unfinished month is left out."""
    table = pd.read_csv(path, index_col=0, na_values=".")
    if table.empty:
        return table
    quotes = (
        table.iloc[:, 0]
        .astype(float)
        .set_axis(pd.to_datetime(table.index.astype(str), format="%Y-%m-%d"))
    )
    quotes = quotes.sort_index()
    last = quotes.groupby(pd.DatetimeIndex(quotes.index).to_period("M")).last()
    if (quotes.index[-1] + pd.offsets.BDay()).month == quotes.index[-1].month:
        last = last.iloc[:-1]
    return (last if part in usd_per_unit else 1 / last).to_frame(part)
