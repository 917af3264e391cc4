import numpy as np
import pandas as pd
import pytest

from factorworks.errors import InputError
from factorworks.frames.levels import refuse_prices
from factorworks.frames.units import check_returns, to_percent


def draws(mean, sd, freq="M", shape=(240, 3)):
    index = pd.period_range("1990", periods=shape[0], freq=freq)
    return pd.DataFrame(np.random.default_rng(1).normal(mean, sd, shape), index).add_prefix("r")


PERCENT = {
    "portfolios": draws(0.6, 5),
    "daily factors": draws(0.01, 0.3, "D"),
    "bonds": draws(0.1, 0.8),
    "currencies, one pegged": draws(0, 3).assign(peg=draws(0, 0.03)["r0"]),
    "bills": draws(0.05, 0.2),
    "a volatile stock": 100 * np.expm1(draws(0, 0.35, shape=(120, 1))),
}


@pytest.mark.parametrize("percent", PERCENT.values(), ids=PERCENT)
def test_true_units_pass(percent):
    pd.testing.assert_frame_equal(to_percent(percent, "percent", "x"), percent)
    pd.testing.assert_frame_equal(to_percent(percent / 100, "decimal", "x"), percent)


@pytest.mark.parametrize("name", list(PERCENT)[:4])
def test_wrong_units_are_refused(name):
    with pytest.raises(InputError, match=r"x: units is decimal.*'r\d'"):
        to_percent(PERCENT[name], "decimal", "x")
    with pytest.raises(InputError, match=r"x: units is percent.*'r\d'"):
        to_percent(PERCENT[name] / 100, "percent", "x")


def test_real_series_pass_alone_in_every_unit(french):
    for name in french:
        to_percent(french[[name]], "percent", "x")
        to_percent(french[[name]] / 100, "decimal", "x")
        refuse_prices(french[[name]] * 100, "x")
    high_rates = french["1970":"1990"].rename(columns={"RF": "bills30"})
    for scale in (0.01, 1, 100):
        refuse_prices(high_rates * scale, "x")


def test_a_missing_code_in_single_precision(french):
    coded = french.assign(HML=french["HML"].mask(french.index == "1972-01", -99.99))
    with pytest.raises(InputError, match=r"'HML' has -99\.99 in 1972-01"):
        to_percent(coded.astype("float32").astype(float), "percent", "x")


def test_one_column_in_percent_among_decimals(french):
    with pytest.raises(InputError, match="HML"):
        to_percent((french / 100).assign(HML=french["HML"]), "decimal", "x")


@pytest.mark.parametrize(("mean", "sd"), [(1, 1), (5, 1), (0.5, 0.1), (100, 400), (0.01, 0.001)])
def test_simulated_returns_are_not_prices(mean, sd):
    refuse_prices(draws(mean, sd, shape=(60, 200)), "x")


@pytest.mark.parametrize(
    ("frame", "message"),
    [
        (100 * (1 + draws(0.005, 0.05)).cumprod(), "prices"),
        ((1 + draws(0.005, 0.05)).cumprod(), "prices"),
        (draws(0.5, 5).assign(index=(1 + draws(0.005, 0.05)["r0"]).cumprod() * 50), "'index'"),
        (1 + draws(0.005, 0.05), "gross returns"),
        (100 + draws(0.5, 5), "gross returns"),
    ],
)
def test_prices_are_refused(frame, message):
    with pytest.raises(InputError, match=message):
        refuse_prices(frame, "x")
    with pytest.raises(InputError, match=message):
        to_percent(frame, "percent", "x")


def with_values(frame, rows, value):
    frame = frame.copy()
    frame.iloc[rows, 1] = value
    return frame


@pytest.mark.parametrize("code", [-66, -77, -88, -99, -99.99, -999, -9999])
@pytest.mark.parametrize("units", ["percent", "decimal"])
def test_missing_codes(code, units):
    returns = draws(0.6, 5) / (1 if units == "percent" else 100)
    with pytest.raises(InputError, match=rf"'r1' has {code}.*set missing .* to {code}\."):
        to_percent(with_values(returns, [100], code), units, "x")
    rate = np.linspace(0.1, 0.9, 240) / (1 if units == "percent" else 100)
    with pytest.raises(InputError, match="a code for a missing value"):
        check_returns(with_values(returns, [0, 1], code).sub(rate, axis=0), "x")


def test_a_code_divided_by_100():
    with pytest.raises(InputError, match=r"has -0\.9999"):
        check_returns(with_values(draws(0.6, 5), [9], -99.99) / 100, "x")


def test_a_crash_is_no_code():
    check_returns(with_values(draws(0.6, 5), [100], -0.9999), "x")
    check_returns(with_values(draws(0.6, 5), [100], -66.3), "x")
    check_returns(with_values(draws(0.6, 5), [-1], -100.3), "x")
    check_returns(with_values(draws(1, 20), [100], -66), "x")


FAULTS = {
    "cumulative sums": ("levels", draws(0, 5).cumsum()),
    "one cumulative series": ("levels", draws(0.6, 5).assign(r1=draws(0, 5)["r0"].cumsum())),
    "compounded": ("levels", 100 * ((1 + draws(0, 0.05)).cumprod() - 1)),
    "decimals appended": ("unit-change", pd.concat([draws(1, 5)[:230], draws(1, 5)[230:] / 100])),
    "decimals first": ("unit-change", pd.concat([draws(1, 5)[:30] / 100, draws(1, 5)[30:]])),
    "a code": ("codes", with_values(draws(1, 5), [9], -99)),
}


@pytest.mark.parametrize(("check", "frame"), FAULTS.values(), ids=FAULTS)
def test_a_refusal_names_the_check_that_overrules_it(check, frame):
    for refuse in (lambda: to_percent(frame, "percent", "x"), lambda: check_returns(frame, "x")):
        with pytest.raises(InputError, match=f"skip-checks. to {check}"):
            refuse()
    pd.testing.assert_frame_equal(to_percent(frame, "percent", "x", [check]), frame)


@pytest.mark.parametrize("periods", [24, 60, 600])
def test_honest_simulations_pass(periods):
    random = np.random.default_rng(periods)
    shape = (periods, 300)
    volatility = np.exp(0.15 * random.normal(size=shape).cumsum(axis=0) / np.sqrt(periods / 24))
    stocks = 100 * np.expm1(np.clip(0.15 * volatility * random.standard_t(4, shape), -4, 3))
    spreads = 6 * random.standard_t(3, shape)
    inflation = 8 * np.exp(0.05 * random.normal(size=(periods, 1)).cumsum(axis=0))
    index = pd.period_range("1970", periods=periods, freq="M")
    for values in (stocks, spreads, inflation + random.normal(0, 12, shape)):
        frame = pd.DataFrame(values.round(2), index).add_prefix("r").assign(RF=inflation)
        to_percent(frame, "percent", "x")
        to_percent(frame / 100, "decimal", "x")
        check_returns(frame, "x")
