"""The baselines and Sharpe tests as users call them."""

import numpy as np
import pandas as pd
import pytest

import factorworks as fw
from support import market

RETURNS, FACTORS = market(0, 150, 5)


def test_baselines_keep_the_callers_dates_and_hold_a_benchmark_as_it_is():
    returns, benchmark = RETURNS[10:].to_timestamp(), FACTORS["f0"]
    records = fw.baselines(returns, 60, benchmark=benchmark)
    assert list(records) == ["one-over-n", "tangency", "ledoit-wolf", "ridge", "benchmark"]
    assert all(record.holdings.index.equals(returns.index[60:]) for record in records.values())
    np.testing.assert_allclose(records["benchmark"].returns, benchmark[70:])
    np.testing.assert_allclose(records["one-over-n"].returns, returns[60:].mean(axis=1))


def test_the_tangency_baseline_is_the_walk_forward_of_all_factors():
    fused, simple = fw.walk_forward(RETURNS, "pca", 5, window=60), fw.baselines(RETURNS, 60)
    np.testing.assert_allclose(simple["tangency"].holdings, fused.holdings, atol=1e-12)
    assert simple["tangency"].trading(3) == pytest.approx(fused.trading(3))


@pytest.mark.parametrize(
    ("benchmark", "message"),
    [(FACTORS["f0"][12:], "only 138 of the 150 periods"), (FACTORS, "one series, not 3")],
)
def test_a_benchmark_never_shortens_the_sample(benchmark, message):
    with pytest.raises(fw.InputError, match=message):
        fw.baselines(RETURNS, 60, benchmark=benchmark)


def test_a_paired_test_joins_its_series_by_date():
    x, y = RETURNS["a0"], FACTORS["f0"]
    expected = fw.sharpe_difference(x.to_numpy()[10:140], y.to_numpy()[10:140])
    assert fw.sharpe_difference(x[10:], y[:140]) == expected
    assert fw.sharpe_difference(x[10:140][::-1], y[10:140].to_timestamp()) == expected
    with pytest.raises(fw.InputError, match="no common periods"):
        fw.sharpe_difference(x[:70], y[70:140])
    with pytest.raises(fw.InputError, match="mixed frequencies"):
        fw.sharpe_difference(x, y.set_axis(pd.bdate_range("1960", periods=150)))


@pytest.mark.parametrize("gamma", ["10", b"10", ["10"], True, None])
def test_gamma_must_be_numbers(gamma):
    with pytest.raises(fw.InputError, match="gamma must be a number"):
        fw.fit_factors(RETURNS, "rp-pca", 2, gamma)
