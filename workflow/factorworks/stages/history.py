"""The models in later years and in rolling windows, each as far as its factors run."""

from collections.abc import Iterator

import pandas as pd

from factorworks.errors import InputError
from factorworks.frames.align import align
from factorworks.pricing.distance import distance_metrics
from factorworks.pricing.rolling import rolling_distance
from factorworks.stages.sample import Sample, joined, sample
from factorworks.stages.store import Inputs, Spec, Tables


def run(inputs: Inputs, spec: Spec) -> Tables:
    """AD depends on the sample's length, so the benchmark is refitted on each model's periods."""
    settings, (assets,) = spec["settings"], spec["assets"]
    benchmark = str(settings["benchmark"]) if str(settings["benchmark"]) in spec["models"] else None
    benchmark = benchmark or next(iter(spec["models"]))
    spec = spec | {"end": None, "model_samples": {}}
    since: list[Spec] = []
    rolling: list[Spec] = []
    for model in spec["models"]:
        both = sample(inputs, spec, assets, dict.fromkeys([model, benchmark]))
        since.append(
            {"model": model, "benchmark": benchmark} | _since(both, model, benchmark, settings)
        )
        rolling += _rolling(sample(inputs, spec, assets, [model]), model, settings["years"])
    columns = ["model", "end", "AD", "years", "sample", "per_year"]
    return {"since": pd.DataFrame(since), "rolling": pd.DataFrame(rolling, columns=columns)}


def _since(both: Sample, model: str, benchmark: str, settings: Spec) -> Spec:
    returns, after = both.data.returns, str(settings["after"])
    try:
        earlier = len(align({"returns": returns}, end=after)[0])
    except InputError:
        earlier = 0
    later = both.data.part(slice(earlier, None))
    if len(later.returns) < later.factors.shape[1] + 2:
        return both.facts | {"sample": "", "trimmed": "", "note": f"Too few periods after {after}"}
    facts = joined({"returns": later.returns}, None, None)[1]
    row: Spec = distance_metrics(later.regress(model)) | facts
    row["AD_benchmark"] = later.regress(benchmark).distance
    return row | {"AD_gap": row["AD"] - row["AD_benchmark"]}


def _rolling(own: Sample, model: str, years: int) -> Iterator[Spec]:
    data = own.data
    if len(data.returns) >= years * own.facts["per_year"]:
        distances = rolling_distance(data.returns, data.factors, data.models, years)[model]
        ends = pd.PeriodIndex(distances.index).to_timestamp(how="end")
        for end, distance in zip(ends, distances, strict=True):
            yield own.facts | {"model": model, "end": end, "AD": distance, "years": years}
