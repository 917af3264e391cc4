"""AD through time."""

import pandas as pd

from factorworks.errors import InputError
from factorworks.frames.periods import periods_per_year
from factorworks.pricing.inputs import Data, Models, model_data
from factorworks.pricing.settings import whole_number


def rolling_distance(
    returns: Data, factors: Data, models: Models | None = None, years: int = 20
) -> pd.DataFrame:
    """AD in windows a year apart: a column per model, and a row for each window's last period.

    The last window ends with the models' common sample.
    """
    data = model_data(returns, factors, models)
    dates = data.returns.index
    step = periods_per_year(dates)
    length = whole_number("years", years, least=1) * step
    if length > len(dates):
        raise InputError(
            f"Too few periods for a window of {years} years: the sample has {len(dates)}."
        )
    ends = range(len(dates), length - 1, -step)[::-1]
    windows = (data.part(slice(end - length, end)) for end in ends)
    rows = [{model: window.regress(model).distance for model in data.models} for window in windows]
    return pd.DataFrame(rows, dates[[end - 1 for end in ends]])
