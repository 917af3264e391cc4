"""Spanning regressions: does a model already price a candidate factor?"""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from factorworks.frames.dated import dated
from factorworks.pricing.hac import default_lags
from factorworks.pricing.inputs import Data, Models, checked_models, factor_names, model_data
from factorworks.pricing.regression import COLLINEAR, regress


def spanning(
    factors: Data, candidates: str | Sequence[str], models: Models, *, lags: int | None = None
) -> pd.DataFrame:
    """Regress each candidate on each model's other factors, over their common periods.

    A row per (factor, model): alpha, its Newey-West t and two-sided normal p, R², and the
    model's maximum Sharpe ratio without and with the candidate. `lags` defaults to
    floor(4 (T / 100)^(2/9)).
    """
    from scipy.special import ndtr

    (names,) = checked_models({"candidates": candidates}, factor_names(factors)).values()
    data = model_data(dated(factors, "factors")[names], factors, models)
    lags = default_lags(len(data.returns)) if lags is None else lags
    rows = {}
    for candidate in names:
        for model, members in data.models.items():
            others = [name for name in members if name != candidate]
            fit = regress(data.returns[[candidate]].to_numpy(), data.factors[others].to_numpy())
            alpha, unexplained = fit.alpha[0], fit.residual_variance[0]
            exact = unexplained <= COLLINEAR**2 * fit.variance[0]
            t = np.nan if exact else alpha / fit.standard_errors(lags)[0]
            gain = np.nan if exact else alpha**2 / unexplained
            rows[candidate, model] = {
                "alpha": alpha,
                "t": t,
                "p": 2 * ndtr(-abs(t)),
                "R2": 1 - unexplained / fit.variance[0],
                "SR_without": np.sqrt(fit.squared_sharpe),
                "SR_with": np.sqrt(fit.squared_sharpe + gain),
                "T": fit.periods,
            }
    return pd.DataFrame.from_dict(rows, orient="index").rename_axis(["factor", "model"])
