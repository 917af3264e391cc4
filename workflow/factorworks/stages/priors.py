"""The prior-uncertainty grid, distance equivalence and the factor-exclusion triangles."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from factorworks.pricing.distance import ratio
from factorworks.pricing.priors import PriorCurve, equivalence
from factorworks.pricing.regression import regress
from factorworks.stages.sample import Sample, sample, samples
from factorworks.stages.store import Inputs, Spec, Tables


def run(inputs: Inputs, spec: Spec) -> Tables:
    (assets,), settings = spec["assets"], spec["settings"]
    fitted = {
        model: (PriorCurve(each.data.regress(model)).settled(), each)
        for each in samples(inputs, spec, assets)
        for model in each.data.models
    }
    per_year = next(iter(fitted.values()))[1].facts["per_year"]
    # What a σ of "1%" is per period, with returns in percent.
    units = {
        scale: {"per-year": 1 / per_year, "published": 0.01}[scale] for scale in settings["scales"]
    }
    sigmas = np.array(settings["sigmas"], dtype=float)
    line = np.linspace(0, sigmas.max() or 10, 101)
    pairs: list[Spec] = []
    triangles: list[Spec] = []
    for benchmark in filter(fitted.__contains__, map(str, settings["benchmarks"])):
        triangles += _exclusions(benchmark, *fitted[benchmark])
        for model, (curve, own) in fitted.items():
            if model == benchmark:
                continue
            both, curves = own, [curve, fitted[benchmark][0]]
            if own.facts["sample"] != fitted[benchmark][1].facts["sample"]:
                both = sample(inputs, spec, assets, [model, benchmark])
                curves = [PriorCurve(both.data.regress(name)) for name in (model, benchmark)]
            pairs.append(
                {"model": model, "benchmark": benchmark, "prior": equivalence(*curves)} | both.facts
            )
    return {
        "grid": pd.DataFrame(_grid(fitted, units, sigmas)),
        "curves": pd.DataFrame(_grid(fitted, units, line)),
        "equivalence": _on_scales(pairs, units),
        "exclusions": _on_scales(triangles, units),
    }


def _grid(
    fitted: dict[str, tuple[PriorCurve, Sample]], units: Spec, sigmas: np.ndarray
) -> Iterator[Spec]:
    for scale, unit in units.items():
        for model, (curve, own) in fitted.items():
            for sigma, mean, spread in zip(sigmas, *curve.parts(sigmas * unit), strict=True):
                yield own.facts | {
                    "scale": scale,
                    "sigma": sigma,
                    "model": model,
                    "AD": np.sqrt(mean + spread),
                    "RMSE_alpha": np.sqrt(mean),
                    "RMSE_se": np.sqrt(spread),
                    "MSE_ratio": ratio(spread, mean),
                }


def _exclusions(benchmark: str, curve: PriorCurve, own: Sample) -> Iterator[Spec]:
    """The benchmark without each unbroken run of its factors, from `first` to `last`."""
    names, returns = own.data.models[benchmark], own.data.returns.to_numpy()
    for last in range(len(names)):
        for first in range(last + 1):
            kept = own.data.factors[names[:first] + names[last + 1 :]]
            smaller = PriorCurve(regress(returns, kept.to_numpy()))
            yield own.facts | {
                "benchmark": benchmark,
                "without": names[first : last + 1],
                "AD": smaller.dogmatic,
                "prior": equivalence(smaller, curve),
            }


def _on_scales(rows: list[Spec], units: Spec) -> pd.DataFrame:
    return pd.DataFrame(
        row | {"scale": scale, "sigma_star": row["prior"] / unit}
        for scale, unit in units.items()
        for row in rows
    )
