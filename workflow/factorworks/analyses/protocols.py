"""Several methods on one set of assets, in and out of sample, under one or more protocols."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import pandas as pd

from factorworks.analyses.sample import Sample
from factorworks.arrays import Array
from factorworks.frames.periods import periods_per_year, span
from factorworks.fusing.construction import Recipe
from factorworks.fusing.grids import gamma_grid
from factorworks.fusing.insample import Fit, fit, scaled_assets
from factorworks.fusing.methods import METHODS, RX_HML
from factorworks.fusing.record import Record
from factorworks.fusing.track import Track
from factorworks.fusing.walkforward import REAL_TIME, Schedule, Timing, walk, walk_given
from factorworks.pricing.grs import GRS


@dataclass(frozen=True)
class Design:
    """What all protocols share, as the `fusing` section of a study gives it."""

    methods: Sequence[str]
    factors: Sequence[int]
    gammas: Sequence[float]
    window: int = 240
    rolling: bool = False
    floor: float = 0.0
    scaled_test_assets: bool = False

    @property
    def counts(self) -> list[int]:
        return sorted(set(self.factors))

    @property
    def grid(self) -> Array:
        return gamma_grid(self.gammas)

    @property
    def schedule(self) -> Schedule:
        return Schedule(self.window, self.rolling)


class Panel(NamedTuple):
    """The returns that a protocol runs on, with RX and HML for currencies."""

    returns: pd.DataFrame
    rx_hml: pd.DataFrame | None = None


class Fitted(NamedTuple):
    recipe: Recipe
    fits: dict[int, Fit]  # by the number of factors


@dataclass(frozen=True)
class Protocol:
    """How weights are built and what a test period may know. A paper may override the methods."""

    name: str
    construction: str
    timing: Timing = REAL_TIME

    def fit(self, panel: Panel, design: Design) -> dict[str, Fitted]:
        """Each method's recipe, and its fits on the full sample."""
        recipes = {method: Recipe(method, self.construction) for method in design.methods}
        return fit_recipes(panel.returns, recipes, design.grid, design)

    def grs(self, result: Fit | Record) -> GRS:
        return result.grs()


REAL_TIME_PROTOCOLS = [Protocol("real-time", "equations"), Protocol("tables-real-time", "tables")]


class Outcome(NamedTuple):
    protocol: Protocol
    method: str  # its label
    n_factors: int
    fit: Fit
    record: Record


class FusingTables(NamedTuple):
    measures: pd.DataFrame  # a row per protocol, method, K, and in or out of sample
    paths: pd.DataFrame  # the out-of-sample returns, trading, γ and w by date


def fit_recipes(
    returns: pd.DataFrame, recipes: dict[str, Recipe], grid: Array, design: Design
) -> dict[str, Fitted]:
    fits = fit(returns, recipes.values(), grid, design.counts, design.floor)
    return {
        method: Fitted(recipe, {k: fits[recipe, k] for k in design.counts})
        for method, recipe in recipes.items()
    }


def outcomes(panel: Panel, design: Design, protocols: Sequence[Protocol]) -> Iterator[Outcome]:
    """All the protocols and methods share one pass over the windows.

    Each outcome is read when its turn comes. A caller that keeps none needs memory for one.
    """
    returns, counts = panel.returns, design.counts
    fitted = {protocol: protocol.fit(panel, design) for protocol in protocols}
    runs = [(each.recipe, p.timing) for p, methods in fitted.items() for each in methods.values()]
    records = walk(returns, runs, design.grid, counts, design.schedule, design.floor)
    for protocol in protocols:
        if panel.rx_hml is not None:
            record = walk_given(returns, panel.rx_hml, design.schedule, protocol.timing)
            for k in counts:
                yield Outcome(
                    protocol, RX_HML, k, Fit(returns, panel.rx_hml, pd.DataFrame()), record
                )
        for name, (recipe, fits) in fitted[protocol].items():
            for k, in_sample in fits.items():
                if design.scaled_test_assets and not METHODS[name].blend_of:
                    in_sample = replace(in_sample, assets=scaled_assets(returns, name))
                record = records[recipe, protocol.timing, k]
                yield Outcome(protocol, METHODS[name].label, k, in_sample, record)


def measures(result: Fit | Record, test: GRS) -> dict[str, Any]:
    """The fusing paper's measures per period, and per year as it gives them for currencies."""
    per_year = periods_per_year(result.assets.index)
    return {
        "SR": result.sharpe,
        "SR_per_year": result.sharpe * math.sqrt(per_year),
        "RMSE_alpha": result.rmse_alpha,
        "RMSE_alpha_per_year": result.rmse_alpha * (per_year / 100),
        "unexplained": result.unexplained,
        "GRS": test.statistic,
        "p": test.p,
        "r": test.rank,
        "note": test.note,
    }


def fusing_tables(sample: Sample, design: Design, found: Iterable[Outcome]) -> FusingTables:
    """The outcomes on a sample, whose factors are RX and HML if it is one of currencies."""
    rows, paths = [], []
    for protocol, method, count, in_sample, record in found:
        keys: dict[str, Any] = {"protocol": protocol.name, "method": method, "K": count}
        rows.append(
            keys
            | {"part": "in-sample", "periods": span(in_sample.assets.index)}
            | {"gamma": in_sample.gamma, "w": in_sample.w, "mean_w": record.w.mean()}
            | measures(in_sample, protocol.grs(in_sample))
        )
        rows.append(
            keys
            | {"part": "out-of-sample", "periods": span(record.assets.index)}
            | measures(record, protocol.grs(record))
        )
        path = Track.of(record, sample.per_year).frame()
        paths.append(path.assign(gamma=record.gamma.to_numpy(), w=record.w.to_numpy(), **keys))
    table = sample.described(pd.DataFrame(rows))
    table["sample"] = table.pop("periods")
    table = table.assign(
        window=design.window,
        rolling=design.rolling,
        scaled_test_assets=design.scaled_test_assets,
        currencies=not sample.factors.empty,
    )
    return FusingTables(table, pd.concat(paths, ignore_index=True))
