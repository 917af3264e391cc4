"""One stretch of a large bootstrap's draws."""

import pandas as pd

from factorworks.pricing.resampling import resample
from factorworks.stages.sample import sample
from factorworks.stages.store import Inputs, Spec, Tables


def run(inputs: Inputs, spec: Spec) -> Tables:
    settings = spec["settings"]
    data = sample(inputs, spec, spec["assets"][0], spec["models"]).data
    draws = resample(data, range(settings["first"], settings["stop"]), settings["seed"], None)
    return {"draws": pd.DataFrame(draws.reshape(len(draws), -1)).rename(columns=str)}
