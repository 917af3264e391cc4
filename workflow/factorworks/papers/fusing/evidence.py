"""The fusing paper's Tables 2, 3 and 6 again, with each convention dropped in turn."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import pandas as pd

from factorworks.analyses.protocols import Design, measures
from factorworks.papers.conventions import evidence
from factorworks.papers.fusing import PAPER
from factorworks.papers.fusing.conventions import Switches
from factorworks.papers.fusing.correlations import correlations
from factorworks.papers.fusing.panels import Assets
from factorworks.papers.fusing.protocols import all_outcomes, published

ALL = "all"


def convention_evidence(sets: Sequence[Assets], designs: Mapping[str, Design]) -> pd.DataFrame:
    variants = {ALL: Switches()}
    variants |= {c.switch: replace(Switches(), **{c.switch: False}) for c in PAPER.conventions}
    values: dict[str, dict[tuple[str, str, str, str], float]] = {name: {} for name in variants}
    for assets in sets:
        protocols = [published(name, switches, assets) for name, switches in variants.items()]
        exhibit, annual = ("table3", "_per_year") if protocols[0].currencies else ("table6", "")
        for outcome in all_outcomes(assets, designs[assets.name], protocols):
            for part, result in (("in-sample", outcome.fit), ("out-of-sample", outcome.record)):
                found = measures(result, outcome.protocol.grs(result))
                panel = f"{assets.name}/K={outcome.n_factors}/{part}"
                for column in ("SR", "RMSE_alpha", "unexplained", "GRS", "p"):
                    value = found.get(column + annual, found[column])
                    values[outcome.protocol.name][exhibit, panel, outcome.method, column] = value
    currencies = [assets for assets in sets if assets.quotes is not None]
    for name, switches in variants.items():
        by_set = {assets.name: published(name, switches, assets) for assets in currencies}
        for each in correlations(currencies, by_set):
            values[name]["table2", each.panel, each.row, each.column] = each.correlation
    return evidence(PAPER, PAPER.conventions, lambda switch: values[switch or ALL])
