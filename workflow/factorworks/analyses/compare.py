"""Distance metrics of factor models, and each test asset's pricing error."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from factorworks.analyses.sample import Models, Sample, load_sample
from factorworks.analyses.study_data import StudyData
from factorworks.frames.dated import Data
from factorworks.pricing.distance import asset_errors, distance_metrics, loadings, ols_t
from factorworks.pricing.hac import chosen_lags


class RegressionTables(NamedTuple):
    metrics: pd.DataFrame  # a row per model
    alphas: pd.DataFrame  # a row per model and test asset


def compare(
    returns: Data, factors: Data, models: Models | None = None, *, lags: int | None = None
) -> pd.DataFrame:
    """Compare factor models on their common periods, `start` to `end`: a row per model.

    `returns` are excess returns. `r` is the rank behind GRS, `SR` the factors' maximum Sharpe
    ratio, and `factors` the columns that were used. `note` says why GRS is undefined, and which
    factors are also test assets.
    With `lags`, the standard errors in AD, TD, RMSE_se and MSE_ratio are Newey and West's.
    """
    sample = load_sample(returns, factors, models)
    table = comparison(sample, lags)
    if sample.also_assets:
        notes = zip(table["note"], map(sample.overlap, sample.models), strict=True)
        table["note"] = [". ".join(filter(None, both)) for both in notes]
    return table


def pricing_errors(returns: Data, factors: Data, *, lags: int | None = None) -> pd.DataFrame:
    """For each asset: alpha, its standard error se, t = alpha / se and d = sqrt(alpha² + se²).

    se is the paper's Bayesian one or, with `lags`, Newey and West's. t_OLS is the textbook t, and
    the columns `beta_<factor>` are the loadings.
    """
    return errors_by_model(load_sample(returns, factors), lags).droplevel("model")


def comparison(sample: Sample, lags: int | None = None) -> pd.DataFrame:
    rows = [
        distance_metrics(sample.regress(model), lags) | sample.dates | {"factors": ", ".join(names)}
        for model, names in sample.models.items()
    ]
    return pd.DataFrame(rows, index=pd.Index(list(sample.models), name="model"))


def errors_by_model(sample: Sample, lags: int | None = None) -> pd.DataFrame:
    errors = {}
    for model, names in sample.models.items():
        fit = sample.regress(model)
        table = asset_errors(fit, sample.returns.columns, lags)
        errors[model] = table.assign(t_OLS=ols_t(fit), **loadings(fit, names))
    return pd.concat(errors, names=["model"])


def regression_tables(data: StudyData, lags: int | None) -> RegressionTables:
    """The paper's metrics and errors, with Newey and West's beside them in columns `..._NW`."""
    metrics, alphas = [], []
    for sample in data.samples():
        used = chosen_lags(lags, len(sample.returns))
        robust = errors_by_model(sample, used)[["se", "t", "d"]].add_suffix("_NW")
        squares = (robust["d_NW"] ** 2).groupby("model").mean()
        table = comparison(sample).assign(AD_NW=np.sqrt(squares), lags=used)
        metrics.append(sample.described(table.reset_index()))
        alphas.append(errors_by_model(sample).join(robust).reset_index())
    return RegressionTables(*(pd.concat(parts, ignore_index=True) for parts in (metrics, alphas)))


def vintage_changes(first: pd.DataFrame, other: pd.DataFrame) -> pd.DataFrame:
    """Two tables of `metrics` side by side, with the ranks by AD and the change in AD."""
    first, other = (
        table.assign(rank=table["AD"].rank(method="min")).set_index("model")
        for table in (first, other)
    )
    both = first.join(other.add_suffix("_other"))
    both["AD_change"] = both["AD_other"] - both["AD"]
    both["rank_moves"] = both["rank"] != both["rank_other"]
    return both.reset_index()
