"""Spanning regressions: does a model already price a candidate factor?"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from factorworks.analyses.sample import Models, Sample, load_sample
from factorworks.errors import InputError
from factorworks.frames.dated import Data
from factorworks.pricing.distance import loadings, ols_t
from factorworks.pricing.hac import chosen_lags
from factorworks.pricing.regression import independent_columns, regress
from factorworks.pricing.squared_sharpe import joint_alphas, squared_sharpe


class SpanningTables(NamedTuple):
    spanning: pd.DataFrame  # a row per candidate and model
    joint_spanning: pd.DataFrame  # a row per model


def spanning(
    factors: Data, candidates: str | Sequence[str], models: Models, *, lags: int | None = None
) -> pd.DataFrame:
    """Regress each candidate on each model's other factors, over their common periods.

    A row per (factor, model): alpha, its Newey-West t and two-sided normal p, R², the model's
    maximum Sharpe ratio without and with the candidate, the textbook t_OLS, and the loadings
    `beta_<factor>`. `lags` defaults to floor(4 (T / 100)^(2/9)).
    """
    names = [candidates] if isinstance(candidates, str) else candidates
    return spanning_regressions(load_sample(None, factors, models, more=names), lags)


def joint_spanning(
    factors: Data, candidates: Sequence[str], models: Models, *, lags: int | None = 0
) -> pd.DataFrame:
    """Test that several candidates all have zero alphas on each model's other factors.

    A row per model: the robust statistic F and its p, the number of candidates `tested`, and the
    maximum Sharpe ratio without and with them. This is the nested test of `compare_sharpe`.

    >>> import factorworks as fw
    >>> test = fw.joint_spanning(fw.load("sample-factors"), ["SMB", "HML"], ["CAPM"])
    >>> test[["F", "tested"]].round(1).loc["CAPM"].tolist()
    [11.0, 2.0]
    """
    return joint_tests(load_sample(None, factors, models, more=candidates), lags)


def spanning_regressions(sample: Sample, lags: int | None = None) -> pd.DataFrame:
    """`spanning`, for a sample whose test assets are the candidates."""
    from scipy.special import ndtr

    _require_candidates(sample)
    lags = chosen_lags(lags, len(sample.returns))
    rows = {}
    for candidate in sample.returns.columns:
        for model, members in sample.models.items():
            others = [name for name in members if name != candidate]
            fit = regress(sample.returns[[candidate]].to_numpy(), sample.factors[others].to_numpy())
            alpha, unexplained = fit.alpha[0], fit.residual_variance[0]
            exact = fit.exact[0]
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
                "t_OLS": ols_t(fit)[0],
                **{name: betas[0] for name, betas in loadings(fit, others).items()},
            }
    index = pd.MultiIndex.from_tuples(list(rows), names=["factor", "model"])
    return pd.DataFrame(list(rows.values()), index)


def joint_tests(sample: Sample, lags: int | None = 0) -> pd.DataFrame:
    """`joint_spanning`, for a sample whose test assets are the candidates."""
    _require_candidates(sample)
    rows, candidates = [], sample.returns.to_numpy()
    for members in sample.models.values():
        others = sample.factors[[name for name in members if name not in sample.returns]].to_numpy()
        test, both = joint_alphas(candidates, others, lags), np.hstack([others, candidates])
        without = squared_sharpe(others).value
        with_all = np.nan if test.note else squared_sharpe(both[:, independent_columns(both)]).value
        rows.append(
            {
                "F": test.statistic,
                "p": test.p,
                "tested": test.tested,
                "SR_without": np.sqrt(without),
                "SR_with": np.sqrt(with_all),
                "T": len(candidates),
                "note": test.note,
            }
        )
    return pd.DataFrame(rows, pd.Index(list(sample.models), name="model"))


def spanning_tables(sample: Sample, lags: int | None) -> SpanningTables:
    """The joint test is for two candidates or more. It takes no lags, which distort its size."""
    joint = sample.described(joint_tests(sample).reset_index())
    return SpanningTables(
        sample.described(spanning_regressions(sample, lags).reset_index()),
        joint if sample.returns.shape[1] > 1 else joint.iloc[:0],
    )


def _require_candidates(sample: Sample) -> None:
    if sample.returns.shape[1] == 0:
        raise InputError("Name one candidate factor or more.")
