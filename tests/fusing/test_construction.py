import mpmath
import numpy as np
import pandas as pd
import pytest

import factorworks as fw
import literal
from factorworks.fusing.methods import METHODS
from support import market


def literal_weights(returns, method, count, gamma, construction="equations"):
    return literal.weights(
        *literal.moments(returns.values), len(returns), method, count, gamma, construction
    )[0]


def projector(weights):
    q = np.linalg.qr(np.asarray(weights)).Q
    return q @ q.T


def designed(seed, variances, means, periods=400):
    """Returns with exactly these eigenvalues, and these means along the eigenvectors."""
    random, n = np.random.default_rng(seed), len(variances)
    noise = random.normal(size=(periods, n))
    unit = np.linalg.qr(noise - noise.mean(axis=0)).Q * np.sqrt(periods)
    return pd.DataFrame(
        (unit * np.sqrt(variances) + means) @ np.linalg.qr(random.normal(size=(n, n))).Q
    )


@pytest.mark.parametrize("construction", ["equations", "tables"])
@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(("periods", "assets"), [(200, 12), (250, 110), (50, 130)])
def test_weights_are_the_literal_ones(method, construction, periods, assets):
    returns = market(assets, periods, assets)[0] + 1.5
    for gamma in (-1, 0, 10):
        fit = fw.fit_factors(returns, method, 4, gamma, construction)
        np.testing.assert_allclose(
            fit.weights, literal_weights(returns, method, 4, gamma, construction), atol=1e-8
        )
    np.testing.assert_allclose(fit.factors, returns @ fit.weights)
    assert fit.sharpe**2 == pytest.approx(
        literal.squared_sharpe(fit.weights.values, *literal.moments(returns.values))
    )


@pytest.mark.parametrize("assets", [20, 150])
@pytest.mark.parametrize("loading", [0, 1e-15, 1e-13, 1e-11, 1e-8, 1e-4])
def test_a_leading_eigenvector_that_the_means_barely_load_on_is_found(assets, loading):
    for seed, hidden in enumerate([0, 1, 2, 2]):
        variances = np.r_[90, 30, 9 if seed < 3 else 4.2, 4, np.linspace(2.5, 1, assets - 4)]
        means = np.where(np.arange(assets) == hidden, loading, 0.03)
        returns = designed(seed, variances, means)
        for gammas in ([10], [-1, 10]):
            fit = fw.fit_factors(returns, "rp-pca", 3, gammas)
            expected = literal_weights(returns, "rp-pca", 3, fit.gamma)
            np.testing.assert_allclose(projector(fit.weights), projector(expected), atol=1e-8)


@pytest.mark.parametrize("assets", [20, 150])
@pytest.mark.parametrize("gap", [0, 1e-13, 1e-7])
def test_equal_and_nearly_equal_eigenvalues_all_count(assets, gap):
    variances = np.r_[50, 10 + 2 * gap, 10 + gap, 10, np.linspace(3, 1, assets - 4)]
    returns = designed(0, variances, np.full(assets, 0.05))
    for gammas in ([-1], [3], [0, 3]):
        fit = fw.fit_factors(returns, "rp-pca", 4, gammas)
        expected = literal_weights(returns, "rp-pca", 4, fit.gamma)
        np.testing.assert_allclose(projector(fit.weights), projector(expected), atol=1e-8)


@pytest.mark.parametrize("periods", [60, 7])
@pytest.mark.parametrize("construction", ["equations", "tables"])
@pytest.mark.parametrize("tiny", [1e-4, 1e-7, -1e-10])
def test_isr_pca_stays_accurate_with_a_mean_near_zero(tiny, construction, periods):
    """Against 60-digit arithmetic, since `eigh` itself fails here."""
    returns = market(1, periods, 9)[0] + 0.4
    returns["a3"] += tiny - returns["a3"].mean()
    with mpmath.workdps(60):
        x = mpmath.matrix(returns.values)
        mean = mpmath.ones(1, periods) * x / periods
        kappa = mpmath.diag([1 / m for m in mean])
        centred = (x - mpmath.ones(periods, 1) * mean) * kappa
        c = centred.T * centred / periods
        span = mpmath.eigsy(c)[1][:, max(0, 10 - periods) :]
        matrix = c + (-4 if construction == "equations" else 4) * mpmath.ones(9)
        vectors = span * mpmath.eigsy(span.T * matrix * span)[1][:, :3]
        expected = np.array(
            (kappa * vectors if construction == "equations" else vectors).tolist(), dtype=float
        )
    expected *= np.sign(returns.mean().values @ expected) / np.linalg.norm(expected, axis=0)
    # With more assets than periods, that asset's weight is only as exact as its mean in floats.
    allowed = 1e-8 if periods > 9 else max(1e-8, 1e-15 / abs(tiny))
    np.testing.assert_allclose(
        fw.fit_factors(returns, "isr-pca", 3, 3, construction).weights, expected, atol=allowed
    )


