"""The public functions of a paper's empirical section, on frames."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from scipy import stats

import factorworks as fw
from support import market

ASSETS, FACTORS = market(0, 300, 8, 4)
MODELS = {"one": ["f0"], "two": ["f0", "f1"], "other": ["f0", "f2", "f3"]}
# Positive and persistent, so that the checks on returns would refuse it.
LEVEL = (50 + FACTORS["f1"].ewm(span=20).mean()).rename("LEVEL")
MIXED = FACTORS[["f0"]].join(fw.non_traded(LEVEL))


def test_describe_agrees_with_scipy_and_keeps_each_series_periods():
    ragged = FACTORS.assign(f3=FACTORS["f3"][:100], RF=0.3)
    table = fw.describe(ragged, lags=3)
    assert table["T"].to_dict() == {"f0": 300, "f1": 300, "f2": 300, "f3": 100}
    x = ragged["f3"].dropna()
    newey_west = sm.OLS(x, np.ones(100)).fit(cov_type="HAC", cov_kwds={"maxlags": 3})
    expected = {
        "mean": x.mean(),
        "sd": x.std(ddof=0),
        "t": stats.ttest_1samp(x, 0).statistic,
        "t_NW": newey_west.tvalues.iloc[0],
        "SR": fw.sharpe_interval(x).sharpe,
        "skewness": stats.skew(x),
        "kurtosis": stats.kurtosis(x),
        "AR1": sm.tsa.acf(x)[1],
        "end": "1968-04",
    }
    assert table.loc["f3", list(expected)].to_dict() == pytest.approx(expected)
    np.testing.assert_allclose(fw.correlations(ragged), ragged.drop(columns="RF").corr())


def test_loadings_and_the_ols_t_agree_with_statsmodels():
    fit = sm.OLS(ASSETS["a3"], sm.add_constant(FACTORS)).fit()
    errors = fw.pricing_errors(ASSETS, FACTORS).loc["a3"]
    spanned = fw.spanning(FACTORS.join(ASSETS["a3"]), "a3", {"all": list(FACTORS)}).iloc[0]
    for row in (errors, spanned):
        assert row["t_OLS"] == pytest.approx(fit.tvalues["const"])
        np.testing.assert_allclose(row[[f"beta_{f}" for f in FACTORS]], fit.params[1:])


def test_joint_spanning_is_the_nested_sharpe_test():
    joint = fw.joint_spanning(FACTORS, ["f2", "f3"], MODELS)
    pair = fw.compare_sharpe(FACTORS, MODELS).set_index(["model", "other"]).loc["one", "other"]
    assert joint.loc[["one", "other"], "p"].tolist() == pytest.approx([pair["p"]] * 2)
    assert joint.loc["one", "SR_with"] == pytest.approx(
        fw.compare(ASSETS, FACTORS, MODELS).loc["other", "SR"]
    )


def test_a_short_lived_factor_cuts_only_the_tables_that_use_it():
    ragged = FACTORS.assign(f3=FACTORS["f3"][:100])
    assert fw.compare_sharpe(ragged, {"a": ["f0"], "b": ["f1"]})["T"].tolist() == [300]
    assert set(fw.compare_sharpe(ragged, MODELS)["T"]) == {100}
    likeliest = fw.model_probabilities(ragged, 0.3, excluded=["f3"])
    assert likeliest.attrs == {"sample": "1960-01 to 1984-12", "models": 8}


def test_probabilities_are_listed_in_order_and_sum_to_those_of_inclusion():
    table = fw.model_probabilities(FACTORS, 0.3, forced=["f2"], top=None)
    assert len(table) == 8 and table["probability"].is_monotonic_decreasing
    assert table["probability"].sum() == pytest.approx(1)
    pd.testing.assert_frame_equal(fw.model_probabilities(FACTORS, 0.3, ["f2"], top=3), table[:3])
    for name, probability in fw.inclusion_probabilities(FACTORS, 0.3, ["f2"]).items():
        holds = table["factors"].map(lambda factors, name=name: name in factors)
        assert probability == pytest.approx(table.loc[holds, "probability"].sum())


def test_the_scorecard_ranks_what_each_function_gives():
    card = fw.scorecard(ASSETS, FACTORS, MODELS | {"twin": ["f1", "f0"]})
    assert card.filter(like="rank_").loc["twin"].equals(card.filter(like="rank_").loc["two"])
    card = fw.scorecard(ASSETS, FACTORS, MODELS)
    subsets = fw.model_probabilities(FACTORS, 12**-0.5, top=None)
    subsets = dict(zip(subsets["factors"], subsets["probability"], strict=True))
    odds = pd.Series({model: subsets[tuple(names)] for model, names in MODELS.items()})
    np.testing.assert_allclose(card["probability"], odds / odds.sum())
    two = FACTORS[MODELS["two"]]
    assert card.loc["two", "HJ2_adjusted"] == pytest.approx(fw.hj_distance(ASSETS, two).adjusted)
    assert card.loc["two", "R2_GLS"] == pytest.approx(fw.risk_premia(ASSETS, two, gls=True).r2)
    for measure in ("AD", "GRS", "MAE", "HJ2_adjusted"):
        assert card[f"rank_{measure}"].idxmin() == card[measure].idxmin()
    for measure in ("Sh2", "R2_GLS", "probability"):
        assert card[f"rank_{measure}"].idxmin() == card[measure].idxmax()


def test_with_more_assets_than_periods_reasons_replace_what_is_undefined():
    assets, factors = market(1, 40, 60, 4)
    card = fw.scorecard(assets, factors, MODELS)
    assert card[["rank_GRS", "rank_HJ2_adjusted", "rank_R2_GLS"]].isna().all(axis=None)
    assert card["rank_AD"].notna().all() and card["note"].str.count("undefined").eq(3).all()
    assert 0 < fw.alpha_test(assets, factors, draws=99).p <= 1


def test_a_factor_that_is_also_a_test_asset_is_named():
    assets = ASSETS.assign(copy=FACTORS["f1"])
    test = fw.alpha_test(assets, FACTORS, draws=19)
    assert test.dropped == ("copy",)
    assert test.statistic == pytest.approx(fw.alpha_test(ASSETS, FACTORS, draws=19).statistic)
    rounded = assets.round(2)
    notes = [
        test.note,
        fw.risk_premia(rounded, FACTORS).note,
        fw.hj_distance(rounded, FACTORS).note,
    ]
    compared = fw.compare(rounded, FACTORS, MODELS)["note"]
    assert all("Both a factor and a test asset: f1" in note for note in [*notes, compared["two"]])
    assert compared["one"] == ""


@pytest.mark.parametrize(
    "call",
    [
        lambda: fw.compare(ASSETS, MIXED),
        lambda: fw.compare(ASSETS, MIXED, {"mine": ["f0", "LEVEL"]}),
        lambda: fw.pricing_errors(ASSETS, MIXED),
        lambda: fw.average_distance(ASSETS, MIXED, 0.1),
        lambda: fw.equivalent_prior(ASSETS, MIXED, FACTORS),
        lambda: fw.bootstrap(ASSETS, MIXED),
        lambda: fw.search_models(ASSETS, MIXED),
        lambda: fw.spanning(MIXED, "LEVEL", {"one": ["f0"]}),
        lambda: fw.compare_sharpe(MIXED, {"one": ["f0"], "mine": ["LEVEL"]}),
        lambda: fw.model_probabilities(MIXED, 0.3),
        lambda: fw.alpha_test(ASSETS, MIXED),
        lambda: fw.sharpe_interval(MIXED.iloc[:, 1]),
        lambda: fw.risk_premia(MIXED, FACTORS),
    ],
)
def test_whatever_needs_returns_refuses_a_non_traded_factor(call):
    with pytest.raises(fw.InputError, match=r"LEVEL \(non-traded\) is not a return"):
        call()


def test_premia_and_the_hj_distance_take_a_non_traded_factor_in_any_unit():
    shocks = MIXED.set_axis(["f0", "shock"], axis=1) - [0, LEVEL.mean()]
    marked, plain = (fw.risk_premia(ASSETS, factors) for factors in (MIXED, shocks))
    np.testing.assert_allclose(marked.table, plain.table)
    assert fw.hj_distance(ASSETS, MIXED)[:5] == pytest.approx(fw.hj_distance(ASSETS, shocks)[:5])
    assert fw.describe(MIXED)["SR"].isna().tolist() == [False, True]
    assert fw.compare(ASSETS, MIXED, {"one": ["f0"]})["T"].tolist() == [300]
    bills = fw.non_traded(LEVEL.rename("TBILL"))
    assert list(fw.risk_premia(ASSETS, bills).table.index) == ["zero-beta", "TBILL (non-traded)"]


def test_marking_keeps_the_callers_dates():
    stamped = FACTORS[["f0"]].to_timestamp().join(fw.non_traded(LEVEL.to_timestamp()))
    in_a_column = fw.non_traded(LEVEL.rename_axis("date").reset_index()).assign(
        f0=FACTORS["f0"].values
    )
    for factors in (stamped, in_a_column):
        assert fw.risk_premia(ASSETS, factors).r2 == pytest.approx(fw.risk_premia(ASSETS, MIXED).r2)


def test_the_plot_sets_fitted_means_against_actual_ones():
    from matplotlib.figure import Figure

    result = fw.risk_premia(ASSETS, FACTORS)
    points = fw.plot_fitted_means(result.means, Figure().subplots()).lines[0].get_xydata()
    np.testing.assert_allclose(points[:, 1], ASSETS.mean())
    assert np.corrcoef(points.T)[0, 1] ** 2 == pytest.approx(result.r2)


def test_text_is_not_taken_for_a_switch_that_is_on():
    returns, factors = fw.load("sample-sorts"), fw.load("sample-factors")
    for switch in ("gls", "zero_beta"):
        with pytest.raises(fw.InputError, match=f"{switch} must be True or False"):
            fw.risk_premia(returns, factors, **{switch: "no"})
    with pytest.raises(fw.InputError, match="scaled_test_assets must be True or False"):
        fw.fit_factors(returns, scaled_test_assets="no")
