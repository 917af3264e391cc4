"""Spanning regressions: does a model already price a candidate factor?"""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from factorworks.analyses.sample import Models, Sample, load_sample
from factorworks.frames.dated import Data
from factorworks.pricing.hac import default_lags
from factorworks.pricing.regression import COLLINEAR, regress


def spanning(
    factors: Data, candidates: str | Sequence[str], models: Models, *, lags: int | None = None
) -> pd.DataFrame:
    """Regress each candidate on each model's other factors, over their common periods.

    A row per (factor, model): alpha, its Newey-West t and two-sided normal p, R², and the
    model's maximum Sharpe ratio without and with the candidate. `lags` defaults to
    floor(4 (T / 100)^(2/9)).
    """
    names = [candidates] if isinstance(candidates, str) else candidates
    return spanning_regressions(load_sample(None, factors, models, more=names), lags)


def spanning_regressions(sample: Sample, lags: int | None = None) -> pd.DataFrame:
    """`spanning`, for a sample whose test assets are the candidates."""
    from scipy.special import ndtr

    lags = default_lags(len(sample.returns)) if lags is None else lags
    rows = {}
    for candidate in sample.returns.columns:
        for model, members in sample.models.items():
            others = [name for name in members if name != candidate]
            fit = regress(sample.returns[[candidate]].to_numpy(), sample.factors[others].to_numpy())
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
