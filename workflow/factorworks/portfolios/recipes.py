"""The steps from parsed sources to test assets. Each is a rule, and `fw.load` calls them too."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import pandas as pd

from factorworks.errors import InputError
from factorworks.frames.named import NamedTable, leg, side_by_side
from factorworks.frames.periods import span
from factorworks.portfolios.currencies import currency_portfolios, public_quotes
from factorworks.portfolios.equities import size_neutral, spreads


@dataclass(frozen=True)
class Selection:
    """The periods from `start` to `end`, and the columns whose names match the pattern `keep`."""

    keep: str | None = None
    start: str | None = None
    end: str | None = None

    def of(self, table: NamedTable) -> NamedTable:
        frame = table.frame.loc[self.start : self.end]
        if self.keep is not None:
            frame = frame[[name for name in frame.columns if re.search(self.keep, name)]]
            if frame.shape[1] == 0:
                raise InputError(f"No portfolio's name matches {self.keep!r}.")
        return replace(table, frame=frame)


class Currencies(NamedTuple):
    returns: NamedTable
    rx_hml: NamedTable
    dropped: pd.DataFrame
    carry: NamedTable


def high_minus_low(portfolios: NamedTable, low_minus_high: Sequence[str] = ()) -> NamedTable:
    """Each sort's spread. Those that a set defines the other way round are `low_minus_high`."""
    frame = spreads(portfolios.frame)
    turned = [name for name in frame.columns if name in low_minus_high]
    frame[turned] = -frame[turned]
    return replace(portfolios, frame=frame)


def complete_series(table: NamedTable) -> NamedTable:
    """The series that have a return in every period."""
    kept = table.frame.dropna(axis=1)
    if kept.empty:
        raise InputError(f"{table.origin}: no series is complete over {span(table.frame.index)}.")
    return replace(table, frame=kept)


def size_neutral_factor(portfolios: NamedTable) -> NamedTable:
    return replace(portfolios, frame=size_neutral(portfolios.frame))


def forward_rates(
    spot: NamedTable, differentials: NamedTable, policy_rates: NamedTable
) -> NamedTable:
    quotes = public_quotes(spot.frame, differentials.frame, policy_rates.frame)
    return NamedTable(side_by_side(*quotes), "the public currency panel")


def currencies(
    quotes: NamedTable,
    numeraire: str,
    base: str,
    selection: Selection,
    groups: int = 5,
    bids_and_asks: Sequence[NamedTable] = (),
) -> Currencies:
    """With tables of bids and of asks, every return is net of the spread."""
    mid, *sides = [
        (leg(t.frame, "spot"), leg(t.frame, "forward")) for t in (quotes, *bids_and_asks)
    ]
    bid, ask = sides or (None, None)
    built = currency_portfolios(*mid, numeraire, base, groups, bid=bid, ask=ask)
    built, whole = built.net or built, replace(selection, keep=None)
    origin = f"{quotes.origin}, net of the spread" if sides else quotes.origin
    return Currencies(
        returns=selection.of(NamedTable(built.returns, origin)),
        rx_hml=whole.of(NamedTable(built.factors, f"{origin}, in {numeraire}")),
        dropped=built.dropped,
        carry=whole.of(NamedTable(built.sorted, origin)),
    )
