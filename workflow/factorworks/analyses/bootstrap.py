"""Bootstrap intervals for AD, shares of wins and the model confidence set."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from factorworks.analyses.sample import Models, Sample, load_sample
from factorworks.arrays import Array
from factorworks.frames.dated import Data
from factorworks.pricing.bootstrap import Inference, summarise, tail_probability
from factorworks.pricing.resampling import resample


class BootstrapTables(NamedTuple):
    intervals: pd.DataFrame
    differences: pd.DataFrame


def bootstrap(
    returns: Data,
    factors: Data,
    models: Models | None = None,
    draws: int = 2000,
    seed: int = 0,
    *,
    block: float | None = None,
    level: float = 0.9,
) -> pd.DataFrame:
    """A row per model, from one stationary block bootstrap of the models' common periods.

    `AD` is the sample's; `low` and `high` bound sqrt(E[AD²]) at `level`; `p_best` is the share of
    draws that the model wins; `in_set` says whether it is in the model confidence set, and `p_set`
    is its p-value there. `block` is the mean block length, by default T^(1/3).
    """
    return infer(load_sample(returns, factors, models), draws, seed, block, level).models


def bootstrap_differences(
    returns: Data,
    factors: Data,
    models: Models | None = None,
    draws: int = 2000,
    seed: int = 0,
    *,
    block: float | None = None,
    level: float = 0.9,
) -> pd.DataFrame:
    """A row per pair of models, on the draws of `bootstrap`.

    `difference` is the AD of `model` less that of `other`, so it is negative when `model` is the
    better one; `low` and `high` are its interval.
    """
    return infer(load_sample(returns, factors, models), draws, seed, block, level).differences


def infer(
    sample: Sample, draws: int, seed: int, block: float | None = None, level: float = 0.9
) -> Inference:
    tail_probability(draws, level)
    return summarise(sample, resample(sample, range(draws), seed, block), level)


def some_draws(sample: Sample, first: int, stop: int, seed: int) -> pd.DataFrame:
    """One stretch of a large bootstrap, with a row per draw."""
    draws = resample(sample, range(first, stop), seed)
    return pd.DataFrame(draws.reshape(len(draws), -1)).rename(columns=str)


def bootstrap_tables(
    sample: Sample, stretches: list[pd.DataFrame], draws: int, seed: int
) -> BootstrapTables:
    """From the `stretches` of draws if there are any. The best model is `other` in its pairs."""
    if stretches:
        resampled: Array = np.concatenate([stretch.to_numpy() for stretch in stretches])
        inference = summarise(sample, resampled.reshape(draws, -1, len(sample.models)))
    else:
        inference = infer(sample, draws, seed)
    pairs, best = inference.differences, inference.models["AD"].idxmin()
    turned = pairs.assign(
        model=pairs["other"],
        other=pairs["model"],
        difference=-pairs["difference"],
        low=-pairs["high"],
        high=-pairs["low"],
    )
    pairs = pairs.mask(pairs["model"] == best, turned)
    pairs["against_best"] = pairs["other"] == best
    intervals = inference.models.reset_index().assign(draws=draws, seed=seed)
    return BootstrapTables(sample.described(intervals), sample.described(pairs))
