"""The papers' algorithms, written as they read: the oracle for tests and benchmarks.

Nothing here imports factorworks. There is an `eigh` per window and gamma, and a `sqrtm` per
prior.
"""

from types import SimpleNamespace

import numpy as np
from scipy.linalg import sqrtm

BLENDS = np.round(np.arange(-2, 2.001, 0.05), 2)


def regression(returns, factors):
    """alpha, its data-based covariance V (A8), and c s²."""
    periods, n = returns.shape
    design = np.column_stack([np.ones(periods), factors])
    coefficients = np.linalg.lstsq(design, returns, rcond=None)[0]
    residuals = returns - design @ coefficients
    scatter = residuals.T @ residuals
    c = np.linalg.inv(design.T @ design)[0, 0]
    s2 = np.trace(scatter) / (n * periods)
    return coefficients[0], c * (s2 * np.eye(n) + scatter) / (periods + 1), c * s2


def dogmatic(returns, factors):
    """alpha and AD²."""
    design = np.column_stack([np.ones(len(returns)), factors])
    inverse = np.linalg.pinv(design)
    coefficients = inverse @ returns
    noise = inverse[0] @ inverse[0] * np.mean((returns - design @ coefficients) ** 2)
    return coefficients[0], np.mean(coefficients[0] ** 2) + noise


def all_subsets(returns, factors):
    """AD of each subset; bit i of its position says whether it has factor i."""
    bits = 1 << np.arange(factors.shape[1])
    subsets = (factors[:, number & bits > 0] for number in range(2 ** len(bits)))
    return np.sqrt([dogmatic(returns, subset)[1] for subset in subsets])


def resampled(returns, models, counts):
    """AD² and the mean squared move of alpha, (draws, 2, models), from each period's counts."""
    alphas, draws = [dogmatic(returns, factors)[0] for factors in models], []
    for times in counts.astype(int):
        rows = np.repeat(np.arange(len(returns)), times)
        taken = returns[rows]
        fits = [dogmatic(taken, factors[rows]) for factors in models]
        moves = [np.mean((fit[0] - alpha) ** 2) for fit, alpha in zip(fits, alphas, strict=True)]
        draws.append([[fit[1] for fit in fits], moves])
    return np.array(draws)


def posteriors(returns, factors, priors):
    """For each prior, the means and covariances of the posterior and of the data-based alpha."""
    alpha, v, noise = regression(returns, factors)
    for prior in priors:
        w = prior**2 / (prior**2 + noise)
        yield w * alpha, alpha, w * (v + (1 - w) * np.outer(alpha, alpha) / (len(returns) + 1)), v


def distance_parts(mean, alpha, covariance, v, root=None):
    """The mean part and the covariance part of AD², by equation (5)."""
    root = sqrtm(v) if root is None else root
    cross = np.trace(sqrtm(root @ covariance @ root)).real if covariance.any() else 0
    return np.mean((mean - alpha) ** 2), (np.trace(covariance + v) - 2 * cross) / len(alpha)


def average_distances(returns, factors, priors):
    root = sqrtm(regression(returns, factors)[1])
    pairs = posteriors(returns, factors, priors)
    return np.sqrt([sum(distance_parts(*pair, root)) for pair in pairs])


def moments(window):
    centred = window - window.mean(axis=0)
    return window.mean(axis=0), centred.T @ centred / len(window)


def squared_sharpe(w, mean, covariance):
    return mean @ w @ np.linalg.solve(w.T @ covariance @ w, w.T @ mean)


def eigenvectors(c, m, rho, periods, method, count):
    matrix = c + rho * np.outer(m, m)
    if method != "isr-pca":
        return np.linalg.eigh(matrix)[1][:, ::-1][:, :count]
    if periods > len(m):
        return np.linalg.eigh(matrix)[1][:, :count]
    span = np.linalg.eigh(c)[1][:, -(periods - 1) :]
    return span @ np.linalg.eigh(span.T @ matrix @ span)[1][:, :count]


