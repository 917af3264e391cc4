"""Robust standard errors the slow way: numerical derivatives, and statsmodels' Newey-West sum."""

import numpy as np
from statsmodels.stats.sandwich_covariance import S_hac_simple


def numerical_covariance(statistic, series, lags, step=1e-5):
    """statistic(mean, covariance) of series (T, n), and its covariance matrix."""
    mean, cov = series.mean(axis=0), np.cov(series.T, bias=True)
    influences = []
    for d in series - mean:
        up, down = (
            statistic(mean + h * d, cov + h * (np.outer(d, d) - cov)) for h in (step, -step)
        )
        influences.append((up - down) / (2 * step))
    return statistic(mean, cov), S_hac_simple(np.array(influences), lags) / len(series) ** 2


def numerical_se(statistic, series, lags):
    value, covariance = numerical_covariance(statistic, series, lags)
    return value, np.sqrt(np.diag(covariance))
