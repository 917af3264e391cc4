"""The fusing paper's Table 2: correlations of currency factors."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np
import pandas as pd

from factorworks.analyses.protocols import Protocol
from factorworks.fusing.construction import Recipe
from factorworks.fusing.insample import fit
from factorworks.papers.fusing.panels import Assets
from factorworks.papers.fusing.protocols import named_protocols, panel_of
from factorworks.papers.fusing.published import LETTAU_PELGER_GAMMA, Published

NAMES = {"pca": "PC", "rp-pca": "RP-PCA", "isr-pca": "ISR-PCA", "sr-pca": "SR-PCA"}


class Correlation(NamedTuple):
    assets: str
    across: str  # in Panel B, the factor that is compared across numeraires
    row: str
    column: str
    correlation: float

    @property
    def panel(self) -> str:
        return f"cross-numeraire/{self.across}" if self.across else self.assets


def correlation_table(sets: Sequence[Assets], names: Sequence[str]) -> pd.DataFrame:
    """Panels A and B under each named protocol."""
    by_name, rows = {assets.name: assets for assets in sets}, []
    for name in names:
        protocols = {assets.name: named_protocols([name], assets)[0] for assets in sets}
        for each in correlations(sets, protocols):
            assets = by_name[each.assets]
            facts = {"protocol": name, "panel": each.panel, "numeraire": assets.numeraire}
            dates = {"sample": assets.sample.periods, "short": assets.sample.short}
            rows.append(each._asdict() | facts | dates)
    return pd.DataFrame(rows)


def correlations(
    sets: Sequence[Assets], protocols: Mapping[str, Protocol]
) -> Iterator[Correlation]:
    """Each numeraire's first two full-sample factors against RX and HML; then those two factors
    across each pair of numeraires."""
    comparable = {}
    for assets in sets:
        protocol = protocols[assets.name]
        returns, rx_hml = panel_of(assets, protocol)
        assert rx_hml is not None
        for method, stem in NAMES.items():
            for number, (_, factor) in enumerate(_factors(returns, method, protocol).items(), 1):
                for name, value in rx_hml.corrwith(factor).items():
                    yield Correlation(assets.name, "", f"{stem}{number}", str(name), value)
        if isinstance(protocol, Published) and protocol.switches.panel_b:
            rx_hml = rx_hml.assign(HML=rx_hml["HML"] + assets.quote_change())
        comparable[assets.name] = rx_hml
    for name in ("RX", "HML"):
        for first, second in combinations(sets, 2):
            value = comparable[first.name][name].corr(comparable[second.name][name])
            yield Correlation(second.name, name, second.numeraire, first.numeraire, value)


def _factors(returns: pd.DataFrame, method: str, protocol: Protocol) -> pd.DataFrame:
    """At γ = 0, since the paper states none. Under its conventions RP-PCA takes 10."""
    recipe, gamma = Recipe(method, protocol.construction), np.zeros(1)
    if isinstance(protocol, Published):
        recipe = protocol.recipe(method)
        if protocol.switches.in_sample_gamma and method == "rp-pca":
            gamma = LETTAU_PELGER_GAMMA
    return fit(returns, [recipe], gamma, [2])[recipe, 2].factors
