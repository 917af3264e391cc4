import tracemalloc

import numpy as np
import pandas as pd
import pytest
from rppca import RollingRPPCA

import factorworks as fw
import literal
from factorworks.fusing.construction import Recipe
from factorworks.fusing.methods import METHODS
from factorworks.fusing.walkforward import Schedule, Timing, walk, walk_given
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


def test_out_of_sample_grs():
    returns = market(7, 160, 6)[0]
    record = fw.walk_forward(returns, "pca", 2, window=40, rolling=True)
    alpha, covariance = literal.moments(record.errors.values)
    expected = (
        (120 - 6 - 2) / 6 * alpha @ np.linalg.solve(covariance, alpha) / (1 + record.sharpe**2)
    )
    assert record.grs().statistic == pytest.approx(expected)


def test_too_few_months_for_the_window():
    with pytest.raises(
        fw.InputError, match=r"window of 240: the sample has 100 \(1960-01 to 1968-04\)"
    ):
        fw.walk_forward(market(8, 100, 6)[0])


@pytest.mark.parametrize("rolling", [False, True])
@pytest.mark.parametrize("method", ["rp-pca", "isr-pca", "optimal-weight"])
def test_next_holdings_are_what_a_longer_sample_goes_on_to_hold(method, rolling):
    returns = market(9, 130, 8)[0] + 0.4
    longer = fw.walk_forward(returns, method, 3, GAMMAS, 60, rolling)
    for end in (70, 84, 129):
        record = fw.walk_forward(returns[:end], method, 3, GAMMAS, 60, rolling)
        np.testing.assert_allclose(record.next_holdings, longer.holdings.iloc[end - 60], atol=1e-10)
        np.testing.assert_equal(
            [record.next_gamma, record.next_w],
            [longer.gamma.iloc[end - 60], longer.w.iloc[end - 60]],
        )
    assert record.next_holdings.index.equals(returns.columns)


@pytest.mark.parametrize("peek", [False, True])
def test_a_rule_for_gamma_sees_the_largest_model_and_sets_the_path_of_all(peek):
    def best_so_far(earned):
        return earned.cumsum(axis=0).argmax(axis=1)

    returns = market(10, 120, 7)[0] + 0.4
    run = Recipe("optimal-weight"), Timing(peek, best_so_far)
    records = walk(returns, [run], np.array(GAMMAS, float), [2, 4], Schedule(50))
    settings = {"peek": peek, "choose_gamma": best_so_far}
    expected = literal.walk_forward(returns.values, "optimal-weight", 4, GAMMAS, 50, **settings)
    assert_same(records[*run, 4], expected)
    assert list(records[*run, 2].gamma) == list(expected.gamma) and len(set(expected.gamma)) > 1
    assert records[*run, 2].next_holdings.isna().all()


def test_a_walk_keeps_large_records_out_of_memory(monkeypatch):
    returns, runs = market(11, 500, 30)[0], [(Recipe(m), Timing()) for m in ("pca", "corr-pca")]
    expected = fw.walk_forward(returns, "pca", 3, window=40)
    monkeypatch.setattr("factorworks.fusing.spool.IN_MEMORY", 20_000)
    tracemalloc.start()
    records = walk(returns, runs, np.zeros(1), [1, 2, 3, 4], Schedule(40))
    assert len([record.sharpe for record in records.values()]) == 8
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert held < 8 * expected.holdings.to_numpy().nbytes / 2
    assert_same(records[*runs[0], 3], expected)
