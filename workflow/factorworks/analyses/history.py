"""AD through time: in rolling windows, and in the years after a date."""

from dataclasses import replace
from typing import NamedTuple

import pandas as pd

from factorworks.analyses.compare import comparison
from factorworks.analyses.sample import Models, Sample, load_sample
from factorworks.analyses.study_data import Limits, StudyData
from factorworks.errors import InputError
from factorworks.frames.align import align
from factorworks.frames.dated import Data
from factorworks.pricing.settings import whole_number


class HistoryTables(NamedTuple):
    since: pd.DataFrame
    rolling: pd.DataFrame


def rolling_distance(
    returns: Data, factors: Data, models: Models | None = None, years: int = 20
) -> pd.DataFrame:
    """AD in windows a year apart: a column per model, and a row for each window's last period.

    The last window ends with the models' common sample.
    """
    return rolling_windows(load_sample(returns, factors, models), years)


def rolling_windows(sample: Sample, years: int) -> pd.DataFrame:
    dates = sample.returns.index
    length = whole_number("years", years, least=1) * sample.per_year
    if length > len(dates):
        raise InputError(
            f"Too few periods for a window of {years} years: the sample has {len(dates)}."
        )
    ends = range(len(dates), length - 1, -sample.per_year)[::-1]
    windows = (sample.part(slice(end - length, end)) for end in ends)
    rows = [
        {model: window.regress(model).distance for model in sample.models} for window in windows
    ]
    return pd.DataFrame(rows, dates[[end - 1 for end in ends]])


def history_tables(data: StudyData, after: str, years: int, benchmark: str | None) -> HistoryTables:
    """Each model as far as its factors run, whatever the study's last date."""
    data = replace(data, limits=Limits(data.limits.start), model_limits={})
    if benchmark is None or benchmark not in data.models:
        benchmark = next(iter(data.models))
    since = [
        _since(data.sample([model, benchmark]), model, benchmark, after) for model in data.models
    ]
    rolling = []
    for model in data.models:
        sample = data.sample([model])
        if len(sample.returns) >= years * sample.per_year:
            distances = rolling_windows(sample, years)[model]
            ends = pd.PeriodIndex(distances.index).to_timestamp(how="end")
            columns = {"model": model, "end": ends, "AD": distances.to_numpy(), "years": years}
            rolling.append(sample.described(columns).drop(columns="trimmed"))
    return HistoryTables(
        pd.concat(since, ignore_index=True),
        pd.concat(rolling, ignore_index=True) if rolling else pd.DataFrame(),
    )


def _since(sample: Sample, model: str, benchmark: str, after: str) -> pd.DataFrame:
    """AD depends on the sample's length, so the benchmark is refitted on the model's periods."""
    try:
        earlier = len(align({"returns": sample.returns}, end=after)[0])
    except InputError:
        earlier = 0
    later = replace(sample.part(slice(earlier, None)), trimmed="", short=False)
    if len(later.returns) < later.factors.shape[1] + 2:
        undefined = ["AD", "RMSE_alpha", "RMSE_se", "T", "AD_benchmark", "AD_gap"]
        row = {"model": [model], "benchmark": benchmark, "note": f"Too few periods after {after}"}
        return sample.described(row | dict.fromkeys(undefined, float("nan"))).assign(
            sample="", trimmed=""
        )
    both = comparison(later)
    table = both.loc[[model]].assign(benchmark=benchmark, AD_benchmark=both["AD"][benchmark])
    table["AD_gap"] = table["AD"] - table["AD_benchmark"]
    return later.described(table.reset_index())
