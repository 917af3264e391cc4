"""What commands and studies keep of a record in percent: its series by date, without positions."""

import math
from typing import NamedTuple, Self

import pandas as pd

from factorworks.fusing.record import Strategy
from factorworks.fusing.trading import Trades

# The usual target for positions, in percent a year.
VOLATILITY = 10
BASIS_POINT = 0.01  # in percent


class Track(NamedTuple):
    returns: pd.Series  # unscaled
    trades: Trades  # at the target volatility

    @classmethod
    def of(cls, strategy: Strategy, per_year: int, volatility: float = VOLATILITY) -> Self:
        return cls(strategy.returns, strategy.trades(volatility / math.sqrt(per_year), "percent"))

    @classmethod
    def from_frame(cls, path: pd.DataFrame) -> Self:
        trades = Trades(path["scaled_returns"], path["leverage"], path["turnover"], "percent")
        return cls(path["returns"], trades)

    def frame(self) -> pd.DataFrame:
        """A row per period, with its last day as `date`."""
        dates = pd.PeriodIndex(self.returns.index).to_timestamp(how="end").normalize()
        series = {
            "returns": self.returns,
            "scaled_returns": self.trades.returns,
            "leverage": self.trades.leverage,
            "turnover": self.trades.turnover,
        }
        return pd.DataFrame(series).reset_index(drop=True).assign(date=dates)
