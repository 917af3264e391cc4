"""Distance metrics of Goyal, He and Huh (2019), equations (6) and (9)."""

import numpy as np
import pandas as pd

from factorworks.frames.periods import label
from factorworks.pricing.grs import regression_grs
from factorworks.pricing.inputs import Data, ModelData, Models, model_data
from factorworks.pricing.regression import Regression


def ratio(numerator: float, denominator: float) -> float:
    return numerator / denominator if denominator else np.nan


def distance_metrics(fit: Regression, lags: int | None = None) -> dict[str, float | str]:
    """One row of `compare`. MAR is the mean absolute deviation of the assets' means."""
    mse_alpha = float(np.mean(fit.alpha**2))
    mse_se = float(np.mean(fit.standard_errors(lags) ** 2))
    mae = float(np.abs(fit.alpha).mean())
    test = regression_grs(fit)
    return {
        "AD": np.sqrt(mse_alpha + mse_se),
        "RMSE_alpha": np.sqrt(mse_alpha),
        "RMSE_se": np.sqrt(mse_se),
        "MSE_ratio": ratio(mse_se, mse_alpha),
        "GRS": test.statistic,
        "MAE": mae,
        "MAE_over_MAR": ratio(mae, np.abs(fit.mean - fit.mean.mean()).mean()),
        "AR2": 1 - float(np.mean(fit.residual_variance / fit.variance)),
        "TD": np.sqrt(len(fit.alpha) * (mse_alpha + mse_se)),
        "p": test.p,
        "T": fit.periods,
        "r": test.rank,
        "SR": np.sqrt(fit.squared_sharpe),
        "note": test.note,
    }


def compare(
    returns: Data, factors: Data, models: Models | None = None, *, lags: int | None = None
) -> pd.DataFrame:
    """Compare factor models on their common periods, `start` to `end`: a row per model.

    `returns` are excess returns. `r` is the rank behind GRS, `SR` the factors' maximum Sharpe
    ratio, and `note` the reason where GRS is undefined. With `lags`, the standard errors in
    AD, TD, RMSE_se and MSE_ratio are Newey and West's.
    """
    return comparison(model_data(returns, factors, models), lags)


def comparison(data: ModelData, lags: int | None = None) -> pd.DataFrame:
    sample = {"start": label(data.returns.index[0]), "end": label(data.returns.index[-1])}
    rows = [distance_metrics(data.regress(model), lags) | sample for model in data.models]
    return pd.DataFrame(rows, index=pd.Index(list(data.models), name="model"))


def pricing_errors(returns: Data, factors: Data, *, lags: int | None = None) -> pd.DataFrame:
    """alpha, its standard error se, t = alpha / se and d = sqrt(alpha² + se²) for each asset."""
    data = model_data(returns, factors, None)
    return asset_errors(data.regress(*data.models), data.returns.columns, lags)


def asset_errors(fit: Regression, assets: pd.Index, lags: int | None = None) -> pd.DataFrame:
    se = fit.standard_errors(lags)
    t = np.divide(fit.alpha, se, out=np.full_like(se, np.nan), where=se > 0)
    return pd.DataFrame(
        {"alpha": fit.alpha, "se": se, "t": t, "d": np.hypot(fit.alpha, se)},
        index=assets.rename("asset"),
    )