def weights(mean, covariance, periods, method, count, gamma, construction, blend=None):
    """W (N, K), and the weight on ISR-PCA where the method is a blend."""
    if method in ("equal-weight", "optimal-weight"):
        sr, isr = (
            weights(mean, covariance, periods, part, count, gamma, construction)[0]
            for part in ("sr-pca", "isr-pca")
        )
        if method == "equal-weight":
            blend = 0.5
        if blend is None:
            scores = [squared_sharpe((1 - w) * sr + w * isr, mean, covariance) for w in BLENDS]
            blend = BLENDS[np.argmax(scores)]
        return (1 - blend) * sr + blend * isr, blend
    sd = np.sqrt(np.diag(covariance))
    if method == "isr-pca":
        kappa = 1 / mean
    elif method == "sr-pca":
        kappa = np.abs(mean) ** 0.5 / sd**1.5
    else:
        kappa = 1 / sd if method == "corr-pca" else np.ones_like(mean)
    gamma = -1 if method in ("pca", "corr-pca") else gamma
    c, m = covariance * np.outer(kappa, kappa), kappa * mean
    sign = -1 if (method, construction) == ("isr-pca", "equations") else 1
    vectors = eigenvectors(c, m, sign * (1 + gamma), periods, method, count)
    w = kappa[:, None] * vectors if construction == "equations" else vectors
    w = w / np.linalg.norm(w, axis=0)
    return w * np.where(mean @ w < 0, -1, 1), np.nan


def walk_forward(
    x,
    method,
    count,
    gammas,
    window,
    rolling=False,
    construction="equations",
    peek=False,
    choose_gamma=None,
    blend=None,
):
    gammas = np.array([-1] if method in ("pca", "corr-pca") else sorted(gammas), dtype=float)
    history, chosen = [], []
    for t in range(window, len(x)):
        end = t + peek
        sample = x[end - window if rolling else 0 : end]
        mean, covariance = moments(sample)
        built = [
            weights(mean, covariance, len(sample), method, count, gamma, construction, blend)
            for gamma in gammas
        ]
        holdings = [w @ np.linalg.solve(w.T @ covariance @ w, w.T @ mean) for w, _ in built]
        history.append([x[t] @ held for held in holdings])
        if choose_gamma:
            best = choose_gamma(np.array(history))[-1]
        elif t - window < 24:
            best = np.argmin(np.abs(gammas - 10))
        else:
            known = np.array(history[:-1])
            best = np.argmax(known.mean(axis=0) / known.std(axis=0))
        w, share = built[best]
        betas = covariance @ w @ np.linalg.inv(w.T @ covariance @ w)
        error = x[t] - betas @ np.linalg.lstsq(betas, x[t], rcond=None)[0]
        chosen.append((history[-1][best], gammas[best], share, holdings[best], error))
    names = ["returns", "gamma", "w", "holdings", "errors"]
    return SimpleNamespace(
        **dict(zip(names, map(np.array, zip(*chosen, strict=True)), strict=True))
    )


def baselines(x, window, rolling=False, redundant=True):
    """Each baseline's holdings (periods, N), through the period after the data.

    With no `redundant` assets, only windows of up to N periods need the slow pseudo-inverse.
    """
    from sklearn.covariance import ledoit_wolf

    n, penalties = x.shape[1], 10 ** np.arange(-3, 2.1, 0.5)
    history, chosen = [], []
    for t in range(window, len(x) + 1):
        sample = x[t - window if rolling else 0 : t]
        mean, covariance = moments(sample)
        target = np.trace(covariance) / n * np.eye(n)
        if redundant or len(sample) <= n:
            unshrunk = np.linalg.pinv(covariance, rtol=1e-10, hermitian=True) @ mean
        else:
            unshrunk = np.linalg.solve(covariance, mean)
        portfolios = [
            unshrunk,
            np.linalg.solve(ledoit_wolf(sample)[0], mean),
            *(np.linalg.solve(covariance + penalty * target, mean) for penalty in penalties),
        ]
        tangency, shrunk, *ridges = (w * (w @ mean) / (w @ covariance @ w) for w in portfolios)
        best = 6
        if len(history) >= 24:
            best = np.argmax(np.mean(history, axis=0) / np.std(history, axis=0))
        chosen.append([np.full(n, 1 / n), tangency, shrunk, ridges[best]])
        if t < len(x):
            history.append([x[t] @ held for held in ridges])
    names = ["one-over-n", "tangency", "ledoit-wolf", "ridge"]
    return dict(zip(names, np.swapaxes(chosen, 0, 1), strict=True))
