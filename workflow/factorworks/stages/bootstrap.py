"""Bootstrap the models' distances on one set of test assets."""

import numpy as np

from factorworks.pricing.bootstrap import resample, summarise
from factorworks.stages.sample import sample
from factorworks.stages.store import Inputs, Spec, Tables


def run(inputs: Inputs, spec: Spec) -> Tables:
    settings = spec["settings"]
    common = sample(inputs, spec, spec["assets"][0], spec["models"])
    parts = [inputs[key]["draws"].to_numpy() for key in inputs if key.startswith("draws ")]
    if parts:
        draws = np.concatenate(parts).reshape(settings["draws"], -1, len(spec["models"]))
    else:
        draws = resample(common.data, range(settings["draws"]), settings["seed"], None)
    inference, facts = summarise(common.data, draws), common.facts | settings
    return {
        "models": inference.models.reset_index().assign(**facts),
        "differences": inference.differences.assign(**facts),
    }
