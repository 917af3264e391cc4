"""Regress sets of test assets on models."""

import numpy as np
import pandas as pd

from factorworks.pricing.distance import asset_errors, distance_metrics
from factorworks.pricing.hac import default_lags
from factorworks.stages.sample import samples
from factorworks.stages.store import Inputs, Spec, Tables


def run(inputs: Inputs, spec: Spec) -> Tables:
    """`metrics` has a row per set and model, `alphas` one per asset too. `_NW` is Newey-West."""
    metrics, alphas = [], []
    for assets in spec["assets"]:
        for sample in samples(inputs, spec, assets):
            names, lags = sample.data.returns.columns, spec["settings"]["lags"]
            lags = default_lags(len(sample.data.returns)) if lags is None else lags
            for model in sample.data.models:
                fit, keys = sample.data.regress(model), {"assets": assets, "model": model}
                robust = asset_errors(fit, names, lags).drop(columns="alpha").add_suffix("_NW")
                extra = {"AD_NW": np.sqrt(np.mean(robust["d_NW"] ** 2)), "lags": lags}
                metrics.append(keys | distance_metrics(fit) | extra | sample.facts)
                alphas.append(asset_errors(fit, names).join(robust).reset_index().assign(**keys))
    return {"metrics": pd.DataFrame(metrics), "alphas": pd.concat(alphas, ignore_index=True)}
