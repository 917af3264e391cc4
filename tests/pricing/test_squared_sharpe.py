"""Tests between models' squared Sharpe ratios, and of several alphas at once."""

import numpy as np
import pytest
import statsmodels.api as sm
from linearmodels.asset_pricing import TradedFactorModel
from scipy import stats

from factorworks.pricing.many_alphas import sign_flip_test
from factorworks.pricing.regression import regress
from factorworks.pricing.squared_sharpe import joint_alphas, sharpe_test
from influences import numerical_se
from support import market

F = market(0, 120, 1, 5)[1].to_numpy()


@pytest.mark.parametrize("lags", [0, 4])
def test_the_joint_test_is_linearmodels_wald_test(french, lags):
    candidates, factors = french[["HML", "Mom"]], french[["MktRF", "SMB"]]
    fitted = TradedFactorModel(candidates, factors).fit("kernel", debiased=False, bandwidth=lags)
    periods = len(french)
    expected = fitted.j_statistic.stat * (periods - 4) / (2 * periods)
    ours = joint_alphas(candidates.to_numpy(), factors.to_numpy(), lags)
    assert ours.statistic == pytest.approx(expected)
    assert ours.p == pytest.approx(stats.f.sf(expected, 2, periods - 4), rel=1e-6, abs=0)


def test_nested_models_take_the_test_of_the_extra_factors_alphas():
    ours = sharpe_test(F[:, :2], F[:, [3, 1, 0]], 0)
    alpha = sm.OLS(F[:, 3], sm.add_constant(F[:, :2])).fit(cov_type="HC0")
    assert ours.nested
    assert ours.p == pytest.approx(stats.f.sf(alpha.tvalues[0] ** 2 * 117 / 120, 1, 117))


@pytest.mark.parametrize(("model", "other"), [([0, 3], [0, 1, 4]), ([2], [3, 4])])
def test_other_pairs_take_the_normal_test_where_its_p_is_larger(model, other):
    def both(mean, cov):
        a, b = (mean[i] @ np.linalg.solve(cov[np.ix_(i, i)], mean[i]) for i in (model, other))
        return np.array([a, b, a - b])

    value, se = numerical_se(both, F, 2)
    a, b = (
        v * (118 - k) / 120 - k / 120 for v, k in zip(value, map(len, (model, other)), strict=False)
    )
    ours = sharpe_test(F[:, model], F[:, other], 2)
    assert not ours.nested
    assert (ours.difference, ours.p) == pytest.approx(
        (a - b, 2 * stats.norm.sf(abs(a - b) / se[2]))
    )
    swapped = sharpe_test(F[:, other], F[:, model], 2)
    assert (swapped.difference, swapped.p) == pytest.approx((-ours.difference, ours.p))


def test_a_pair_is_not_told_apart_by_factors_without_alphas():
    f = F.copy()
    f[:, 1:] -= regress(f[:, 1:], f[:, :1]).alpha
    assert sharpe_test(f[:, :2], f[:, [0, 2, 3, 4]], 0).p == pytest.approx(1)


def test_factors_are_shared_by_their_span():
    rotated = F[:, :2] @ [[1, 2], [1, -1]]
    assert sharpe_test(F[:, :2], rotated, 0)[:2] == (0, 1)
    assert sharpe_test(F[:, :3], rotated, 0) == pytest.approx(sharpe_test(F[:, :3], F[:, :2], 0))


def test_redundant_candidates_are_not_counted_and_arbitrages_are_named():
    plain = joint_alphas(F[:, 1:3], F[:, :1], 0)
    padded = joint_alphas(np.column_stack([F[:, :3], F[:, 1] - F[:, 2]]), F[:, :1], 0)
    assert padded == pytest.approx(plain)
    assert "span the candidates" in joint_alphas(F[:, :1], F[:, :2], 0).note
    assert "no risk" in joint_alphas(F[:, :1] + 1, F[:, :1], 0).note
    assert "too few" in joint_alphas(F[:6, 1:], F[:6, :1], 0).note


def mean_squared_t(x, f):
    design = np.column_stack([np.ones(len(f)), f])
    return np.mean([sm.OLS(y, design).fit().tvalues[0] ** 2 for y in x.T])


@pytest.mark.parametrize("k", [0, 2])
def test_sign_flips_agree_with_a_regression_for_every_draw(k):
    x, f = (frame.to_numpy() for frame in market(3, 20, 4, 2))
    f = f[:, :k]
    fitted = f @ np.linalg.lstsq(f, x)[0]
    signs = np.random.default_rng(5).choice([-1.0, 1.0], (60, 20))
    drawn = np.array([mean_squared_t(fitted + s[:, None] * (x - fitted), f) for s in signs])
    ours = sign_flip_test(regress(x, f), f, 60, 5)
    assert ours.statistic == pytest.approx(mean_squared_t(x, f))
    assert 0.05 < ours.p < 0.95
    assert ours.p == (1 + np.sum(drawn >= ours.statistic)) / 61


def test_sign_flips_work_with_more_assets_than_periods_and_skip_spanned_ones():
    x, f = (frame.to_numpy() for frame in market(4, 40, 100, 2))
    x = np.column_stack([x + 1, f.sum(axis=1)])
    ours = sign_flip_test(regress(x, f), f, 199, 0)
    assert ours.p == 1 / 200
    assert list(np.flatnonzero(~ours.tested)) == [100]
