"""Distance metrics of Goyal, He and Huh (2019), equations (6) and (9)."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from factorworks.arrays import Array
from factorworks.pricing.grs import regression_grs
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


def asset_errors(fit: Regression, assets: pd.Index, lags: int | None = None) -> pd.DataFrame:
    """`se`, `t` and `d` are the paper's Bayesian ones or, with `lags`, Newey and West's."""
    se = fit.standard_errors(lags)
    t = np.divide(fit.alpha, se, out=np.full_like(se, np.nan), where=se > 0)
    return pd.DataFrame(
        {"alpha": fit.alpha, "se": se, "t": t, "d": np.hypot(fit.alpha, se)},
        index=assets.rename("asset"),
    )


def ols_t(fit: Regression) -> Array:
    """The textbook t of each alpha; NaN for an asset with no residual risk."""
    return fit.alpha / np.where(fit.exact, np.nan, fit.ols_standard_errors)


def loadings(fit: Regression, factors: Sequence[str]) -> dict[str, Array]:
    """The assets' betas, as a column `beta_<factor>` for each factor."""
    return {f"beta_{name}": betas for name, betas in zip(factors, fit.beta, strict=True)}
