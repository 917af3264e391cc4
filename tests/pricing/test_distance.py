import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from scipy import stats
from statsmodels.multivariate.manova import MANOVA

import factorworks as fw
import literal
from factorworks.pricing.grs import regression_grs
from factorworks.pricing.regression import regress
from support import market

MODELS = {"one": ["f0"], "three": ["f0", "f1", "f2"], "none": []}
NUMBERS = ["AD", "RMSE_alpha", "RMSE_se", "MAE", "TD"]
RATIOS = ["MSE_ratio", "GRS", "MAE_over_MAR", "AR2", "p", "SR"]


@pytest.mark.parametrize("factors", [["MktRF"], ["MktRF", "SMB", "HML", "Mom"]])
def test_grs_is_manovas_f_on_the_intercept(french, factors):
    returns, design = french.filter(regex=r"^S\d"), sm.add_constant(french[factors]).to_numpy()
    test = MANOVA(returns.to_numpy(), design).mv_test([("alpha", np.eye(1, design.shape[1]))])
    wilks = test.results["alpha"]["stat"].iloc[0]
    row = fw.compare(returns, french, {"m": factors}).loc["m"]
    assert [row["GRS"], row["p"], row["r"]] == pytest.approx(
        [wilks["F Value"], wilks["Pr > F"], wilks["Num DF"]], rel=1e-8, abs=0
    )


@pytest.mark.parametrize("spanned", [False, True])
def test_grs_has_the_right_size_even_when_the_factors_are_portfolios_of_the_assets(spanned):
    random, p = np.random.default_rng(1), []
    for _ in range(1500):
        f = random.normal(0.8, 2, (30, 2))
        x = f @ np.ones((2, 6)) + random.normal(0, 1, (30, 6))
        test = regression_grs(regress(np.hstack([x, f + x[:, :2]]) if spanned else x, f))
        p.append(test.p)
    assert test.rank == 6
    assert np.mean(np.array(p) < 0.05) == pytest.approx(0.05, abs=0.017)
    assert stats.kstest(p, "uniform").pvalue > 0.01


def test_grs_gives_a_reason_where_it_is_undefined():
    returns, factors = market(0, 40, 50)
    wide = fw.compare(returns, factors).iloc[0]
    assert np.isnan(wide["GRS"]) and "need over 53 periods" in wide["note"]
    assert wide["AD"] ** 2 == pytest.approx(literal.dogmatic(returns.values, factors.values)[1])
    assert "span the assets" in fw.compare(factors @ np.ones((3, 2)), factors)["note"].iloc[0]
    riskless = returns.iloc[:, :3].assign(arbitrage=factors["f0"] + 0.2)
    assert "no residual risk" in fw.compare(riskless, factors)["note"].iloc[0]


def test_each_assets_error_follows_the_appendix_and_newey_west_follows_statsmodels():
    returns, factors = market(1, 200, 6)
    alpha, v, _ = literal.regression(returns.values, factors.values)
    errors = fw.pricing_errors(returns, factors)
    np.testing.assert_allclose(errors[["alpha", "se"]].T, [alpha, np.sqrt(np.diag(v))])
    fits = [
        sm.OLS(returns[a], sm.add_constant(factors)).fit(cov_type="HAC", cov_kwds={"maxlags": 4})
        for a in returns
    ]
    robust = fw.pricing_errors(returns, factors, lags=4)
    np.testing.assert_allclose(robust["t"], [fit.tvalues["const"] for fit in fits])
    row = fw.compare(returns, factors, lags=4).iloc[0]
    assert row["AD"] == pytest.approx(
        np.sqrt(np.mean([f.params["const"] ** 2 + f.bse["const"] ** 2 for f in fits]))
    )
    assert row["AR2"] == pytest.approx(np.mean([fit.rsquared for fit in fits]))


