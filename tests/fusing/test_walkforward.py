import numpy as np
import pandas as pd
import pytest
from rppca import RollingRPPCA

import factorworks as fw
import literal
from factorworks.fusing.methods import METHODS
from factorworks.fusing.walkforward import Schedule, walk_given
from support import market

GAMMAS = [-1, 2, 9, 30]
FIELDS = ["returns", "gamma", "w", "holdings", "errors"]


def assert_same(record, expected):
    for field in FIELDS:
        np.testing.assert_allclose(
            getattr(record, field), getattr(expected, field), atol=1e-8, err_msg=field
        )


@pytest.mark.parametrize("rolling", [False, True])
@pytest.mark.parametrize("method", METHODS)
def test_walk_forward_is_the_literal_algorithm(method, rolling):
    returns = market(0, 110, 8)[0] + 0.8
    record = fw.walk_forward(returns, method, 3, GAMMAS, 60, rolling)
    assert_same(record, literal.walk_forward(returns.values, method, 3, GAMMAS, 60, rolling))
    assert record.returns.index.equals(returns.index[60:])


@pytest.mark.parametrize("method", ["sr-pca", "isr-pca"])
@pytest.mark.parametrize(
    ("assets", "window", "rolling"), [(70, 55, False), (120, 40, True), (110, 150, True)]
)
def test_large_panels_and_more_assets_than_months(method, assets, window, rolling):
    returns = market(1, window + 35, assets)[0] + 2.5
    record = fw.walk_forward(returns, method, 4, GAMMAS, window, rolling)
    assert_same(record, literal.walk_forward(returns.values, method, 4, GAMMAS, window, rolling))


def test_rolling_rp_pca_is_rppcas(french):
    returns = french.iloc[:, 5:]
    peer = RollingRPPCA(n_factors=5, gamma=10, window=240).fit(returns.to_numpy())
    earned = np.sum(peer.oos_factors_ * np.array(peer.sharpe_weights_history_), axis=1)
    ours = fw.walk_forward(returns, "rp-pca", 5, [10], 240, rolling=True)
    # rppca's covariances divide by T - 1.
    np.testing.assert_allclose(ours.returns * 239 / 240, earned, atol=1e-9)


@pytest.mark.parametrize("assets", [9, 80])
@pytest.mark.parametrize("method", ["rp-pca", "isr-pca", "optimal-weight"])
def test_no_month_from_t_on_changes_the_choices_for_month_t(method, assets):
    returns = market(2, 170, assets)[0] + 0.8
    before = fw.walk_forward(returns, method, 3, GAMMAS, 100)
    for t in (100, 131, 168):
        changed = returns.copy()
        changed.iloc[t:] = 3 * market(t, 170, assets)[0].iloc[t:] - 2
        after = fw.walk_forward(changed, method, 3, GAMMAS, 100)
        for field in ("holdings", "gamma", "w"):
            known = [getattr(record, field).iloc[: t - 99] for record in (before, after)]
            np.testing.assert_allclose(*known, rtol=0, atol=1e-12)
        assert not np.allclose(before.holdings.iloc[t - 99], after.holdings.iloc[t - 99])


@pytest.mark.parametrize("method", METHODS)
def test_order_and_unit_change_nothing(method):
    returns = market(3, 140, 10)[0] + 0.5
    other = returns.sample(frac=1, axis=1, random_state=0).to_timestamp() / 100
    first, second = (fw.walk_forward(frame, method, 3, GAMMAS, 80) for frame in (returns, other))
    np.testing.assert_allclose(second.returns, first.returns, atol=1e-9)
    assert list(second.gamma) == list(first.gamma) and second.gamma.index.equals(other.index[80:])
    assert [second.rmse_alpha * 100, second.unexplained] == pytest.approx(
        [first.rmse_alpha, first.unexplained]
    )


def test_with_all_factors_every_gamma_ties_and_the_smallest_wins():
    record = fw.walk_forward(market(4, 120, 4)[0], "rp-pca", 4, [11, 0, 9], 60)
    assert list(record.gamma) == [9] * 24 + [0] * 36


def test_given_factors_use_the_windows_moments():
    returns, factors = market(6, 70, 6, 2)
    record = walk_given(returns, factors, Schedule(50))
    for t in (50, 69):
        mean, covariance = literal.moments(pd.concat([returns, factors], axis=1).values[:t])
        inverse, x = np.linalg.inv(covariance[6:, 6:]), returns.values[t]
        betas = covariance[:6, 6:] @ inverse
        assert record.returns.iloc[t - 50] == pytest.approx(factors.values[t] @ inverse @ mean[6:])
        np.testing.assert_allclose(
            record.errors.iloc[t - 50], x - betas @ np.linalg.lstsq(betas, x)[0]
        )


def test_out_of_sample_grs_and_trading():
    returns = market(7, 160, 6)[0]
    record = fw.walk_forward(returns, "pca", 2, window=40, rolling=True)
    alpha, covariance = literal.moments(record.errors.values)
    expected = (
        (120 - 6 - 2) / 6 * alpha @ np.linalg.solve(covariance, alpha) / (1 + record.sharpe**2)
    )
    assert record.grs().statistic == pytest.approx(expected)
    held = record.holdings * 3 / (record.holdings * returns.iloc[40:]).sum(axis=1).std(ddof=0)
    assert record.trading(3) == pytest.approx(
        (held.abs().sum(axis=1).mean(), held.diff().abs().sum(axis=1)[1:].mean())
    )


def test_too_few_months_for_the_window():
    with pytest.raises(
        fw.InputError, match=r"window of 240: the sample has 100 \(1960-01 to 1968-04\)"
    ):
        fw.walk_forward(market(8, 100, 6)[0])
