import numpy as np
import pandas as pd
import pytest
from scipy.optimize import brentq

import factorworks as fw
import literal
from factorworks.fusing.trading import Trades, trade
from support import market


@pytest.fixture(scope="module")
def returns():
    return market(7, 160, 6)[0] + 0.3


@pytest.fixture(scope="module")
def record(returns):
    return fw.walk_forward(returns, "rp-pca", 3, [0, 10], window=40, rolling=True)


def account(earned, turnover=0.0):
    earned = pd.Series(earned, dtype=float)
    return Trades(earned, earned * 0 + 1, earned * 0 + turnover, "percent")


def test_positions_are_sized_by_the_windows_own_volatility(returns, record):
    scaled = record.scaled(3)
    for t, held in enumerate([*scaled.holdings.to_numpy(), scaled.next_holdings.to_numpy()]):
        assert held @ literal.moments(returns.values[t : t + 40])[1] @ held == pytest.approx(9)
    np.testing.assert_allclose(scaled.returns, (scaled.holdings * returns[40:]).sum(axis=1))


def test_turnover_is_that_of_an_account_kept_in_money(returns, record):
    capital, owned, traded = 100.0, None, []
    for held, x in zip(record.scaled(3).holdings.values, returns.values[40:] / 100, strict=True):
        wanted = capital * held
        if owned is not None:
            traded.append(np.abs(wanted - owned).sum() / capital)
        owned, capital = wanted * (1 + x), capital + wanted @ x
    np.testing.assert_allclose(record.trades(3).turnover[1:], traded)
    leverage, turnover = record.trading(3)
    assert turnover == pytest.approx(np.mean(traded))
    assert leverage == pytest.approx(record.scaled(3).holdings.abs().sum(axis=1).mean())


def test_buying_and_holding_trades_nothing(returns):
    value = (1 + returns / 100).cumprod().shift(fill_value=1)
    assert trade(value.div(value.sum(axis=1), axis=0), returns, "percent").turnover.max() < 1e-14


def test_percent_and_decimals_trade_alike_and_an_unclear_unit_is_asked_for(returns, record):
    decimal = fw.walk_forward(returns / 100, "rp-pca", 3, [0, 10], window=40, rolling=True)
    assert decimal.trading(0.03) == pytest.approx(record.trading(3))
    assert decimal.trades(0.03).drawdown(0.002) == pytest.approx(
        record.trades(3).drawdown(0.2) / 100
    )
    calm = fw.walk_forward(returns / 15, "pca", 1, window=40)
    with pytest.raises(fw.InputError, match='units="percent"'):
        calm.trading(0.2)
    with pytest.raises(fw.InputError, match='units="percent"'):
        decimal.trading(3)
    assert calm.trading(0.2, "percent").turnover < calm.trading(0.2, "decimal").turnover


def test_costs_come_off_the_period_that_they_open(record):
    trades = record.trades(3)
    paid = trades.returns - trades.net_returns(0.25)
    np.testing.assert_allclose(paid, [0, *(0.25 * trades.turnover[1:])])


def test_drawdown_compounds_and_counts_from_the_start():
    assert account([10, -20, 5, -10, 80]).drawdown() == pytest.approx(100 * (1 - 0.8 * 1.05 * 0.9))
    assert account([-10, 5]).drawdown() == pytest.approx(10)
    assert account([1, 1], turnover=2).drawdown(cost=1) == pytest.approx(100 * (1 - 0.99**2))


def test_after_losing_everything_the_positions_are_bought_anew():
    trades = trade(pd.DataFrame([[4.0]] * 3), pd.DataFrame([[-30.0], [-40.0], [50.0]]), "percent")
    assert list(trades.turnover[1:]) == [4, 4] and trades.drawdown() == 100


@pytest.mark.parametrize("seed", range(4))
def test_the_break_even_cost_equates_the_net_sharpe_ratios(seed):
    random = np.random.default_rng(seed)
    active = account(random.normal(2, 3, 200), random.gamma(2, 0.5, 200))
    passive = account(random.normal(0.4 - 0.3 * seed, 3, 200), random.gamma(2, 0.02, 200))
    expected = brentq(lambda c: active.sharpe(c) - passive.sharpe(c), 0, 8)
    assert active.break_even_cost(passive) == pytest.approx(expected)
    assert np.isnan(passive.break_even_cost(active)) and np.isnan(active.break_even_cost(active))


def test_a_lead_that_costs_nothing_to_keep_never_breaks_even():
    assert account([3, 1, 2]).break_even_cost(account([2, -1, 0], turnover=0.1)) == np.inf


@pytest.mark.parametrize("bad", [0, -1, np.nan, np.inf, "10"])
def test_a_volatility_must_be_a_positive_number(record, bad):
    with pytest.raises(fw.InputError, match="volatility must be"):
        record.trading(bad)
