"""Currency returns, RX and HML from spot and forward rates: equations (18) to (23)."""

from dataclasses import dataclass, replace
from numbers import Integral

import numpy as np
import pandas as pd

from factorworks.arrays import Array
from factorworks.errors import InputError, unknown
from factorworks.frames.jumps import refuse_redenominations

# USD per euro at its launch.
EURO_AT_LAUNCH = 1.16675
EURO_LAUNCH = pd.Period("1998-12", "M")

# Spot and forward rates by month, with a column per currency.
Quotes = tuple[pd.DataFrame, pd.DataFrame]


@dataclass(frozen=True)
class CurrencyPortfolios:
    """Percent per month, dated by the month in which they are earned.

    `net` is the same after the bid-ask spread, if bids and asks were given. Its `returns`, RX and
    carry portfolios are bought, except the first portfolio: HML sells that one, so it shows what
    the seller pays, and HML is still the last portfolio less the first.
    """

    returns: pd.DataFrame  # 100 (s_{t+1} - f_t), a column per currency
    factors: pd.DataFrame  # RX and HML
    dropped: pd.DataFrame  # month and currency: quoted the month before, but not in this one
    sorted: pd.DataFrame  # a column per carry portfolio, lowest forward discount first
    net: "CurrencyPortfolios | None" = None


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
    spot: pd.DataFrame,
    forward: pd.DataFrame,
    numeraire: str = "USD",
    base: str = "USD",
    groups: int = 5,
    *,
    bid: Quotes | None = None,
    ask: Quotes | None = None,
) -> CurrencyPortfolios:
    """Returns to an investor in `numeraire`, from monthly quotes in `base` per unit of currency.

    Each month the quoted currencies are sorted into `groups` carry portfolios by their forward
    discount; equal discounts rank alphabetically. HML is the last portfolio less the first, and
    RX the mean of all currencies. A currency with no quote at t + 1 is left out of that month,
    and listed in `dropped`. `bid` and `ask` are each a pair (spot, forward), and add `.net`.

    >>> months = pd.period_range("2020-01", periods=2, freq="M")
    >>> spot = pd.DataFrame({"AUD": 0.7, "CHF": 1.0}, months)
    >>> carry = currency_portfolios(spot, spot * [0.997, 1.001], groups=2)
    >>> carry.sorted.round(1).to_numpy().tolist()
    [[-0.1, 0.3]]
    """
    s, f = log_quotes(spot, forward, numeraire, base)
    returns, discounts = currency_returns(s, f), forward_discounts(s, f)
    membership = sort_currencies(discounts, groups)
    carry = carry_portfolios(returns, membership, groups)
    gross = CurrencyPortfolios(returns, rx_hml(returns, carry), _dropped(returns, discounts), carry)
    if bid is None and ask is None:
        return gross
    (s_bid, f_bid), (s_ask, f_ask) = _log_sides(bid, ask, s, numeraire, base)
    bought, sold = currency_returns(s_bid, f_ask), currency_returns(s_ask, f_bid)
    net = bought.where(returns.notna())
    held = sold.where(membership == 1, bought).where(returns.notna())
    # Without one member's bid or ask, a portfolio's net return is unknown.
    unquoted = returns.notna() & held.isna()
    incomplete = carry_portfolios(unquoted.astype(float), membership, groups) > 0
    carry = carry_portfolios(held, membership, groups).mask(incomplete)
    factors = rx_hml(net, carry)
    factors["RX"] = factors["RX"].where(net.count(axis=1) == returns.count(axis=1))
    return replace(gross, net=CurrencyPortfolios(net, factors, _dropped(held, discounts), carry))


def log_quotes(
    spot: pd.DataFrame, forward: pd.DataFrame, numeraire: str = "USD", base: str = "USD"
) -> Quotes:
    """s and f in the numeraire per unit, by month. A new numeraire makes the base an asset."""
    s, f = _logs_in_base(spot, forward, base)
    return _crossed(s, s, numeraire), _crossed(f, f, numeraire)


def currency_returns(s: pd.DataFrame, f: pd.DataFrame) -> pd.DataFrame:
    """100 (s_{t+1} - f_t), dated t + 1, of each currency with both quotes at t."""
    return (100 * (s - f.where(s.notna()).shift())).iloc[1:]


def forward_discounts(s: pd.DataFrame, f: pd.DataFrame) -> pd.DataFrame:
    """s_t - f_t, dated t + 1 like the return that it is used to sort."""
    return (s - f).shift().iloc[1:]


