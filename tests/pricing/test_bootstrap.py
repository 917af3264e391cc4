import runpy

import numpy as np
import pandas as pd
import pytest

import literal
from factorworks.analyses.bootstrap import bootstrap, bootstrap_differences
from factorworks.analyses.compare import compare
from factorworks.analyses.sample import load_sample
from factorworks.errors import InputError
from factorworks.pricing import resampling
from factorworks.pricing.bootstrap import resample, summarise
from factorworks.pricing.confidence_set import confidence_set_p_values
from factorworks.pricing.resampling import period_counts
from support import ROOT

MODELS = {
    "none": [],
    "CAPM": ["MktRF"],
    "FF3": ["MktRF", "SMB", "HML"],
    "Carhart": ["Mom", "MktRF", "SMB", "HML"],
    "blend": ["MktRF", "Blend"],
}


@pytest.fixture(scope="module")
def market(french):
    data = french.loc["1972-01":"2015-12"]
    factors = data[["MktRF", "SMB", "HML", "Mom"]].assign(Blend=data["HML"] + data["Mom"])
    return data.filter(regex=r"^S\d"), factors


@pytest.mark.parametrize("wobble", [1, 1e-5])
def test_draws_equal_literal_refits(market, wobble):
    returns, factors = market
    factors = factors.assign(Near=factors["HML"] + wobble * factors["SMB"])
    data = load_sample(returns, factors, MODELS | {"near": ["HML", "Near"]})
    drawn = resample(data, range(48, 53), seed=3, block=6)
    models = [factors[names].to_numpy() for names in data.models.values()]
    expected = literal.resampled(
        returns.to_numpy(), models, period_counts(528, range(48, 53), 3, 6)
    )
    np.testing.assert_allclose(drawn, expected, rtol=1e-8)


@pytest.mark.parametrize("numbers", [resampling.BATCH_NUMBERS, 25_000, 1])
def test_draws_do_not_depend_on_the_split(market, monkeypatch, numbers):
    data = load_sample(*market, MODELS)
    usual = resample(data, range(130), 1)
    monkeypatch.setattr(resampling, "BATCH_NUMBERS", numbers)
    whole = resample(data, range(130), 1)
    jobs = [range(1), range(1, 1), range(1, 77), range(77, 130)]
    np.testing.assert_array_equal(np.concatenate([resample(data, j, 1) for j in jobs]), whole)
    np.testing.assert_allclose(whole, usual, rtol=1e-11)
    assert not np.isin(resample(data, range(130), 2), whole).any()


@pytest.mark.parametrize("block", [1, 3, 12])
def test_resampled_means_have_the_stationary_bootstraps_variance(block):
    """Politis and Romano's closed form, from the circular autocovariances."""
    x = np.convolve(np.random.default_rng(0).normal(size=109), np.ones(10), "valid")
    x -= x.mean()
    lags = np.arange(1, 100)
    covariances = np.array([x @ np.roll(x, lag) for lag in lags]) / 100
    exact = (x.var() + 2 * ((1 - lags / 100) * (1 - 1 / block) ** lags) @ covariances) / 100
    counts = period_counts(100, range(20_000), 0, block)
    assert (counts.sum(axis=1) == 100).all()
    np.testing.assert_allclose(counts.mean(axis=0), 1, atol=0.04)
    assert np.var(counts @ x / 100) == pytest.approx(exact, rel=0.04)


def test_confidence_set_equals_archs_on_mean_losses():
    from arch.bootstrap import MCS, StationaryBootstrap

    rng = np.random.default_rng(0)
    losses = rng.normal([0.2, 0, 0.35, 0.1, 0.15, 0.5], [1, 1, 3, 0.5, 1, 1], (200, 6))
    oracle = MCS(losses, size=0.1, reps=400, block_size=4, method="R", seed=0)
    oracle.compute()
    mean = losses.mean(axis=0)
    deviations = StationaryBootstrap(4, losses, seed=0).apply(lambda x: x.mean(axis=0), 400) - mean
    expected = oracle.pvalues.sort_index()["Pvalue"]
    assert expected.nunique() >= 4
    np.testing.assert_allclose(confidence_set_p_values(mean, deviations), expected)


