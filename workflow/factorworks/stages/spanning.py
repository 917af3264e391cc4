"""Regress candidate factors on a study's models."""

from factorworks.pricing.spanning import spanning
from factorworks.stages.sample import sample
from factorworks.stages.store import Inputs, Spec, Tables


def run(inputs: Inputs, spec: Spec) -> Tables:
    settings = spec["settings"]
    common = sample(inputs, spec, None, spec["models"], settings["candidates"])
    data = common.data
    table = spanning(data.factors, settings["candidates"], data.models, lags=settings["lags"])
    return {
        "spanning": table.reset_index().assign(**common.facts, absent=", ".join(settings["absent"]))
    }
