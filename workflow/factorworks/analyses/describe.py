"""The first table of a paper: each series' moments, and their correlations."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from factorworks.analyses.sample import (
    NO_MODELS,
    FactorData,
    Sample,
    factor_names,
    factor_tables,
    load_sample,
)
from factorworks.errors import InputError
from factorworks.frames.align import has_values
from factorworks.frames.dated import Data, unique_names
from factorworks.frames.periods import frequency
from factorworks.names import is_traded
from factorworks.pricing.descriptive import descriptive_statistics


class DescriptionTables(NamedTuple):
    moments: pd.DataFrame  # a row per series
    factor_correlations: pd.DataFrame  # a row per pair


def describe(factors: Data, *, lags: int | None = None) -> pd.DataFrame:
    """A row per factor or portfolio, each on its own periods, `start` to `end`.

    Columns: mean, sd (dividing by T), the ordinary t and Newey and West's t_NW, the Sharpe ratio
    SR, skewness, excess kurtosis, min, max, the autocorrelation AR1, and T. A non-traded factor
    has no SR.

    >>> import factorworks as fw
    >>> fw.describe(fw.load("sample-factors"))["SR"].round(2).to_dict()
    {'MKT': 0.15, 'SMB': 0.06, 'HML': 0.13, 'UMD': 0.18}
    """
    return pd.concat([moments(sample, lags) for sample in each_series(factors)])


def correlations(factors: Data) -> pd.DataFrame:
    """The correlation matrix, with each pair on the periods that the two have in common."""
    return correlation_matrix(each_series(factors))


def moments(sample: Sample, lags: int | None = None) -> pd.DataFrame:
    """`describe`, for the factors of one sample."""
    rows = []
    for name, series in sample.factors.items():
        row = descriptive_statistics(series.to_numpy(), lags) | sample.dates | {"note": ""}
        if not is_traded(str(name)):
            row |= {"SR": np.nan, "note": "A non-traded factor has no Sharpe ratio"}
        rows.append(row)
    return pd.DataFrame(rows, sample.factors.columns.rename("series"))


def correlation_matrix(samples: Sequence[Sample]) -> pd.DataFrame:
    series = pd.concat([sample.factors for sample in samples], axis=1)
    return series.corr(min_periods=3).rename_axis("series")


def description_tables(samples: Sequence[Sample], lags: int | None) -> DescriptionTables:
    """From a sample for each series."""
    rows = [sample.described(moments(sample, lags).reset_index()) for sample in samples]
    pairs = correlation_matrix(samples).melt(
        var_name="other", value_name="correlation", ignore_index=False
    )
    return DescriptionTables(pd.concat(rows), pairs.reset_index())


def each_series(
    factors: FactorData, start: str | None = None, end: str | None = None
) -> list[Sample]:
    """A sample for each series, so that none shortens another.

    One with no values from `start` to `end` is left out, unless that goes for them all.
    """
    series = [
        (replace(table, frame=table.frame[[name]]), name)
        for table in factor_tables(factors)
        for name in factor_names([table])
    ]
    within = [(table, name) for table, name in series if has_values(table.frame[name], start, end)]
    samples = [
        load_sample(None, [table], NO_MODELS, more=[name], start=start, end=end, non_traded=True)
        for table, name in within or series
    ]
    if not samples:
        raise InputError("There is no series to describe.")
    first = samples[0].factors
    for other in (sample.factors for sample in samples):
        if frequency(other.index) != frequency(first.index):
            raise InputError(
                f"{first.columns[0]} is {frequency(first.index)} but {other.columns[0]} is "
                f"{frequency(other.index)}: describe one frequency at a time."
            )
    unique_names((sample.factors.columns[0] for sample in samples), "The data")
    return samples
