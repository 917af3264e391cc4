import numpy as np
import pytest
import statsmodels.api as sm
from scipy import signal, stats
from statsmodels.stats.sandwich_covariance import S_hac_simple
from statsmodels.tools.numdiff import approx_fprime_cs

from factorworks.errors import InputError
from factorworks.fusing.sharpe_tests import sharpe_difference, sharpe_interval


def delta_method(series, signs, lags):
    """A signed sum of Sharpe ratios and its standard error, from the raw first two moments."""
    moments = np.column_stack([*series, *(x**2 for x in series)])
    mean, k = moments.mean(axis=0), len(series)

    def statistic(m):
        return (m[:k] / np.sqrt(m[k:] - m[:k] ** 2)) @ signs

    gradient = approx_fprime_cs(mean, statistic).ravel()
    covariance = S_hac_simple(moments - mean, nlags=lags) / len(moments) ** 2
    return statistic(mean), np.sqrt(gradient @ covariance @ gradient)


@pytest.mark.parametrize(("lags", "used"), [(0, 0), (12, 12), (None, 6)])
def test_agrees_with_statsmodels(french, lags, used):
    momentum, market = french["Mom"].to_numpy(), french["MktRF"].to_numpy()
    z = stats.norm.ppf(0.975)

    value, error = delta_method([momentum], [1], used)
    expected = (value, value - z * error, value + z * error)
    assert sharpe_interval(momentum, 0.95, lags) == pytest.approx(expected, rel=1e-10)

    value, error = delta_method([momentum, market], [1, -1], used)
    p = 2 * stats.norm.sf(abs(value) / error)
    expected = (value, value - z * error, value + z * error, p)
    assert sharpe_difference(momentum, market, 0.95, lags) == pytest.approx(expected, rel=1e-10)


def test_a_zero_mean_gives_the_newey_west_interval_of_a_mean(french):
    x = (french["HML"] - french["HML"].mean()).to_numpy()
    fit = sm.OLS(x / x.std(), np.ones(len(x))).fit(cov_type="HAC", cov_kwds={"maxlags": 4})
    assert sharpe_interval(x, lags=4)[1:] == pytest.approx(fit.conf_int(0.1)[0], rel=1e-10)


def test_size_and_coverage_with_serial_correlation_and_fat_tails():
    rng = np.random.default_rng(0)
    shocks = rng.standard_t(8, (2000, 2, 450)) * np.sqrt(6 / 8)
    shocks[:, 1] = 0.6 * shocks[:, 0] + 0.8 * shocks[:, 1]
    pairs = 0.2 + signal.lfilter([np.sqrt(1 - 0.25**2)], [1, -0.25], shocks)[..., 50:]

    intervals = np.array([sharpe_interval(x) for x, _ in pairs])
    assert 0.85 < np.mean((intervals[:, 1] < 0.2) & (intervals[:, 2] > 0.2)) < 0.93
    assert 0.07 < np.mean([sharpe_difference(x, 3 * y).p < 0.1 for x, y in pairs]) < 0.15
    assert np.mean([sharpe_difference(x, y, lags=0).p < 0.1 for x, y in pairs]) > 0.17


@pytest.mark.parametrize("leverage", [1, 0.01, 3.7])
def test_the_same_strategy_does_not_differ(french, leverage):
    x = french["Mom"].to_numpy()
    assert sharpe_difference(x, leverage * x) == (0, 0, 0, 1)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"returns": np.full(5, 0.1)}, "returns is constant"),
        ({"benchmark": np.zeros(5)}, "benchmark is constant"),
        ({"returns": np.array([1, 2, np.nan, 4, 5])}, "missing"),
        ({"returns": np.eye(5)}, "one series"),
        ({"returns": np.arange(4.0)}, "same periods"),
        ({"level": 90}, "level"),
        ({"lags": 5}, "lags"),
        ({"lags": 1.5}, "lags"),
    ],
)
def test_refusals(arguments, message):
    usable = {"returns": np.arange(5.0), "benchmark": np.arange(5.0) ** 2}
    with pytest.raises(InputError, match=message):
        sharpe_difference(**usable | arguments)


@pytest.mark.parametrize("periods", [2, 3, 35])
def test_a_short_record_has_a_sharpe_ratio_but_no_interval_or_p(french, periods):
    x, y = french[["Mom", "MktRF"]].to_numpy()[:periods].T
    for result in (sharpe_interval(x), sharpe_difference(x, y)):
        assert np.isfinite(result[0]) and np.isnan(result[1:]).all()


def test_coverage_in_the_shortest_record_that_gets_an_interval():
    draws = np.random.default_rng(1).normal(0.2, 1, (1500, 36))
    intervals = np.array([sharpe_interval(x) for x in draws])
    assert np.mean((intervals[:, 1] < 0.2) & (intervals[:, 2] > 0.2)) > 0.82
