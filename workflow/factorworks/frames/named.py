"""A dated frame that knows where it came from."""

from collections.abc import Sequence
from dataclasses import dataclass

import pandas as pd


@dataclass(frozen=True)
class NamedTable:
    frame: pd.DataFrame
    origin: str  # what messages and exhibits call it: usually its file's name
    risk_free: str = ""  # the rate that was subtracted from it, in words
    caveats: Sequence[str] = ()  # such as being a stand-in
    rates: pd.DataFrame | None = None  # risk-free rates that stood beside these columns


def side_by_side(spot: pd.DataFrame, forward: pd.DataFrame) -> pd.DataFrame:
    """Currency quotes as one frame, with columns such as `spot/EUR` and `forward/EUR`."""
    return pd.concat([spot.add_prefix("spot/"), forward.add_prefix("forward/")], axis=1)


def leg(quotes: pd.DataFrame, name: str) -> pd.DataFrame:
    """The `spot` or the `forward` rates of such a frame, with a column per currency."""
    columns = [column for column in quotes.columns if column.startswith(f"{name}/")]
    return quotes[columns].rename(columns=lambda column: column.partition("/")[2])