def sort_currencies(ranking: pd.DataFrame, groups: int = 5) -> pd.DataFrame:
    """Each currency's group, from 1 for the lowest values of `ranking` in the month; or NaN.

    The end groups have n // groups of the month's n currencies, and at least one. The inner
    groups share the rest evenly, and those nearest the middle take any that are left over.
    Values equal to 12 decimals rank in the order of the columns.
    """
    if isinstance(groups, bool) or not isinstance(groups, Integral) or groups < 2:
        raise InputError(f"groups must be a whole number of at least 2, not {groups!r}.")
    ranks = ranking.round(12).rank(axis=1, method="first").fillna(0).to_numpy(int)
    quoted = ranks.max(axis=1, initial=0)
    membership = np.full(ranks.shape, np.nan)
    for n in np.unique(quoted[quoted > 1]):
        # Rank 0 stands for a currency that is not quoted.
        by_rank = np.append(np.nan, _groups_by_rank(n, groups))
        membership[quoted == n] = by_rank[ranks[quoted == n]]
    return pd.DataFrame(membership, ranking.index, ranking.columns)


def carry_portfolios(
    returns: pd.DataFrame, membership: pd.DataFrame, groups: int = 5
) -> pd.DataFrame:
    """The mean return in each group of `sort_currencies`, as columns P1, P2, ..."""
    inside = membership.to_numpy()[..., None] == np.arange(1, groups + 1)
    inside &= returns.notna().to_numpy()[..., None]
    totals = np.where(inside, returns.to_numpy()[..., None], 0).sum(axis=1)
    members = np.where(inside.any(axis=1), inside.sum(axis=1), np.nan)
    return pd.DataFrame(totals / members, returns.index, [f"P{i + 1}" for i in range(groups)])


def rx_hml(returns: pd.DataFrame, carry: pd.DataFrame) -> pd.DataFrame:
    """RX, the mean of the currencies' returns, and HML, the last carry portfolio less the first."""
    return pd.DataFrame({"RX": returns.mean(axis=1), "HML": carry.iloc[:, -1] - carry.iloc[:, 0]})


def _groups_by_rank(n: int, groups: int) -> Array:
    """The groups of n currencies in ascending order. Of two groups, the median is in neither."""
    end, inner = max(n // groups, 1), np.arange(2, groups)
    middle = np.full(n - 2 * end, np.nan)
    if len(inner):
        centre_first = inner[np.argsort(np.abs(inner - (groups + 1) / 2), kind="stable")]
        middle = np.sort(np.resize(centre_first, len(middle)))
    return np.concatenate([np.full(end, 1), middle, np.full(end, groups)])


def _dropped(returns: pd.DataFrame, discounts: pd.DataFrame) -> pd.DataFrame:
    month, currency = np.nonzero((discounts.notna() & returns.isna()).to_numpy())
    return pd.DataFrame(
        {"month": returns.index[month].astype(str), "currency": returns.columns[currency]}
    )


def _logs_in_base(spot: pd.DataFrame, forward: pd.DataFrame, base: str) -> Quotes:
    from factorworks.frames.dated import dated

    checked = "jumps" not in spot.attrs.get("skip_checks", ())
    spot, forward = dated(spot, "spot").align(dated(forward, "forward"))
    monthly = getattr(spot.index, "freqstr", "") == "M"
    if not monthly or (spot.to_numpy() <= 0).any() or (forward.to_numpy() <= 0).any():
        raise InputError("Spot and forward rates must be monthly and positive.")
    months = pd.period_range(spot.index[0], spot.index[-1], freq="M")
    if checked:
        refuse_redenominations(spot)
    s, f = (pd.DataFrame(np.log(quotes.reindex(months))) for quotes in (spot, forward))
    return s.assign(**{base: 0.0}), f.assign(**{base: 0.0})


def _crossed(logs: pd.DataFrame, opposite: pd.DataFrame, numeraire: str) -> pd.DataFrame:
    """Rates in the numeraire. A cross bid takes the numeraire's ask from `opposite`, and so on."""
    if numeraire not in logs:
        raise unknown("numeraire", numeraire, logs.columns)
    return logs.sub(opposite[numeraire], axis=0).drop(columns=numeraire).sort_index(axis=1)


def _log_sides(
    bid: Quotes | None, ask: Quotes | None, like: pd.DataFrame, numeraire: str, base: str
) -> list[Quotes]:
    """The bids' and the asks' s and f in the numeraire, on the months and currencies of `like`."""
    if not (isinstance(bid, tuple | list) and isinstance(ask, tuple | list)):
        raise InputError("Net returns need both bid and ask, each a pair (spot, forward).")
    bids, asks = [], []
    legs = zip(
        ("spot", "forward"), _logs_in_base(*bid, base), _logs_in_base(*ask, base), strict=True
    )
    for leg, low, high in legs:
        low, high = low.align(high)
        month, currency = np.nonzero((low > high + 1e-12).to_numpy())
        if len(month):
            raise InputError(
                f"The {leg} bid of {low.columns[currency[0]]} is above its ask in "
                f"{low.index[month[0]]}, and {len(month) - 1} more are. Inverting a quote swaps "
                "its sides. Leave a wrong quote empty."
            )
        bids.append(_crossed(low, high, numeraire).reindex_like(like))
        asks.append(_crossed(high, low, numeraire).reindex_like(like))
    return [(bids[0], bids[1]), (asks[0], asks[1])]
