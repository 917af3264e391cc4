"""Currency returns, RX and HML from spot and forward rates: equations (18) to (23)."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from factorworks.errors import InputError, unknown

# USD per euro at its launch.
EURO_AT_LAUNCH = 1.16675
EURO_LAUNCH = pd.Period("1998-12", "M")


@dataclass(frozen=True)
class CurrencyPortfolios:
    """Percent per month, dated by the month in which they are earned."""

    returns: pd.DataFrame  # 100 (s_{t+1} - f_t), a column per currency
    factors: pd.DataFrame  # RX and HML
    dropped: pd.DataFrame  # month and currency: quoted the month before, but not in this one


def public_quotes(
    spot: pd.DataFrame, verdelhan: pd.DataFrame, policy_rates: pd.DataFrame
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Spot and forward in USD per unit, the forward by covered interest parity.

    The interest differential is Verdelhan's where he has one, and otherwise the gap between
    policy rates. Before 1999 the euro is the German mark.
    """
    months = pd.period_range(verdelhan.index[0], spot.index[-1], freq="M")
    spot, verdelhan, rates = (frame.reindex(months) for frame in (spot, verdelhan, policy_rates))
    differential = verdelhan[[f"differential/{code}" for code in spot]].set_axis(
        spot.columns, axis=1
    )
    before = months <= EURO_LAUNCH
    later_changes = verdelhan.loc[before, "change/DEM"].shift(-1, fill_value=0)
    spot.loc[before, "EUR"] = EURO_AT_LAUNCH * np.exp(later_changes[::-1].cumsum(skipna=False))
    differential.loc[before, "EUR"] = verdelhan.loc[before, "differential/DEM"]
    differential = differential.fillna(rates.sub(rates["USD"], axis=0) / 1200)
    return spot, spot * np.exp(-differential)


def currency_portfolios(
    spot: pd.DataFrame, forward: pd.DataFrame, numeraire: str = "USD", base: str = "USD"
) -> CurrencyPortfolios:
    """Returns to an investor in `numeraire`, from monthly quotes in `base` per unit of currency.

    HML is the top fifth of the currencies quoted at t minus the bottom fifth, by forward
    discount; equal discounts rank alphabetically. A currency with no quote at t + 1 is left out
    of that month's RX and HML, and listed in `dropped`.
    """
    from factorworks.frames.dated import dated

    spot, forward = dated(spot, "spot").align(dated(forward, "forward"))
    if (
        getattr(spot.index, "freqstr", "") != "M"
        or (spot <= 0).any().any()
        or (forward <= 0).any().any()
    ):
        raise InputError("Spot and forward rates must be monthly and positive.")
    months = pd.period_range(spot.index[0], spot.index[-1], freq="M")
    s, f = (_logs(quotes.reindex(months), numeraire, base) for quotes in (spot, forward))
    returns = 100 * (s - f.shift())
    discount = (s - f).round(12).shift()
    returns = returns.where(discount.notna())
    rank, quoted = discount.rank(axis=1, method="first"), discount.count(axis=1)
    fifth = (quoted // 5).clip(lower=1).where(quoted > 1)
    high, low = rank.gt(quoted - fifth, axis=0), rank.le(fifth, axis=0)
    carry = returns.where(high).mean(axis=1) - returns.where(low).mean(axis=1)
    factors = pd.DataFrame({"RX": returns.mean(axis=1), "HML": carry})
    month, currency = np.nonzero((discount.notna() & returns.isna()).to_numpy())
    dropped = pd.DataFrame({"month": months[month].astype(str), "currency": s.columns[currency]})
    return CurrencyPortfolios(returns.iloc[1:], factors.iloc[1:], dropped)


def _logs(quotes: pd.DataFrame, numeraire: str, base: str) -> pd.DataFrame:
    """Log rates in the numeraire per unit; under a new numeraire the base becomes an asset."""
    logs = quotes.apply(np.log).assign(**{base: 0.0})
    if numeraire not in logs:
        raise unknown("numeraire", numeraire, logs.columns)
    return logs.sub(logs[numeraire], axis=0).drop(columns=numeraire).sort_index(axis=1)
