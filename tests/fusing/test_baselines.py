import numpy as np
import pytest

import factorworks as fw
import literal
from factorworks.fusing.baselines import BASELINES, one_over_n, walk_baselines
from factorworks.fusing.schedule import Schedule
from support import market


def assert_literal(returns, window, rolling=False):
    found = walk_baselines(returns, Schedule(window, rolling))
    for name, held in literal.baselines(returns.to_numpy(), window, rolling).items():
        ours = found[name]
        np.testing.assert_allclose(
            np.vstack([ours.holdings, ours.next_holdings]), held, atol=1e-8 * np.abs(held).max()
        )
        np.testing.assert_allclose(ours.returns, (ours.holdings * returns[window:]).sum(axis=1))
        covariance = literal.moments(returns.to_numpy()[-window if rolling else 0 :])[1]
        assert ours.next_expected_sd == pytest.approx(np.sqrt(held[-1] @ covariance @ held[-1]))


@pytest.mark.parametrize("rolling", [False, True])
@pytest.mark.parametrize(("assets", "window"), [(1, 20), (2, 20), (9, 40), (45, 30), (105, 90)])
def test_baselines_are_a_loop_over_scikit_learn_and_numpy(assets, window, rolling):
    assert_literal(market(assets, window + 40, assets)[0], window, rolling)


@pytest.mark.parametrize("window", [6, 40])
def test_the_tangency_portfolio_ignores_redundant_assets_and_periods(window):
    returns = market(1, window + 30, 8)[0]
    returns.iloc[3] = returns.iloc[2]
    assert_literal(returns.assign(twin=returns["a0"], cash=0.0), window)


def test_ledoit_wolf_shrinks_all_the_way_where_the_assets_are_alike_and_unrelated():
    returns = market(0, 40, 5)[0]
    returns[:] = np.random.default_rng(3).normal(1, 1, returns.shape)
    assert_literal(returns, 30)
    held = walk_baselines(returns, Schedule(30))["ledoit-wolf"].next_holdings
    assert np.ptp(held / returns.mean()) < 1e-10


def test_one_series_alone_is_held_as_it_is():
    series = market(2, 60, 1)[0]
    held = one_over_n(series, Schedule(30, rolling=True))
    np.testing.assert_allclose(held.returns, series["a0"][30:])
    np.testing.assert_allclose(held.expected_sd, series["a0"].rolling(30).std(ddof=0)[29:-1])


@pytest.mark.parametrize("rolling", [False, True])
@pytest.mark.parametrize("assets", [6, 70])
def test_no_period_from_t_on_changes_a_position_scale_or_cost_before_it(assets, rolling):
    def strategies(returns):
        fused = fw.walk_forward(returns, "optimal-weight", 2, [0, 9], 50, rolling)
        return [fused, *walk_baselines(returns, Schedule(50, rolling)).values()]

    returns = market(3, 100, assets)[0] + 0.5
    before = strategies(returns)
    for t in (50, 77, 99):
        changed = returns.copy()
        changed.iloc[t:] = 3 * market(t, 100, assets)[0].iloc[t:] - 2
        for pair in zip(before, strategies(changed), strict=True):
            # What is set before period t begins is unchanged too: its positions and their cost.
            held = [each.scaled(3).holdings[: t - 49] for each in pair]
            turnover = [each.trades(3).turnover[: t - 49] for each in pair]
            net = [each.trades(3).net_returns(0.2)[: t - 49] for each in pair]
            np.testing.assert_allclose(*held, rtol=0, atol=1e-11)
            np.testing.assert_allclose(*turnover, rtol=0, atol=1e-10)
            np.testing.assert_allclose(net[0][:-1], net[1][:-1], rtol=0, atol=1e-10)
            assert abs(net[0].iloc[-1] - net[1].iloc[-1]) > 1e-3


def test_order_and_unit_change_no_sharpe_ratio():
    returns = market(4, 90, 7)[0]
    first, second = (
        walk_baselines(x, Schedule(40)) for x in (returns, returns.iloc[:, ::-1] / 100)
    )
    for name in BASELINES:
        assert second[name].sharpe == pytest.approx(first[name].sharpe, rel=1e-9)


def test_a_window_without_risk_is_named():
    returns = market(5, 40, 3)[0]
    returns.iloc[:20] = 0.5
    with pytest.raises(fw.InputError, match="constant in the window from 1960-01 to 1961-08"):
        walk_baselines(returns, Schedule(20))
