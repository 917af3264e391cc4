"""What a portfolio held and earned out of sample, and for factors their pricing errors."""

from dataclasses import dataclass, fields, replace
from typing import Self

import numpy as np
import pandas as pd

from factorworks.fusing.trading import Trades, Trading, Units, plain_units, positive, trade
from factorworks.pricing.grs import GRS, grs


@dataclass(frozen=True, kw_only=True)
class Strategy:
    """A portfolio's record, with a row for each out-of-sample period. Measures are per period.

    `next_holdings` are the positions for the period after the data ends, on the scale of
    `holdings`. `scaled` puts both at a target volatility.
    """

    returns: pd.Series
    holdings: pd.DataFrame  # the position in each column of `traded`, set before the period
    expected_sd: pd.Series  # sqrt(h'Σh), with the Σ of the window before the period
    traded: pd.DataFrame  # the excess returns of what it holds
    next_holdings: pd.Series
    next_expected_sd: float

    @property
    def sharpe(self) -> float:
        """mean / sd of the returns, with sd dividing by T."""
        returns = self.returns.to_numpy()
        return float(returns.mean() / returns.std())

    def scaled(self, volatility: float) -> Self:
        """The same record with each period's positions sized to an expected sd of `volatility`.

        That is per period and in the returns' unit: 10% a year is `10 / 12**0.5` for monthly
        percent. The size uses the window's Σ alone, so the realised volatility will differ.
        Positions are then multiples of capital.
        """
        expected = np.append(self.expected_sd.to_numpy(), self.next_expected_sd)
        # A portfolio with no risk in its window cannot be sized, and is not held.
        sizes = positive("volatility", volatility) / np.where(expected == 0, np.inf, expected)
        return replace(
            self,
            returns=self.returns * sizes[:-1],
            holdings=self.holdings.mul(sizes[:-1], axis=0),
            expected_sd=self.expected_sd * sizes[:-1],
            next_holdings=self.next_holdings * sizes[-1],
            next_expected_sd=float(self.next_expected_sd * sizes[-1]),
        )

    def trades(self, volatility: float, units: Units | None = None) -> Trades:
        """Returns, leverage and turnover by period at a target volatility, and what costs leave.

        Drift depends on whether the returns are in "percent" or "decimal". Without `units`, the
        assets' volatility must make that plain.
        """
        holdings = self.scaled(volatility).holdings
        return trade(holdings, self.traded, units or plain_units(self.traded, volatility))

    def trading(self, volatility: float, units: Units | None = None) -> Trading:
        """The mean gross leverage and turnover per period of `trades`."""
        return self.trades(volatility, units).averages()

    def redated(self, dates: pd.Index) -> Self:
        """The same record with other labels for its periods."""
        by_date = {
            field.name: value.set_axis(dates)
            for field in fields(self)
            if isinstance(value := getattr(self, field.name), pd.Series | pd.DataFrame)
            and field.name != "next_holdings"
        }
        return replace(self, **by_date)  # type: ignore[arg-type]


@dataclass(frozen=True, kw_only=True)
class Record(Strategy):
    """A walk-forward test of factors. Its portfolio is their tangency portfolio W (W'ΣW)^-1 W'μ.

    That portfolio is unscaled, so its returns have no unit. A test that uses the future has NaN
    for the next period.
    """

    gamma: pd.Series
    w: pd.Series  # a blend's weight on ISR-PCA
    next_gamma: float
    next_w: float
    errors: pd.DataFrame  # residuals of the period's returns across assets, on the window's betas
    assets: pd.DataFrame  # the test assets' returns
    n_factors: int

    @property
    def rmse_alpha(self) -> float:
        """The root mean square of the assets' mean errors."""
        return float(np.sqrt(np.mean(self.errors.to_numpy().mean(axis=0) ** 2)))

    @property
    def unexplained(self) -> float:
        """100 Σ var(error) / Σ var(X)."""
        variances = [frame.to_numpy().var(axis=0).sum() for frame in (self.errors, self.assets)]
        return float(100 * variances[0] / variances[1])

    def grs(self) -> GRS:
        """The GRS formula on the errors, with r = N. It has no exact distribution."""
        errors = self.errors.to_numpy()
        alpha = errors.mean(axis=0)
        return grs(
            alpha,
            errors - alpha,
            self.assets.to_numpy(),
            self.sharpe**2,
            self.n_factors,
            count_all_assets=True,
        )
