"""Intervals for AD and its differences, shares of wins, and the model confidence set.

The intervals are for sqrt(E[AD²]), the AD that a model has in a typical sample of this length.
E[AD²] is the mean squared true alpha, plus the alphas' sampling variance, plus E[c s²]. The sample
AD² estimates it without bias, and like AD it counts imprecision against a model.
"""

import math
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.special import ndtr, ndtri

from factorworks.arrays import Array, Indices
from factorworks.errors import InputError
from factorworks.frames.align import span
from factorworks.pricing.confidence_set import confidence_set_p_values
from factorworks.pricing.models import ModelData
from factorworks.pricing.resampling import resample
from factorworks.pricing.settings import MOST_DRAWS, tail_share, whole_number

__all__ = ["Inference", "resample", "summarise", "tail_probability"]

# Two models are the same when no AD² differs by more than this share of AD² without factors.
SAME = 1e-11


@dataclass(frozen=True)
class Inference:
    models: pd.DataFrame  # by model: AD, low, high, p_best, in_set, p_set
    differences: pd.DataFrame  # a row per pair: model, other, difference, low, high


def summarise(data: ModelData, resampled: Array, level: float = 0.9) -> Inference:
    """Both tables from the results of `resample`, joined along their first axis."""
    if resampled.shape[1:] != (2, len(data.models)):
        raise InputError(f"Draws of shape {resampled.shape} are not `resample`'s for these models.")
    tail = tail_probability(len(resampled), level)
    draws = _correct(data, resampled)
    low, high = _intervals(draws, tail)
    p_set = confidence_set_p_values(draws.distance, draws.corrected - draws.distance)
    models = pd.DataFrame(
        {
            "AD": draws.distance,
            "low": low,
            "high": high,
            "p_best": _shares_of_wins(draws.corrected),
            "in_set": p_set >= round(1 - level, 12),
            "p_set": p_set,
        },
        index=pd.Index(list(data.models), name="model"),
    )
    differences = _differences(draws, models.index, tail)
    for table in (models, differences):
        table.attrs.update(sample=span(data.returns.index), draws=len(resampled), level=level)
    return Inference(models, differences)


def tail_probability(draws: int, level: float) -> float:
    """The probability on each side; refuses too few draws for one to fall there."""
    tail = tail_share(level)
    least = math.ceil(round(1 / tail, 6)) - 1
    whole_number(f"At level {level}, draws", draws, least, MOST_DRAWS)
    return tail


@dataclass(frozen=True)
class _Draws:
    """The sample's AD (m,), and each draw's AD², noise and corrected AD, (draws, m) each."""

    distance: Array
    squares: Array
    noise: Array
    corrected: Array

    def less_later(self, model: int) -> "_Draws":
        """The same for one model less each of those after it."""
        parts = (self.distance, self.squares, self.noise, self.corrected)
        return _Draws(*(part[..., [model]] - part[..., model + 1 :] for part in parts))


def _correct(data: ModelData, resampled: Array) -> _Draws:
    """Shift each model's AD² so that its mean over the draws is the sample's.

    A draw's alphas carry the sample's error and their own, so its AD² is too high by their
    variance. Models that differ only by rounding take the same numbers, so that they tie exactly.
    """
    sample = np.array([data.regress(model).squared_distance for model in data.models])
    returns = data.returns.to_numpy()
    scale = np.mean(returns.mean(axis=0) ** 2 + returns.var(axis=0) / len(returns))
    same = _first_equal(sample, resampled[:, 0], SAME * scale)
    sample, squares, noise = sample[same], resampled[:, 0, same], resampled[:, 1, same]
    corrected = np.sqrt(np.maximum(squares - squares.mean(axis=0) + sample, 0))
    return _Draws(np.sqrt(sample), squares, noise, corrected)


def _first_equal(sample: Array, squares: Array, tolerance: float) -> Indices:
    """For each model, the first with the same AD² in the sample (m,) and all draws (draws, m)."""
    first = []
    for model, value in enumerate(sample):
        close = np.flatnonzero(np.abs(sample - value) <= tolerance)
        gaps = np.abs(squares[:, close] - squares[:, [model]]).max(axis=0)
        first.append(close[gaps <= tolerance][0])
    return np.array(first)


def _intervals(draws: _Draws, tail: float) -> Array:
    """Efron's bias-corrected percentiles (2, m), narrowed by sqrt(1 - Var noise / Var AD²).

    AD² is skewed, so the draws' median is not the estimate, and the correction allows for that.
    With e = a* - a, a draw's |a*|² moves by 2 a'e + |e|². Since a holds an error already, the first
    term alone has at least the variance of the sample's |a|², so the second's is taken out.
    """
    spread = np.maximum(draws.squares.var(axis=0), np.finfo(float).tiny)
    noise_share = np.minimum(draws.noise.var(axis=0), spread / 2) / spread
    bias = ndtri((1 + np.sign(draws.distance - draws.corrected).mean(axis=0)) / 2)
    levels = ndtr(2 * bias[:, None] + ndtri([tail, 1 - tail]))
    columns = zip(draws.corrected.T, levels, strict=True)
    percentiles = np.reshape([np.quantile(*pair, method="weibull") for pair in columns], (-1, 2)).T
    return draws.distance + np.sqrt(1 - noise_share) * (percentiles - draws.distance)


def _shares_of_wins(distances: Array) -> Array:
    wins = distances == distances.min(axis=1, keepdims=True)
    return (wins / wins.sum(axis=1, keepdims=True)).mean(axis=0)


def _differences(draws: _Draws, names: pd.Index, tail: float) -> pd.DataFrame:
    """Each model against the later ones, a model at a time to bound the memory."""
    first, second = np.triu_indices(len(names), 1)
    low, high = np.hstack([_intervals(draws.less_later(i), tail) for i in range(len(names))])
    difference = draws.distance[first] - draws.distance[second]
    pairs = {"model": names[first], "other": names[second]}
    return pd.DataFrame(pairs | {"difference": difference, "low": low, "high": high})
