"""Premia, R², the rank test and the HJ distance, against their definitions and linearmodels."""

from operator import attrgetter

import numpy as np
import pytest
import statsmodels.api as sm
from linearmodels import FamaMacBeth
from linearmodels.asset_pricing import LinearFactorModel
from scipy import optimize, stats
from statsmodels.multivariate.cancorr import CanCorr

from factorworks.pricing.hansen_jagannathan import hansen_jagannathan
from factorworks.pricing.identification import rank_test
from factorworks.pricing.regression import regress
from factorworks.pricing.two_pass import TwoPass
from influences import numerical_se
from support import market


def premia(x, f, gls=False, zero_beta=True, lags=0):
    return TwoPass(regress(x, f), f, gls, zero_beta, lags)


def arrays(*arguments):
    return [frame.to_numpy() for frame in market(*arguments)]


def hj(x, f, lags=0):
    return hansen_jagannathan(regress(x, f), f, lags)


@pytest.mark.parametrize("lags", [0, 3])
@pytest.mark.parametrize("zero_beta", [True, False])
@pytest.mark.parametrize("gls", [True, False])
def test_robust_errors_are_those_of_numerical_derivatives(gls, zero_beta, lags):
    x, f = arrays(1, 80, 7, 2)

    def definition(mean, cov):
        beta = cov[2:, :2] @ np.linalg.inv(cov[:2, :2])
        design = sm.add_constant(beta) if zero_beta else beta
        w, mu, ones = np.linalg.inv(cov[2:, 2:]) if gls else np.eye(7), mean[2:], np.ones(7)
        found = np.linalg.solve(design.T @ w @ design, design.T @ w @ mu)
        e = mu - design @ found
        e0 = mu - ones @ w @ mu / (ones @ w @ ones) if zero_beta else mu
        return np.append(found, 1 - e @ w @ e / (e0 @ w @ e0))

    value, se = numerical_se(definition, np.hstack([f, x]), lags)
    ours = premia(x, f, gls, zero_beta, lags)
    np.testing.assert_allclose([*ours.premia, ours.r_squared.value], value, rtol=1e-9)
    np.testing.assert_allclose([*ours.errors.robust, ours.r_squared.se], se, rtol=1e-6)


@pytest.mark.parametrize("zero_beta", [True, False])
def test_ols_agrees_with_linearmodels(french, zero_beta):
    x, f = french.filter(regex=r"^S\d"), french[["MktRF", "SMB", "HML"]]
    theirs = LinearFactorModel(x, f, risk_free=zero_beta).fit(debiased=False)
    ours = premia(x.to_numpy(), f.to_numpy(), zero_beta=zero_beta)
    np.testing.assert_allclose(ours.premia, theirs.risk_premia, rtol=1e-9)
    np.testing.assert_allclose(ours.errors.robust, theirs.risk_premia_se, rtol=1e-8)


def test_fama_macbeth_errors_agree_with_a_regression_in_every_period():
    x, f = market(2, 60, 12, 2)
    betas = sm.add_constant(regress(x.to_numpy(), f.to_numpy()).beta.T)
    panel = x.to_timestamp().unstack().to_frame("y")
    panel[["c", "b0", "b1"]] = np.repeat(betas, 60, axis=0)
    theirs = FamaMacBeth(panel["y"], panel[["c", "b0", "b1"]]).fit(debiased=False)
    ours = premia(x.to_numpy(), f.to_numpy())
    np.testing.assert_allclose(ours.premia, theirs.params)
    np.testing.assert_allclose(ours.errors.fama_macbeth, theirs.std_errors)


def test_shankens_errors_follow_his_formula():
    x, f = arrays(3, 200, 10, 2)
    fit, ours = regress(x, f), premia(x, f)
    a, cov = np.linalg.pinv(sm.add_constant(fit.beta.T)), np.cov(f.T, bias=True)
    c = ours.premia[1:] @ np.linalg.solve(cov, ours.premia[1:])
    variance = (1 + c) * np.diag(a @ np.cov(fit.residuals.T, bias=True) @ a.T) + [0, *np.diag(cov)]
    np.testing.assert_allclose(ours.errors.shanken, np.sqrt(variance / 200))


@pytest.mark.parametrize("gls", [True, False])
def test_a_factors_origin_and_unit_change_only_its_own_premium(gls):
    x, f = arrays(4, 300, 10, 2)
    plain, moved = premia(x, f, gls), premia(x, (f + 50) * [1, 1e-6], gls)
    np.testing.assert_allclose(moved.premia, plain.premia * [1, 1, 1e-6])
    np.testing.assert_allclose(moved.errors.robust, plain.errors.robust * [1, 1, 1e-6])
    assert (moved.r_squared.value, moved.p_rank.value) == pytest.approx(
        (plain.r_squared.value, plain.p_rank.value)
    )


