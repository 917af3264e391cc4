import numpy as np
import pandas as pd
import pytest

from factorworks.errors import InputError
from factorworks.frames.units import refuse_prices, to_percent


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


def test_an_annualised_bill_rate_is_refused(french):
    with pytest.raises(InputError, match=r"'RF'.*annual rate"):
        to_percent(french.assign(RF=12 * french["RF"]), "percent", "x")


def test_a_missing_code_in_single_precision(french):
    coded = french.assign(HML=french["HML"].mask(french.index == "1972-01", -99.99))
    with pytest.raises(InputError, match=r"'HML' has -99\.99 in 1972-01"):
        to_percent(coded.astype("float32").astype(float), "percent", "x")


def test_one_column_in_percent_among_decimals(french):
    for name in ("HML", "RF"):
        with pytest.raises(InputError, match=name):
            to_percent((french / 100).assign(**{name: french[name]}), "decimal", "x")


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
