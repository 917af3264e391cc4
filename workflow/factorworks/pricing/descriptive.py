"""Descriptive statistics of one series."""

import numpy as np

from factorworks.arrays import Array
from factorworks.pricing.hac import robust_se


def descriptive_statistics(series: Array, lags: int | None) -> dict[str, float]:
    """Moments of a series (T,) that is not constant. Like all here, they divide by T.

    `t` is the ordinary t-statistic of the mean, and `t_NW` Newey and West's. `kurtosis` is in
    excess of the normal distribution's, and `AR1` is the first autocorrelation.
    """
    periods, mean, sd = len(series), series.mean(), series.std()
    z = (series - mean) / sd
    return {
        "mean": mean,
        "sd": sd,
        "t": mean / sd * np.sqrt(periods - 1),
        "t_NW": float(mean / robust_se(series - mean, lags)),
        "SR": mean / sd,
        "skewness": np.mean(z**2 * z),
        "kurtosis": np.mean((z**2) ** 2) - 3,
        "min": series.min(),
        "max": series.max(),
        "AR1": float(z[1:] @ z[:-1] / periods),
    }
