"""What it takes to hold a portfolio: leverage, turnover after drift, costs and drawdown."""

from dataclasses import dataclass
from numbers import Real
from typing import Literal, NamedTuple

import numpy as np
import pandas as pd
from numpy.polynomial import Polynomial

from factorworks.errors import InputError
from factorworks.frames.dated import dated
from factorworks.frames.periods import periods_per_year

Units = Literal["percent", "decimal"]
# A return of 100% in each unit.
WHOLE = {"percent": 100.0, "decimal": 1.0}
# The typical asset's monthly sd is plainly a decimal below the first, and percent above the second.
PLAINLY_DECIMAL, PLAINLY_PERCENT = 0.15, 0.5


class Trading(NamedTuple):
    """Means per period, as multiples of capital."""

    leverage: float
    turnover: float


@dataclass(frozen=True)
class Trades:
    """A portfolio that is rebalanced every period.

    A cost is in the returns' unit, per unit traded: 10 basis points are 0.1 in percent. Turnover
    leaves out the first purchase, trading inside the assets, and the rolling of forwards.
    """

    returns: pd.Series  # h'x, before costs
    leverage: pd.Series  # Σ|h|
    turnover: pd.Series  # Σ|h - the last period's h after its drift|; NaN in the first period
    units: Units

    def averages(self) -> Trading:
        return Trading(float(self.leverage.mean()), float(self.turnover.mean()))

    def net_returns(self, cost: float) -> pd.Series:
        """The returns less `cost` times the turnover that began the period."""
        paid = positive("cost", cost, or_zero=True) * self.turnover.fillna(0)
        return (self.returns - paid).rename("return")

    def sharpe(self, cost: float = 0.0) -> float:
        """mean / sd of the net returns, per period."""
        net = self.net_returns(cost).to_numpy()
        return float(net.mean() / net.std())

    def drawdown(self, cost: float = 0.0) -> float:
        """The worst fall of the compounded net returns from a peak, in the returns' unit."""
        whole = WHOLE[self.units]
        wealth = np.cumprod(np.maximum(1 + self.net_returns(cost).to_numpy() / whole, 0))
        peak = np.maximum.accumulate(np.maximum(wealth, 1))
        return float(whole * (1 - wealth / peak).max())

    def break_even_cost(self, baseline: "Trades") -> float:
        """The lowest cost, paid by both, at which the net Sharpe ratio falls to the baseline's.

        It is NaN if there is no lead to lose before costs, and infinite if no cost erases it.
        """
        if not self.returns.index.equals(baseline.returns.index) or self.units != baseline.units:
            raise InputError("A break-even cost needs two records with the same periods and unit.")
        if not self.sharpe() > baseline.sharpe() + 1e-12:
            return np.nan
        (mean, variance), (other_mean, other_variance) = self._moments(), baseline._moments()
        # Squaring both Sharpe ratios adds roots at which their signs differ.
        roots = (mean**2 * other_variance - other_mean**2 * variance).roots()
        costs = roots.real[(roots.real > 0) & (np.abs(roots.imag) <= 1e-6 * roots.real)]
        equal = [c for c in costs if abs(self.sharpe(c) - baseline.sharpe(c)) < 1e-6]
        return float(min(equal, default=np.inf))

    def _moments(self) -> tuple[Polynomial, Polynomial]:
        """The net returns' mean and variance, as polynomials in the cost."""
        both = np.array([self.returns, -self.turnover.fillna(0)])
        (returns, cross), (_, turnover) = np.cov(both, bias=True)
        return Polynomial(both.mean(axis=1)), Polynomial([returns, 2 * cross, turnover])


def trade(holdings: pd.DataFrame, returns: pd.DataFrame, units: Units) -> Trades:
    """Hold positions h (T, N), as multiples of capital, through excess returns x (T, N).

    By the end of a period position i has drifted to h_i (1 + x_i) / (1 + h'x), with x in
    decimals. After a loss of all capital nothing is left, and the next positions are bought anew.
    """
    if units not in WHOLE:
        raise InputError(f"units must be 'percent' or 'decimal', not {units!r}.")
    held, x = holdings.to_numpy(), returns.to_numpy()
    earned = np.vecdot(held, x)
    growth = 1 + earned / WHOLE[units]
    drifted = held * (1 + x / WHOLE[units]) / np.where(growth > 0, growth, np.inf)[:, None]
    turnover = np.abs(held[1:] - drifted[:-1]).sum(axis=1)
    return Trades(
        pd.Series(earned, holdings.index, name="return"),
        pd.Series(np.abs(held).sum(axis=1), holdings.index, name="leverage"),
        pd.Series(np.append(np.nan, turnover), holdings.index, name="turnover"),
        units,
    )


def positive(name: str, value: float, or_zero: bool = False) -> float:
    """A setting that must be a finite number above zero."""
    if not isinstance(value, Real) or not 0 <= value < np.inf or (value == 0 and not or_zero):
        least = "0 or more" if or_zero else "above 0"
        raise InputError(f"{name} must be a number, {least}, not {value!r}.")
    return float(value)


def plain_units(returns: pd.DataFrame, volatility: float) -> Units:
    """The unit of some assets' returns and of a target volatility, where it is beyond doubt."""
    sd = np.median(returns.to_numpy().std(axis=0))
    to_monthly = np.sqrt(periods_per_year(dated(returns.iloc[:, :1], "returns").index) / 12)
    if sd * to_monthly > PLAINLY_PERCENT:
        return "percent"
    if max(sd, volatility) * to_monthly < PLAINLY_DECIMAL:
        return "decimal"
    raise InputError(
        f"Returns with a standard deviation of {sd:.2g}, held at a volatility of {volatility:.2g}, "
        "could be in percent or decimals, and drift depends on which. "
        'Pass units="percent" or units="decimal".'
    )
