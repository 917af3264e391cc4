"""The literal algorithms in the shapes of the library's fast kernels, for literal_run.py."""

import numpy as np

import literal


def swap(rule):
    """Replace the kernels that a rule uses, so that no job pays for another's imports."""
    if rule in ("fuse", "fusing_conventions", "correlations"):
        from factorworks.fusing import construction, trailing

        construction.Leading, trailing.trailing = _leading, _trailing
    if rule == "prior_grid":
        from factorworks.pricing.priors import PriorCurve

        PriorCurve.parts, PriorCurve.prior_reaching = _parts, _prior_reaching
        PriorCurve.without_residuals = lambda curve: curve
    if rule == "bootstrap":
        from factorworks.pricing import resampling

        resampling.resample = _resample
    if rule == "search":
        from factorworks.analyses import search

        search.sweep = _sweep


def _leading(rho, count):
    def solve(windows, scale):
        return _each(windows, scale, "rp-pca", rho, count)

    return solve


def _trailing(windows, rho, count, floor):
    return _each(windows, 1 / windows.mean, "isr-pca", rho, count)


def _each(windows, scale, method, rho, count):
    vectors = []
    for i, kappa in enumerate(scale):
        c, m = windows.covariance(i) * np.outer(kappa, kappa), kappa * windows.mean[i]
        periods = windows.ends[i] - windows.starts[i]
        vectors.append([literal.eigenvectors(c, m, r, periods, method, count).T for r in rho])
    return np.array(vectors)


def _parts(curve, prior_sd):
    fit = curve.fit
    # The fitted values less alpha span the factors, with their means.
    factors = (fit.returns - fit.residuals - fit.alpha) @ np.linalg.pinv(fit.beta)
    pairs = list(literal.posteriors(fit.returns, factors, np.ravel(prior_sd)))
    root = literal.sqrtm(pairs[0][3])
    parts = np.transpose([literal.distance_parts(*pair, root) for pair in pairs])
    return parts.reshape(2, *np.shape(prior_sd))


def _prior_reaching(curve, target):
    from scipy.optimize import brentq

    return brentq(lambda sd: curve.distance(sd) - target, 0, 10, xtol=1e-14)


def _resample(data, draws, seed=0, block=None):
    from factorworks.pricing.resampling import block_length, period_counts

    periods = len(data.returns)
    counts = period_counts(periods, draws, seed, block_length(periods, block))
    models = [data.factors[names].to_numpy() for names in data.models.values()]
    return literal.resampled(data.returns.to_numpy(), models, counts)


def _sweep(returns, factors, names, forced):
    assert not forced
    distances = literal.all_subsets(returns, factors)
    return distances, np.zeros(len(distances), dtype=bool)
