"""Pick each month's spot and forward quote from the same day."""

from typing import Literal

import numpy as np
import pandas as pd

from factorworks.errors import InputError
from factorworks.frames.periods import label

# A monthly row may be stamped with the calendar month's end, days after the last trade.
LONG_WEEKEND = pd.Timedelta(days=4)
# A quote this many days earlier in the month than its series' usual day does not end the month.
TOO_EARLY = 5


def month_ends(
    spot: pd.DataFrame, forward: pd.DataFrame, name: str
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """One row of each by month, from sorted quotes by day. Both have the same unbroken months.

    A month without a forward keeps its last spot, which ends the month before's return.
    """
    rows = _month_end_rows(_row_numbers(spot), _row_numbers(forward), name)
    if rows["forward"].isna().all():
        raise InputError(f"{name} and its spot have no common month-end.")
    months = pd.period_range(rows.index.min(), rows.index.max(), freq="M")
    rows = rows.reindex(months).fillna(-1).astype(int)
    return (
        spot.reset_index(drop=True).reindex(rows["spot"]).set_axis(months),
        forward.reset_index(drop=True).reindex(rows["forward"]).set_axis(months),
    )


def _month_end_rows(spot: pd.Series, forward: pd.Series, name: str) -> pd.DataFrame:
    last_spot = _last_in_month(spot.to_frame("spot"))
    if _only_months(spot) or _only_months(forward):
        return last_spot.join(_last_in_month(forward.to_frame("forward")))
    pairs = _same_day(spot, forward)
    _refuse_other_days(spot, forward, pairs, name)
    return _last_in_month(pairs).combine_first(last_spot)[["spot", "forward"]]


def _row_numbers(quotes: pd.DataFrame) -> pd.Series:
    return pd.Series(np.arange(len(quotes), dtype=float), quotes.index)


def _months(quotes: pd.Series | pd.DataFrame) -> pd.PeriodIndex:
    return pd.DatetimeIndex(quotes.index).to_period("M")


def _only_months(quotes: pd.Series) -> bool:
    """Whether the dates name months rather than days, as 202001 and 2020-01-01 do."""
    return bool((pd.DatetimeIndex(quotes.index).day == 1).all())


def _last_in_month(quotes: pd.DataFrame) -> pd.DataFrame:
    """Each month's last row, unless the quotes stop well short of their usual day."""
    last = quotes[~_months(quotes).duplicated(keep="last")]
    days = pd.DatetimeIndex(last.index)
    left = (days.days_in_month - days.day).to_numpy()
    usual = np.median(left) if _months(quotes).is_unique and len(left) else 0
    last = last[left <= usual + (TOO_EARLY if _is_dense(quotes) else TOO_EARLY + 2)]
    return last.set_axis(_months(last))


def _is_dense(quotes: pd.DataFrame) -> bool:
    """Whether quotes come more often than weekly, so that one falls near each month's end."""
    return len(quotes) > 6 * _months(quotes).nunique()


def _same_day(spot: pd.Series, forward: pd.Series) -> pd.DataFrame:
    """The days with both quotes. A monthly series sets the day for a daily one."""
    both = {"spot": spot, "forward": forward}
    monthly = [leg for leg, quotes in both.items() if _months(quotes).is_unique]
    if monthly:
        days = both[monthly[0]].index
        method: Literal["nearest", "ffill"] = "nearest" if len(monthly) == 2 else "ffill"
        both = {
            leg: quotes.reindex(days, method=method, tolerance=LONG_WEEKEND)
            for leg, quotes in both.items()
        }
    return pd.DataFrame(both).dropna()


def _refuse_other_days(spot: pd.Series, forward: pd.Series, pairs: pd.DataFrame, name: str) -> None:
    """Refuse quotes that share no month, or that share months but never a day in them."""
    shared = _months(spot).unique().intersection(_months(forward).unique())
    if shared.empty:
        raise InputError(f"{name}: the spot and the forward have no common months.")
    apart = shared.difference(_months(pairs))
    inner = apart[(apart > shared.min()) & (apart < shared.max())] if len(pairs) else apart
    if len(inner):
        days = [label(quotes.index[_months(quotes) == inner[0]][-1]) for quotes in (spot, forward)]
        raise InputError(
            f"{name}: the spot is dated {days[0]} but the forward {days[1]}. "
            "A month's two quotes must come from the same day."
        )