def test_gls_gives_a_factor_that_is_a_test_asset_its_mean():
    x, f = arrays(5, 300, 10, 2)
    ours = premia(np.hstack([x, f]), f, gls=True, zero_beta=False)
    np.testing.assert_allclose(ours.premia, f.mean(axis=0))
    assert np.isnan(ours.p_rank.value)
    assert "no residual risk" in ours.notes[0]


def test_the_rank_tests_agree_with_canonical_correlations_and_a_regression():
    x, f = arrays(6, 150, 8, 2)
    f = np.column_stack([f, np.random.default_rng(0).normal(size=150)])
    spreads, ours = x[:, 1:] - x[:, :1], rank_test(x, f, zero_beta=True)
    canonical = CanCorr(f, spreads)
    weakest = canonical.cancorr[-1] ** 2
    expected = stats.f.sf(weakest / (1 - weakest) * (150 - 7 - 1) / 5, 5, 150 - 7 - 1)
    assert ours.cragg_donald == pytest.approx(expected)

    combinations = (f - f.mean(axis=0)) @ canonical.y_cancoef
    others = sm.OLS(spreads, sm.add_constant(combinations[:, :2])).fit()
    directions = np.linalg.svd(others.params[1:])[2][2:].T
    products = others.resid @ directions * combinations[:, 2:]
    score = 150 - sm.OLS(np.ones(150), products).fit().ssr
    assert ours.score == pytest.approx(stats.chi2.sf(score, 5))
    assert ours.p == max(ours.score, ours.cragg_donald)


def test_a_useless_factor_is_reported_and_strong_ones_are_not():
    x, f = arrays(7, 400, 12, 2)
    assert premia(x, f).notes == []
    noise = np.random.default_rng(1).normal(size=(40, 400, 1))
    found = [premia(x, np.hstack([f, useless])) for useless in noise]
    assert sum("not identified" in " ".join(each.notes) for each in found) >= 36


@pytest.mark.parametrize(
    ("periods", "assets", "gls", "missing", "reason"),
    [
        (24, 20, True, "premia", "20 assets and 2 factors need over 24 periods"),
        (24, 20, False, "p_rank.value", "20 assets and 2 factors need over 24 periods"),
        (39, 20, True, "errors", "under 2 periods per asset"),
        (199, 20, True, "r_squared.se", "under 10 periods per asset"),
        (100, 2, False, "premia", "3 premia need as many test assets"),
        (100, 3, False, "r_squared.value", "fit 3 assets exactly"),
    ],
)
def test_a_reason_takes_the_place_of_a_number(periods, assets, gls, missing, reason):
    ours = premia(*arrays(8, periods, assets, 2), gls)
    assert np.isnan(attrgetter(missing)(ours)).all()
    assert reason in " ".join(ours.notes)


def test_a_redundant_asset_leaves_ols_defined_but_not_gls_or_hj():
    x, f = arrays(9, 200, 6, 2)
    x = np.column_stack([x, x[:, 0] - x[:, 5]])
    assert np.isfinite(premia(x, f).errors.robust).all()
    assert "a portfolio of the others" in premia(x, f, gls=True).notes[0]
    assert np.isnan(hj(x, f).squared)
    assert "a portfolio of the others" in hj(x, f).note


def test_equal_means_leave_r2_undefined():
    x, f = arrays(10, 200, 6, 2)
    assert "do not differ" in premia(x - x.mean(axis=0) + 0.5, f).notes[-1]


@pytest.mark.parametrize("k", [0, 2])
def test_the_hj_distance_is_the_least_weighted_error(k):
    x, f = arrays(11, 90, 6, 2)

    def definition(mean, cov):
        root = np.linalg.cholesky(np.linalg.inv(cov[k:, k:])).T
        e = root @ mean[k:]
        if k:
            e = optimize.lsq_linear(root @ cov[k:, :k], e).fun
        return np.array([e @ e])

    (value,), (se,) = numerical_se(definition, np.hstack([f[:, :k], x]), 2)
    ours = hj(x, f[:, :k], 2)
    assert (ours.squared, ours.se) == pytest.approx((value, se), rel=1e-6)
    assert ours.adjusted == pytest.approx(value * 82 / 90 - (6 - k) / 90)
    margin = 1.959964 * se * 82 / 90
    assert (ours.low, ours.high) == pytest.approx((ours.adjusted - margin, ours.adjusted + margin))


def test_the_hj_interval_is_withheld_where_it_does_not_cover():
    ours = hj(*arrays(12, 79, 40, 2))
    assert np.isfinite(ours.adjusted)
    assert np.isnan([ours.low, ours.high]).all()
    assert "no interval" in ours.note
