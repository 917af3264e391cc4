import numpy as np
import pandas as pd
import pytest

import factorworks as fw
from factorworks.frames.named import NamedTable
from factorworks.portfolios.currencies import public_quotes
from factorworks.portfolios.equities import size_neutral, spreads
from factorworks.portfolios.risk_free import excess_returns

MONTHS = pd.period_range("1998-10", periods=4, freq="M")
CODES = ["AUD", "CAD", "CHF", "DKK", "EUR", "GBP", "JPY", "NOK", "NZD", "SEK"]


def quotes(discounts):
    spot = pd.DataFrame(np.exp(np.random.default_rng(0).normal(0, 0.03, (4, 10))), MONTHS, CODES)
    return spot, spot * np.exp(-np.asarray(discounts))


def test_spreads_are_highest_minus_lowest_and_average_over_size_groups():
    names = ["a/1", "a/2", "a/10", "b/2/1", "b/2/5", "b/3/1", "b/3/5"]
    assert spreads(pd.DataFrame([[5, 9, 1, 1, 2, 3, 6]], columns=names)).iloc[0].to_dict() == {
        "a": -4,
        "b": 2,
    }


def test_the_cash_profitability_stand_in():
    grid = pd.DataFrame([[0, 0, 9, 0, 3, 3, 0, 9, 0, 0, 0, 0, 9, 6, 0]], dtype=float)
    assert size_neutral(grid).iloc[0, 0] == pytest.approx(0.25 * 2 - 0.25 * 2 + 0.5 * 2)


def test_a_missing_code_or_another_frequency_is_refused_before_the_rate_hides_it():
    def excess(total):
        return excess_returns(
            NamedTable(total, "mine"), NamedTable(pd.DataFrame({"RF": 0.3}, MONTHS), "f"), "RF"
        )

    with pytest.raises(fw.InputError, match=r"-99\.99"):
        excess(pd.DataFrame({"x": [1, -99.99, 2, 3]}, MONTHS))
    with pytest.raises(fw.InputError, match="mine is daily but the risk-free rate is monthly"):
        excess(pd.DataFrame({"x": 1.0}, pd.period_range("1998-10-01", periods=4)))


def test_currency_returns_and_a_carry_trade_sorted_the_month_before():
    discounts = np.array([np.arange(10), np.arange(10)[::-1], np.zeros(10), np.zeros(10)]) / 1000
    spot, forward = quotes(discounts)
    built = fw.currency_portfolios(spot.iloc[:, ::-1], forward)
    x = 100 * np.log(spot.values[1:] / forward.values[:-1])
    np.testing.assert_allclose(built.returns, x)
    np.testing.assert_allclose(built.factors["RX"], x.mean(axis=1))
    # In the third month all discounts are equal, so the alphabet ranks them.
    last_less_first = x[:, -2:].mean(axis=1) - x[:, :2].mean(axis=1)
    np.testing.assert_allclose(built.factors["HML"], last_less_first * [1, -1, 1])


def test_a_new_numeraire_makes_the_dollar_an_asset():
    spot, forward = quotes(np.linspace(-0.004, 0.004, 10))
    usd, jpy = (fw.currency_portfolios(spot, forward, code).returns for code in ("USD", "JPY"))
    pd.testing.assert_frame_equal(
        jpy, usd.assign(USD=0).sub(usd["JPY"], axis=0).drop(columns="JPY")
    )


def test_a_currency_without_next_months_quote_is_dropped_and_reported():
    spot, forward = quotes(np.arange(10) / 1000)
    spot.loc["1998-12":, "SEK"] = forward.loc["1998-12":, "SEK"] = np.nan
    built = fw.currency_portfolios(spot, forward)
    assert built.dropped.values.tolist() == [["1998-12", "SEK"]]
    x = built.returns
    expected = [
        x.iloc[1]["NZD"] - x.iloc[1][["AUD", "CAD"]].mean(),
        x.iloc[2]["NZD"] - x.iloc[2]["AUD"],
    ]
    assert list(built.factors["HML"][1:]) == pytest.approx(expected)


def test_the_euro_is_chained_back_by_the_mark_and_policy_rates_fill_in():
    spot = pd.DataFrame({"EUR": [np.nan] * 3 + [1.1]}, MONTHS)
    series = {
        "change/DEM": [0, 0.01, 0.02, np.nan],
        "differential/DEM": 0.001,
        "differential/EUR": np.nan,
    }
    rates = pd.DataFrame({"EUR": 3.0, "USD": 4.2}, MONTHS)
    spot, forward = public_quotes(spot, pd.DataFrame(series, MONTHS), rates)
    assert list(spot["EUR"]) == pytest.approx([*(1.16675 * np.exp([0.03, 0.02, 0])), 1.1])
    assert list(np.log(spot / forward)["EUR"]) == pytest.approx([0.001, 0.001, 0.001, -0.001])
