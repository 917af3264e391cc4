"""The Hansen-Jagannathan distance of factor models, whose factors need not be returns."""

import pandas as pd

from factorworks.analyses.sample import ALL_FACTORS, Sample, load_sample
from factorworks.frames.dated import Data
from factorworks.pricing.hansen_jagannathan import HJDistance, hansen_jagannathan

# The fields of `HJDistance` as columns of a table.
COLUMNS = ["HJ2", "HJ2_se", "HJ2_adjusted", "HJ2_low", "HJ2_high", "note"]


def hj_distance(
    returns: Data, factors: Data, lags: int | None = None, *, level: float = 0.95
) -> HJDistance:
    """The squared Hansen-Jagannathan distance for excess returns (Kan and Robotti 2008).

    `.squared` is the least e' Cov(R)^-1 e over b, with e = mean(R) - Cov(R, F) b, and `.se` its
    standard error. It is biased upwards, so report `.adjusted`, with its interval `.low` to
    `.high`. The interval holds only for a misspecified model: it is no test of a zero distance.

    >>> import factorworks as fw
    >>> round(fw.hj_distance(fw.load("sample-sorts"), fw.load("sample-factors")).adjusted, 3)
    0.098
    """
    sample = load_sample(returns, factors, non_traded=True)
    return model_distance(sample, ALL_FACTORS, lags=lags, level=level)


def model_distance(sample: Sample, model: str, lags: int | None, level: float = 0.95) -> HJDistance:
    found = hansen_jagannathan(sample.regress(model), sample.factor_values(model), lags, level)
    return found._replace(note=". ".join(filter(None, [found.note, sample.overlap(model)])))


def hj_distances(sample: Sample, lags: int | None = None) -> pd.DataFrame:
    """A row per model."""
    rows = [tuple(model_distance(sample, model, lags)) for model in sample.models]
    return pd.DataFrame(rows, pd.Index(list(sample.models), name="model"), COLUMNS)