@pytest.mark.parametrize(("periods", "assets"), [(120, 8), (300, 110), (40, 70)])
def test_duplicate_assets(periods, assets):
    returns = market(2, periods, assets)[0] + 1.5
    returns = returns.assign(twin=returns["a0"], blend=(returns["a1"] + returns["a2"]) / 2)
    np.testing.assert_allclose(
        fw.fit_factors(returns, "sr-pca", 3, 5).weights,
        literal_weights(returns, "sr-pca", 3, 5),
        atol=1e-8,
    )
    # Told of fewer periods, the literal algorithm too keeps to the range of the covariance.
    rank = min(assets, periods - 1)
    expected = literal.weights(
        *literal.moments(returns.values), rank + 1, "isr-pca", 3, 5, "equations"
    )[0]
    np.testing.assert_allclose(
        fw.fit_factors(returns, "isr-pca", 3, 5).weights, expected, atol=1e-8
    )


def test_the_floor_drops_small_eigenvalues():
    returns = market(3, 150, 10)[0] + 1
    mean, covariance = literal.moments(returns.values)
    values, vectors = np.linalg.eigh(covariance / np.outer(mean, mean))
    fit = fw.fit_factors(returns, "isr-pca", 2, -1, "tables", floor=values[2:4].mean())
    np.testing.assert_allclose(np.abs(fit.weights), np.abs(vectors[:, 3:5]), atol=1e-10)


def test_proposition_1_the_sharpe_ratios_of_all_principal_components_are_a_rotation(french):
    returns = french.filter(regex=r"^S\dV")
    fits = [
        fw.fit_factors(returns, method, 9, gamma=-1).factors
        for method in ("pca", "sr-pca", "isr-pca")
    ]
    ratios = [(f.mean() / f.std(ddof=0)).to_numpy() for f in fits]
    for other, theirs in zip(fits[1:], ratios[1:], strict=True):
        rotation = np.corrcoef(fits[0].T, other.T)[:9, 9:]
        np.testing.assert_allclose(rotation.T @ rotation, np.eye(9), atol=1e-9)
        np.testing.assert_allclose(rotation.T @ ratios[0], theirs, atol=1e-9)
        assert np.abs(theirs - ratios[0]).max() > 0.01


def test_the_first_isr_factor_is_the_tangency_portfolio_where_its_eigenvalue_crosses_zero():
    returns = market(4, 200, 8)[0]
    mean, covariance = literal.moments(returns.values)
    tangency = np.linalg.solve(covariance, mean)
    fit = fw.fit_factors(returns, "isr-pca", 1, 1 / (mean @ tangency) - 1)
    np.testing.assert_allclose(fit.weights["F1"], tangency / np.linalg.norm(tangency), atol=1e-10)
    assert fit.rmse_alpha < 1e-10


def test_a_callers_own_scaling_and_the_scaled_test_assets():
    returns = market(5, 150, 10)[0] + 1

    def sharpe_scale(mean, covariance):
        return np.abs(mean) ** 0.5 / np.diag(covariance) ** 0.75

    own, built_in = (
        fw.walk_forward(returns, method, 3, window=100) for method in (sharpe_scale, "sr-pca")
    )
    np.testing.assert_allclose(own.returns, built_in.returns, atol=1e-10)
    fit = fw.fit_factors(returns, "sr-pca", 3, scaled_test_assets=True)
    alpha = literal.regression(
        returns.values * sharpe_scale(*literal.moments(returns.values)), fit.factors.values
    )[0]
    assert fit.rmse_alpha == pytest.approx(np.sqrt(np.mean(alpha**2)))


@pytest.mark.parametrize(
    ("change", "settings", "message"),
    [
        (
            lambda r: r.assign(a2=np.resize([1.5, -1.5], len(r))),
            {"method": "isr-pca"},
            "'a2' has a mean of exactly zero",
        ),
        (lambda r: r.assign(a1=0.2), {}, "'a1' is constant"),
        (lambda r: r, {"n_factors": 7}, "More factors than assets"),
        (lambda r: r.assign(a1=r["a0"] * 2, a2=-r["a0"]), {}, "4 independent ones cannot make 5"),
        (lambda r: r, {"method": "srpca"}, "Did you mean sr-pca"),
        (lambda r: r, {"gamma": -2}, "none below -1"),
        (lambda r: r, {"method": lambda mean, covariance: 1.0}, "one number for each asset"),
    ],
)
def test_bad_input_is_named(change, settings, message):
    with pytest.raises(fw.InputError, match=message):
        fw.fit_factors(change(market(6, 60, 6)[0]), **settings)


@pytest.mark.parametrize("method", ["isr-pca", "optimal-weight"])
def test_alphas_that_vanish_by_construction_get_a_reason_in_place_of_grs(french, method):
    returns = french.filter(regex=r"^S\d")
    test = fw.fit_factors(returns, method, 3, range(-1, 16)).grs()
    assert np.isnan([test.statistic, test.p]).all() and "by construction" in test.note
    for other in ({"gamma": 50}, {"construction": "tables"}):
        assert fw.fit_factors(returns, method, 3, **other).grs().p < 0.5
