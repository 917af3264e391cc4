"""The conventions under which a table of constructed factors is built."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from factorworks.arrays import Array
from factorworks.fusing.construction import Recipe
from factorworks.fusing.insample import Fit, fit, scaled_assets
from factorworks.fusing.methods import LABELS, SCALES
from factorworks.fusing.record import Record
from factorworks.fusing.walkforward import REAL_TIME, Schedule, Timing, walk, walk_given

GIVEN = "RX-HML"
# The paper's in-sample γ, inferred from its Table 6: this grid, but one value for equity RP-PCA.
PUBLISHED_GRID = np.arange(51.0)
PUBLISHED_EQUITY_RP = np.array([9.0])


class Protocol(NamedTuple):
    construction: str
    timing: Timing = REAL_TIME
    published: bool = False  # total returns where the paper has them, and its in-sample choices
    full_sample_w: bool = False


# From the paper's tables to real time, one convention at a time.
PROTOCOLS = {
    "published": Protocol("tables", Timing(True, True), published=True, full_sample_w=True),
    "published-past-choices": Protocol("tables", Timing(True, False), published=True),
    "published-past-window": Protocol("tables", published=True),
    "tables-real-time": Protocol("tables"),
    "real-time": Protocol("equations"),
}


class Outcome(NamedTuple):
    protocol: str
    method: str  # its label
    count: int  # type: ignore[assignment]
    fit: Fit
    record: Record


@dataclass(frozen=True)
class Experiment:
    """One set of assets, with everything that all protocols share."""

    excess: pd.DataFrame
    methods: Sequence[str]
    counts: Sequence[int]
    gammas: Array
    schedule: Schedule
    floor: float = 0.0
    total: pd.DataFrame | None = None  # what the published protocols use in place of `excess`
    given: pd.DataFrame | None = None  # RX and HML
    scaled_test_assets: bool = False

    def outcomes(self, protocols: Sequence[str]) -> list[Outcome]:
        """Protocols on the same returns share one pass over the windows."""
        on_total = [p for p in protocols if PROTOCOLS[p].published and self.total is not None]
        on_excess = [p for p in protocols if p not in on_total]
        found = [
            outcome
            for returns, names in ((self.excess, on_excess), (self.total, on_total))
            if returns is not None and names
            for outcome in self._run(returns, names)
        ]
        return sorted(found, key=lambda outcome: protocols.index(outcome.protocol))

    def _run(self, returns: pd.DataFrame, names: list[str]) -> Iterator[Outcome]:
        fits, runs = {}, {}
        for name in names:
            protocol = PROTOCOLS[name]
            for method, (recipe, by_count) in self._fits(returns, protocol).items():
                fits[name, method], runs[name, method] = by_count, (recipe, protocol.timing)
        records = walk(returns, runs.values(), self.gammas, self.counts, self.schedule, self.floor)
        for name in names:
            if self.given is not None:
                record = walk_given(returns, self.given, self.schedule, PROTOCOLS[name].timing)
                given = Fit(returns, self.given, pd.DataFrame())
                yield from (Outcome(name, GIVEN, k, given, record) for k in self.counts)
            for method in self.methods:
                for k in self.counts:
                    fitted = fits[name, method][k]
                    if self.scaled_test_assets and method in SCALES:
                        fitted = replace(fitted, assets=scaled_assets(returns, method))
                    yield Outcome(name, LABELS[method], k, fitted, records[*runs[name, method], k])

    def _fits(
        self, returns: pd.DataFrame, protocol: Protocol
    ) -> dict[str, tuple[Recipe, dict[int, Fit]]]:
        """Each method's recipe under the protocol, and its fits on the full sample."""
        grid = PUBLISHED_GRID if protocol.published else self.gammas
        recipes = {method: Recipe(method, protocol.construction) for method in self.methods}
        if protocol.full_sample_w and (free := recipes.get("optimal-weight")):
            most = max(self.counts)
            w = fit(returns, [free], grid, [most], self.floor)[free, most].w
            recipes["optimal-weight"] = free._replace(weight=w)
        fits = fit(returns, recipes.values(), grid, self.counts, self.floor)
        if protocol.published and self.given is None and "rp-pca" in recipes:
            fits |= fit(returns, [recipes["rp-pca"]], PUBLISHED_EQUITY_RP, self.counts)
        return {
            m: (recipe, {k: fits[recipe, k] for k in self.counts}) for m, recipe in recipes.items()
        }


def given_correlations(
    returns: pd.DataFrame, given: pd.DataFrame, construction: str
) -> pd.DataFrame:
    """Each method's first two full-sample factors at γ = 0 (rows) against RX and HML."""
    recipes = [Recipe(method, construction) for method in ("pca", "rp-pca", "isr-pca", "sr-pca")]
    fits = fit(returns, recipes, np.zeros(1), [2])
    rows = {}
    for recipe in recipes:
        stem = "PC" if recipe.method == "pca" else LABELS[str(recipe.method)]
        for i, (_, factor) in enumerate(fits[recipe, 2].factors.items(), 1):
            rows[f"{stem}{i}"] = given.corrwith(factor)
    return pd.DataFrame(rows).T
