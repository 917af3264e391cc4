"""AD under prior uncertainty about alpha, distance equivalence, and the value of each factor."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, overload

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from factorworks.analyses.sample import Sample, common_periods, load_sample
from factorworks.analyses.study_data import StudyData
from factorworks.arrays import Array
from factorworks.frames.dated import Data
from factorworks.pricing.distance import ratio
from factorworks.pricing.priors import PriorCurve, equivalence
from factorworks.pricing.regression import regress

# The distance paper's footnote 14: two distances within half a basis point are about equivalent.
NEARLY_EQUAL = 0.005


class PriorTables(NamedTuple):
    grid: pd.DataFrame
    curves: pd.DataFrame
    equivalence: pd.DataFrame
    near_equivalence: pd.DataFrame
    exclusions: pd.DataFrame


class Fitted(NamedTuple):
    curve: PriorCurve
    sample: Sample


@overload
def average_distance(returns: Data, factors: Data, prior_sd: float = 0.0) -> float: ...
@overload
def average_distance(returns: Data, factors: Data, prior_sd: Array | list[float]) -> Array: ...
def average_distance(returns: Data, factors: Data, prior_sd: ArrayLike = 0.0) -> float | Array:
    """AD of the model made of all `factors`, at a prior standard deviation of alpha.

    `prior_sd` is per period and in the returns' unit: for monthly returns in percent, 2% a
    year is 2 / 12. An array of priors gives an array.
    """
    sample = load_sample(returns, factors)
    distance = PriorCurve(sample.regress(*sample.models)).distance(prior_sd)
    return distance if distance.ndim else float(distance)


def equivalent_prior(returns: Data, alternative_factors: Data, benchmark_factors: Data) -> float:
    """The prior standard deviation that brings the alternative's AD down to the benchmark's.

    Both models are fitted on their common periods. If the alternative is the better one, the
    two swap roles and the result is negative.
    """
    assets, *models = common_periods(
        returns=returns,
        alternative_factors=alternative_factors,
        benchmark_factors=benchmark_factors,
    )
    fits = (regress(assets.to_numpy(), model.to_numpy(), list(model.columns)) for model in models)
    return equivalence(*map(PriorCurve, fits))


def prior_tables(
    data: StudyData, sigmas: Sequence[float], benchmarks: Sequence[str], scales: Mapping[str, float]
) -> PriorTables:
    """Each table on each scale of σ. A scale says what "1%" is, in percent per year."""
    fitted = {
        model: Fitted(PriorCurve(sample.regress(model)).without_residuals(), sample)
        for sample in data.samples()
        for model in sample.models
    }
    per_year = next(iter(fitted.values())).sample.per_year
    units = {scale: yearly / per_year for scale, yearly in scales.items()}
    at_hand = [benchmark for benchmark in benchmarks if benchmark in fitted]
    pairs = [
        _equivalence(data, fitted, model, benchmark)
        for benchmark in at_hand
        for model in fitted
        if model != benchmark
    ]
    triangles = [_exclusions(benchmark, fitted[benchmark]) for benchmark in at_hand]
    grid = _grid(fitted, units, np.array(sigmas, dtype=float))
    return PriorTables(
        grid=grid,
        curves=_grid(fitted, units, np.linspace(0, max(sigmas) or 10, 101)),
        equivalence=_on_each_scale(pairs, units),
        near_equivalence=_near_equivalence(grid),
        exclusions=_on_each_scale(triangles, units),
    )


def _grid(fitted: Mapping[str, Fitted], units: Mapping[str, float], sigmas: Array) -> pd.DataFrame:
    tables = []
    for scale, unit in units.items():
        for model, (curve, sample) in fitted.items():
            mean_part, covariance_part = curve.parts(sigmas * unit)
            columns = {
                "scale": scale,
                "sigma": sigmas,
                "model": model,
                "AD": np.sqrt(mean_part + covariance_part),
                "RMSE_alpha": np.sqrt(mean_part),
                "RMSE_se": np.sqrt(covariance_part),
                "MSE_ratio": list(map(ratio, covariance_part, mean_part)),
            }
            tables.append(sample.described(columns))
    return pd.concat(tables, ignore_index=True)


def _equivalence(
    data: StudyData, fitted: Mapping[str, Fitted], model: str, benchmark: str
) -> pd.DataFrame:
    """σ* per period, on the two models' common periods."""
    (curve, sample), (target, other) = fitted[model], fitted[benchmark]
    if sample.periods != other.periods:
        sample = data.sample([model, benchmark])
        curve, target = (PriorCurve(sample.regress(name)) for name in (model, benchmark))
    prior = equivalence(curve, target)
    return sample.described({"model": [model], "benchmark": benchmark, "prior": prior})


def _exclusions(benchmark: str, fitted: Fitted) -> pd.DataFrame:
    """The benchmark without each unbroken run of its factors."""
    curve, sample = fitted
    names, rows = sample.models[benchmark], []
    for last in range(len(names)):
        for first in range(last + 1):
            kept = sample.factors[names[:first] + names[last + 1 :]]
            smaller = PriorCurve(regress(sample.returns.to_numpy(), kept.to_numpy()))
            rows.append((names[first : last + 1], smaller.dogmatic, equivalence(smaller, curve)))
    table = pd.DataFrame(rows, columns=["without", "AD", "prior"]).assign(model=benchmark)
    return sample.described(table)


def _on_each_scale(tables: list[pd.DataFrame], units: Mapping[str, float]) -> pd.DataFrame:
    if not tables:
        return pd.DataFrame()
    table = pd.concat(tables)
    scaled = [table.assign(scale=s, sigma_star=table["prior"] / unit) for s, unit in units.items()]
    return pd.concat(scaled, ignore_index=True)


def _near_equivalence(grid: pd.DataFrame) -> pd.DataFrame:
    """The rows of the grid, above σ = 0, whose AD is `near` that of other models at σ = 0."""
    at_zero = grid[grid["sigma"] == 0]
    dogmatic = dict(zip(at_zero["model"], at_zero["AD"], strict=True))
    table = grid[grid["sigma"] > 0].sort_values("sigma", kind="stable", ignore_index=True)
    near = [
        [
            other
            for other, ad in dogmatic.items()
            if other != model and abs(ad - own) <= NEARLY_EQUAL
        ]
        for model, own in zip(table["model"], table["AD"], strict=True)
    ]
    table = table.assign(near=list(map(", ".join, near)), equivalents=list(map(len, near)))
    return table[table["equivalents"] > 0].reset_index(drop=True)