@pytest.mark.parametrize("seed", range(3))
def test_order_and_unit_change_nothing(seed):
    returns, factors = market(seed, 150, 12)
    table = fw.compare(returns, factors, MODELS)
    other = fw.compare(
        returns.sample(frac=1, axis=1, random_state=seed)[::-1] / 100, factors / 100, MODELS
    )
    np.testing.assert_allclose(other[NUMBERS] * 100, table[NUMBERS], rtol=1e-9)
    np.testing.assert_allclose(other[RATIOS], table[RATIOS], rtol=1e-8, atol=1e-14)


def test_models_share_their_common_months_and_unused_factors_do_not_shorten_them():
    returns, factors = market(2, 120, 5)
    factors.loc[:"1960-12", "f2"] = np.nan
    stamped = returns.set_axis(returns.index.to_timestamp(how="end").normalize())
    table = fw.compare(stamped, factors.to_timestamp(), MODELS)
    assert set(zip(table["T"], table["start"], table["end"], strict=True)) == {
        (108, "1961-01", "1969-12")
    }
    assert fw.compare(returns, factors, {"one": ["f0"]})["T"].item() == 120


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda f: f.assign(f2=f["f0"] - 2 * f["f1"]), "'f2' is collinear with 'f0', 'f1'"),
        (lambda f: f.assign(f1=0.3), "'f1' is constant"),
        (lambda f: f.rename(columns={"f1": "F1"}), "Unknown factor 'f1'. Did you mean F1"),
        (lambda f: f.iloc[:4], "4 periods are too few"),
    ],
)
def test_bad_factors_are_named(change, message):
    returns, factors = market(3, 60, 4)
    with pytest.raises(fw.InputError, match=message):
        fw.compare(returns, change(factors), MODELS)


def test_spanning_matches_statsmodels_and_the_sharpe_ratio_of_the_larger_model(french):
    three = ["MktRF", "SMB", "HML"]
    row = fw.spanning(french, "Mom", {"FF3": three, "with it": [*three, "Mom"]}, lags=6)
    fit = sm.OLS(french["Mom"], sm.add_constant(french[three])).fit(
        cov_type="HAC", cov_kwds={"maxlags": 6}
    )
    mean, covariance = literal.moments(french[[*three, "Mom"]].to_numpy())
    expected = [fit.params["const"], fit.tvalues["const"], fit.pvalues["const"], fit.rsquared]
    expected.append(np.sqrt(mean @ np.linalg.solve(covariance, mean)))
    np.testing.assert_allclose(row[["alpha", "t", "p", "R2", "SR_with"]], [expected] * 2, rtol=1e-8)


def test_rolling_windows_end_with_the_sample():
    returns, factors = market(4, 90, 5)
    table = fw.rolling_distance(returns, factors, {"m": ["f0"]}, years=5)
    assert list(table.index) == list(pd.PeriodIndex(["1965-06", "1966-06", "1967-06"], freq="M"))
    assert table["m"].iloc[0] == pytest.approx(
        literal.dogmatic(returns.values[6:66], factors.values[6:66, :1])[1] ** 0.5
    )


def test_a_column_rf_is_neither_a_factor_nor_an_asset(french):
    """pandas-datareader gives French's factors with it."""
    returns, factors = french.filter(regex=r"^S\d"), french[["MktRF", "SMB", "HML"]]
    calls = [
        lambda x, f: fw.compare(x, f)["AD"].item(),
        lambda x, f: fw.average_distance(x, f, 0.1),
        lambda x, f: fw.equivalent_prior(x, f.drop(columns="HML"), f),
        lambda x, f: fw.search_models(x, f)["AD"].sum(),
        lambda x, f: fw.holdout(x, f)["AD_late"].sum(),
        lambda x, f: fw.walk_forward(x).sharpe,
    ]
    with_rate = [frame.assign(RF=french["RF"]) for frame in (returns, factors)]
    assert [call(*with_rate) for call in calls] == pytest.approx(
        [c(returns, factors) for c in calls]
    )
    with pytest.raises(fw.InputError, match="RF is a risk-free rate"):
        fw.compare(*with_rate, {"m": ["MktRF", "RF"]})
