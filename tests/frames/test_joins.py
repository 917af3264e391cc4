import numpy as np
import pandas as pd
import pytest

from factorworks.frames.joins import rate_in_errors, timing_offset
from factorworks.frames.rates import rate_columns, total_markets, unnamed_rates

FACTORS = ["MktRF", "SMB", "HML"]


@pytest.fixture
def sample(french):
    return french.iloc[:, 17:26].to_numpy(), french[FACTORS].to_numpy(), french["RF"].to_numpy()


def test_files_one_period_apart(sample):
    assets, factors, _ = sample
    assert timing_offset(assets, factors) is None
    assert timing_offset(assets[1:], factors[:-1]).periods == 1
    late = timing_offset(assets[:-1], factors[1:])
    assert late.periods == -1 and late.fit > 0.8 > 0.1 > late.fit_as_dated


def test_total_returns_move_with_the_rate(sample):
    assets, factors, rate = sample
    assert rate_in_errors(assets, factors, rate) is None
    total = assets + rate[:, None]
    design = np.column_stack([rate, np.ones(len(rate)), factors])
    slope = np.linalg.lstsq(design, total.mean(axis=1))[0][0]
    assert rate_in_errors(total, factors, rate) == pytest.approx(slope)


def test_unrelated_series_raise_no_alarm():
    random = np.random.default_rng(0)
    for _ in range(1000):
        periods, assets, factors = random.choice([20, 40, 120]), *random.integers(1, 6, 2)
        returns = 0.5 * random.standard_t(4, (periods, assets))
        unrelated = random.standard_t(4, (periods, factors))
        rate = np.exp(0.1 * random.normal(size=periods).cumsum())
        assert timing_offset(returns, unrelated) is None
        assert rate_in_errors(returns, unrelated, rate) is None


@pytest.mark.parametrize("name", ["RF", "rf", "R_F", "Risk Free Rate", "T-bill", "rf_1m", "t30ret"])
def test_a_rate_is_known_by_name_and_behaviour(french, name):
    factors = french[FACTORS]
    for rate in (french["RF"], french["RF"] - 0.3, 0.0):
        assert rate_columns(factors.assign(**{name: rate})) == [name]
    assert rate_columns(factors.assign(**{name: french["Mom"]})) == []


def test_rates_under_other_names(french):
    renamed = french.rename(columns={"RF": "Zins", "MktRF": "Mkt-RF"})
    assert rate_columns(renamed) == []
    assert unnamed_rates(renamed) == ["Zins"]


def test_a_total_market_beside_the_excess(french):
    frame = pd.DataFrame({"Mkt-RF": french["MktRF"], "MKT": french["MktRF"] + french["RF"]})
    assert total_markets(frame) == ["MKT"]
    assert total_markets(frame.assign(MKT=french["NoDur"])) == []
