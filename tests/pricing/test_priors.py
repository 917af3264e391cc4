import mpmath
import numpy as np
import ot
import pytest

import factorworks as fw
import literal
from factorworks.pricing.priors import PriorCurve
from factorworks.pricing.regression import regress
from support import market

PRIORS = np.array([0.01, 0.05, 2 / 12, 0.5])


@pytest.mark.parametrize(
    ("periods", "assets", "factors"), [(200, 1, 1), (200, 20, 3), (30, 45, 2), (100, 8, 0)]
)
def test_distance_is_pots_wasserstein_distance(periods, assets, factors):
    returns, f = market(assets, periods, assets)
    f = f.iloc[:, :factors]
    pairs = list(literal.posteriors(returns.values, f.values, PRIORS))
    expected = [ot.gaussian.bures_wasserstein_distance(*pair) / np.sqrt(assets) for pair in pairs]
    np.testing.assert_allclose(
        fw.average_distance(returns, f, PRIORS), np.ravel(expected), rtol=1e-8
    )
    parts = PriorCurve(regress(returns.values, f.values)).parts(PRIORS)
    np.testing.assert_allclose(
        np.transpose(parts), [literal.distance_parts(*pair) for pair in pairs], rtol=1e-7
    )


def test_large_priors_do_not_cancel():
    """With one asset the distance has a closed form, which is evaluated here to 50 digits."""
    returns, factors = market(0, 120, 1)
    with mpmath.workdps(50):
        alpha, v, noise = (
            mpmath.mpf(np.asarray(x).item())
            for x in literal.regression(returns.values, factors.values)
        )
        for prior in (10, 1000):
            w = prior**2 / (prior**2 + noise)
            spread = mpmath.sqrt(w * (v + (1 - w) * alpha**2 / 121)) - mpmath.sqrt(v)
            expected = float(mpmath.hypot((1 - w) * alpha, spread))
            assert fw.average_distance(returns, factors, prior) == pytest.approx(
                expected, rel=1e-7, abs=0
            )


def test_the_ends_the_shapes_and_the_unit():
    returns, factors = market(1, 150, 10)
    at_zero = fw.average_distance(returns, factors, 0)
    assert isinstance(at_zero, float) and at_zero == pytest.approx(
        fw.compare(returns, factors)["AD"].item()
    )
    curve = fw.average_distance(returns, factors, [0, 0.1, 1, np.inf])
    assert curve[0] == pytest.approx(at_zero) and curve[-1] == 0 and (np.diff(curve) < 0).all()
    for unit in (1e-4, 0.01, 100):
        scaled = fw.average_distance(returns * unit, factors * unit, PRIORS * unit)
        np.testing.assert_allclose(
            scaled / unit, fw.average_distance(returns, factors, PRIORS), rtol=1e-10
        )
    with pytest.raises(fw.InputError, match="zero or more"):
        fw.average_distance(returns, factors, -0.1)


def test_the_equivalent_prior_solves_its_equation_on_common_months_and_flips_its_sign():
    returns, factors = market(2, 300, 15)
    worse, better = factors[["f0"]], factors.iloc[24:]
    prior = fw.equivalent_prior(returns, worse, better)
    x, f = returns.values[24:], factors.values[24:]
    assert literal.average_distances(x, f[:, :1], [prior])[0] == pytest.approx(
        literal.dogmatic(x, f)[1] ** 0.5, rel=1e-9
    )
    assert fw.equivalent_prior(returns, better, worse) == -prior
    assert fw.equivalent_prior(returns, factors, factors.iloc[:, ::-1]) == 0
