"""The returns behind the fusing paper's tables, under its conventions on data."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from factorworks.analyses.protocols import Panel
from factorworks.analyses.sample import Sample
from factorworks.frames.named import leg
from factorworks.papers.fusing.conventions import Switches
from factorworks.portfolios.currencies import (
    carry_portfolios,
    currency_returns,
    forward_discounts,
    log_quotes,
    rx_hml,
    sort_currencies,
)

YEN_FROM = "2020-05"
YEN_SHARE = 0.01


@dataclass(frozen=True)
class Assets:
    """One set of test assets, with what the conventions need beyond its excess returns."""

    name: str
    sample: Sample  # its factors are RX and HML, for currencies
    total: pd.DataFrame | None = None  # where the paper has total returns
    quotes: pd.DataFrame | None = None  # spot and forward rates in USD per unit
    numeraire: str = "USD"
    # Currency panels by (yen, hml_sort): many sets of switches share each one.
    _built: dict[tuple[bool, bool], Panel] = field(default_factory=dict, init=False, repr=False)

    def panel(self, switches: Switches | None) -> Panel:
        """Under some conventions, or under none."""
        returns, factors = self.sample.returns, self.sample.factors
        if switches and switches.total_returns and self.total is not None:
            return Panel(self.total.loc[returns.index])
        if switches and self.quotes is not None and (switches.yen or switches.hml_sort):
            key = (switches.yen, switches.hml_sort)
            if key not in self._built:
                self._built[key] = self._currencies(self.quotes, switches)
            return self._built[key]
        return Panel(returns, None if factors.empty else factors)

    def quote_change(self) -> pd.Series:
        """100 Δlog of the numeraire's market quote: USD per AUD, USD per GBP, JPY per USD."""
        assert self.quotes is not None
        spot = leg(self.quotes, "spot").assign(USD=1.0)[self.numeraire]
        change = 100 * spot.map(np.log).diff().loc[self.sample.returns.index]
        return -change if self.numeraire == "JPY" else change

    def _currencies(self, quotes: pd.DataFrame, switches: Switches) -> Panel:
        spot, forward = leg(quotes, "spot"), leg(quotes, "forward")
        if switches.yen and "JPY" in spot:
            yen = spot["JPY"] * (forward["JPY"] / spot["JPY"]) ** YEN_SHARE
            forward.loc[YEN_FROM:, "JPY"] = yen.loc[YEN_FROM:]
        s, f = log_quotes(spot, forward, self.numeraire)
        returns, ranking = currency_returns(s, f), forward_discounts(s, f)
        if switches.hml_sort:
            against_dollar = forward_discounts(*log_quotes(spot, forward))
            ranking = against_dollar.rename(columns={self.numeraire: "USD"})[returns.columns]
        factors = rx_hml(returns, carry_portfolios(returns, sort_currencies(ranking)))
        months = self.sample.returns.index
        return Panel(returns.loc[months, self.sample.returns.columns], factors.loc[months])