def test_tables(market):
    table = bootstrap(*market, MODELS, draws=300)
    assert list(table) == ["AD", "low", "high", "p_best", "in_set", "p_set"]
    pd.testing.assert_series_equal(table["AD"], compare(*market, MODELS)["AD"], rtol=1e-12)
    assert ((table["low"] < table["AD"]) & (table["AD"] < table["high"])).all()
    assert table["p_best"].sum() == pytest.approx(1)
    assert table["p_best"].idxmax() == table["p_set"].idxmax() == table["AD"].idxmin()
    assert table.loc["Carhart", "in_set"]
    assert not table.loc["FF3", "in_set"]

    pairs = bootstrap_differences(*market, MODELS, draws=300)
    assert list(pairs) == ["model", "other", "difference", "low", "high"]
    assert len(pairs) == 10
    gaps = table["AD"][pairs["model"]].to_numpy() - table["AD"][pairs["other"]].to_numpy()
    np.testing.assert_allclose(pairs["difference"], gaps)
    assert pairs["difference"].between(pairs["low"], pairs["high"]).all()


def test_neither_the_mean_nor_the_variance_of_the_noise_counts_twice():
    """Where alphas are mostly noise, the interval has the delta method's width, about AD."""
    returns = np.random.default_rng(0).normal(0.03, 1, (1000, 40))
    table = bootstrap(returns, returns[:, :1], {"none": []}, 4000, block=1)
    distance, low, high = table.loc["none", ["AD", "low", "high"]]
    gradient = returns.mean(axis=0) / (40 * distance)
    margin = 1.645 * np.sqrt(gradient @ np.cov(returns.T) @ gradient / 1000)
    assert high - low == pytest.approx(2 * margin, rel=0.06)
    assert (low + high) / 2 == pytest.approx(distance, abs=0.1 * margin)


def test_an_interval_depends_on_neither_the_unit_nor_the_other_models(market):
    returns, factors = market
    among_all = bootstrap_differences(returns, factors, MODELS, 100).set_index(["model", "other"])
    reverse = {name: MODELS[name] for name in ("Carhart", "CAPM")}
    alone = bootstrap_differences(returns / 100, factors / 100, reverse, 100)
    np.testing.assert_allclose(
        -100 * alone.loc[0, ["difference", "high", "low"]].astype(float),
        among_all.loc["CAPM", "Carhart"],
    )


def test_models_with_the_same_span_tie(market):
    same = {"again": ["HML", "SMB", "MktRF", "Mom"], "rotated": ["MktRF", "SMB", "HML", "Blend"]}
    data = load_sample(*market, MODELS | same)
    result = summarise(data, resample(data, range(100)))
    once = bootstrap(*market, MODELS, 100).loc["Carhart"]
    tied = ["Carhart", *same]
    np.testing.assert_allclose(result.models.loc[tied, "p_best"], once["p_best"] / 3)
    assert (result.models.loc[tied, "p_set"] == 1).all()
    pairs = result.differences.set_index(["model", "other"])
    assert (pairs.loc[[("Carhart", "again"), ("again", "rotated")]] == 0).all(axis=None)


def test_one_model_and_spanned_assets(market):
    returns, factors = market
    only = bootstrap(returns, factors, {"none": []}, 50)
    assert only.loc["none", ["p_best", "in_set", "p_set"]].tolist() == [1, True, 1]
    assert bootstrap_differences(returns, factors[["SMB"]], draws=50).empty
    spanned = bootstrap(factors[["SMB", "HML"]], factors, MODELS, 50)
    assert spanned.loc[["FF3", "Carhart"], "p_best"].tolist() == [0.5, 0.5]
    np.testing.assert_allclose(spanned.loc["FF3", ["AD", "low", "high"]].tolist(), 0, atol=1e-7)


@pytest.mark.parametrize(
    "setting",
    [
        {"draws": 18},
        {"draws": 100.5},
        {"seed": -1},
        {"seed": None},
        {"block": 0},
        {"block": 133},
        {"level": 90},
    ],
)
def test_bad_settings_are_refused(market, setting):
    with pytest.raises(InputError, match=f"{next(iter(setting))} must"):
        bootstrap(*market, MODELS, **setting)


def test_a_factor_that_rarely_moves_is_refused(market):
    returns, factors = market
    factors = factors.assign(Crash=1.0 * (factors.index == "1987-10"))
    with pytest.raises(InputError, match="'event' are constant or collinear in a resample"):
        bootstrap(returns, factors, {"event": ["MktRF", "Crash"]}, 50)


def test_coverage_in_a_small_simulation(monkeypatch):
    """200 samples give each share a standard error of 2 points."""
    monkeypatch.syspath_prepend(ROOT / "benchmarks")
    study, rng = runpy.run_path(ROOT / "benchmarks/coverage.py"), np.random.default_rng(0)
    population = study["Population"](study["Market"]("normal", assets=25, periods=432), rng)
    shares = study["coverage"](study["simulate"](population, rng, 200, 99), study["PAIRS"])
    for kind in ("nested", "non-nested", "AD"):
        assert 0.85 <= np.mean(shares[kind]) <= 0.95
        assert min(shares[kind]) > 0.8
