"""The fusing paper's Table 2: correlations of currency factors."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations

import numpy as np
import pandas as pd

from factorworks.analyses.sample import Sample
from factorworks.fusing.construction import Recipe
from factorworks.fusing.insample import fit
from factorworks.papers.fusing.protocols import PROTOCOLS

NAMES = {"pca": "PC", "rp-pca": "RP-PCA", "isr-pca": "ISR-PCA", "sr-pca": "SR-PCA"}
COLUMNS = ["protocol", "assets", "across", "row", "column", "correlation"]


def correlation_table(samples: Mapping[str, Sample], protocols: Sequence[str]) -> pd.DataFrame:
    """Panels A and B under each protocol, from each numeraire's returns with its RX and HML."""
    rows = [
        row for assets in samples for name in protocols for row in _panel_a(samples, assets, name)
    ]
    rows += [row for name in protocols for row in _panel_b(samples, name)]
    table = pd.DataFrame(rows, columns=COLUMNS)
    return table.assign(
        numeraire=table["assets"].map(_numeraire),
        sample=[samples[assets].periods for assets in table["assets"]],
        short=[samples[assets].short for assets in table["assets"]],
    )


def _panel_a(samples: Mapping[str, Sample], assets: str, protocol: str) -> Iterator[tuple]:
    """Each method's first two full-sample factors, at γ = 0, against RX and HML."""
    sample = samples[assets]
    recipes = [Recipe(method, PROTOCOLS[protocol].construction) for method in NAMES]
    fits = fit(sample.returns, recipes, np.zeros(1), [2])
    for recipe, stem in zip(recipes, NAMES.values(), strict=True):
        for number, (_, factor) in enumerate(fits[recipe, 2].factors.items(), 1):
            for name, value in sample.factors.corrwith(factor).items():
                yield protocol, assets, "", f"{stem}{number}", name, value


def _panel_b(samples: Mapping[str, Sample], protocol: str) -> Iterator[tuple]:
    """RX, then HML, across each pair of numeraires."""
    for factor in ("RX", "HML"):
        for first, second in combinations(samples, 2):
            value = samples[first].factors[factor].corr(samples[second].factors[factor])
            yield protocol, second, factor, _numeraire(second), _numeraire(first), value


def _numeraire(assets: str) -> str:
    return assets.removeprefix("fx-")
