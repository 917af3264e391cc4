"""The protocols that reproduce the fusing paper's tables. Users' data never runs under them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from factorworks.analyses.protocols import (
    REAL_TIME_PROTOCOLS,
    Design,
    Fitted,
    FusingTables,
    Panel,
    Protocol,
    fit_recipes,
    fusing_tables,
    outcomes,
)
from factorworks.analyses.sample import Sample
from factorworks.arrays import Array, Indices
from factorworks.errors import require_known
from factorworks.frames.named import NamedTable
from factorworks.fusing.construction import Recipe
from factorworks.fusing.insample import Fit, fit
from factorworks.fusing.methods import RX_HML
from factorworks.fusing.record import Record
from factorworks.fusing.walkforward import Timing
from factorworks.pricing.grs import GRS

# The paper's in-sample γ, inferred from its Table 6: this grid, but one value for equity RP-PCA.
GRID = np.arange(51.0)
EQUITY_RP = np.array([9.0])


def first_gain(earned: Array) -> Indices:
    """In each period, the first γ on the grid whose return in that period is positive."""
    return np.argmax(earned > 0, axis=1)


@dataclass(frozen=True)
class Published(Protocol):
    full_sample_w: bool = False

    def fit(self, panel: Panel, design: Design) -> dict[str, Fitted]:
        recipes = {method: Recipe(method, self.construction) for method in design.methods}
        if self.full_sample_w and (free := recipes.get("optimal-weight")):
            most = max(design.counts)
            w = fit(panel.returns, [free], GRID, [most], design.floor)[free, most].w
            recipes["optimal-weight"] = free._replace(weight=w)
        fitted = fit_recipes(panel.returns, recipes, GRID, design)
        if panel.rx_hml is None and "rp-pca" in recipes:
            fitted |= fit_recipes(panel.returns, {"rp-pca": recipes["rp-pca"]}, EQUITY_RP, design)
        return fitted

    def grs(self, result: Fit | Record) -> GRS:
        return result.grs(count_all_assets=True) if isinstance(result, Fit) else result.grs()


# From the paper's tables to real time, one convention at a time.
PROTOCOLS = {
    protocol.name: protocol
    for protocol in [
        Published("published", "tables", Timing(True, first_gain), full_sample_w=True),
        Published("published-past-choices", "tables", Timing(True)),
        Published("published-past-window", "tables"),
        *REAL_TIME_PROTOCOLS,
    ]
}


def fuse(
    sample: Sample,
    total: NamedTable | None,
    design: Design,
    names: Sequence[str],
    with_rx_hml: bool,
) -> FusingTables:
    """The named protocols on a sample. The published ones use `total` returns if given."""
    require_known("protocol", names, PROTOCOLS)
    protocols = [PROTOCOLS[name] for name in names]
    on_total = [p for p in protocols if isinstance(p, Published) and total is not None]
    panel = Panel(sample.returns, None if sample.factors.empty else sample.factors)
    passes = []
    if on_excess := [p for p in protocols if p not in on_total]:
        passes.append(outcomes(panel, design, on_excess))
    if total and on_total:
        passes.append(outcomes(Panel(total.frame.loc[sample.returns.index]), design, on_total))
    # Outcomes are large, so they are tabulated one at a time.
    found = (o for each in passes for o in each if with_rx_hml or o.method != RX_HML)
    tables = fusing_tables(sample, design, found)
    tables.measures["total"] = tables.measures["protocol"].isin([p.name for p in on_total])
    return tables
