"""Posterior probabilities of factor models (Barillas and Shanken 2018).

Of K traded factors, a model holds L and gives the others zero alphas. As Chib, Zeng and Zhao (2020)
require, all models share one prior on the covariance of the K factors, here Jeffreys'. A model's
means are N(0, (s² / L) Cov), so s, `prior_sharpe`, is the root of its expected Sh².
"""

from collections.abc import Sequence
from numbers import Real

import numpy as np

from factorworks.arrays import Array
from factorworks.errors import InputError
from factorworks.pricing.regression import factor_basis
from factorworks.pricing.sweep import subset_sizes, sweep_sharpe


def log_marginal_likelihood(
    squared_sharpe: Array, sizes: Array, candidates: int, periods: int, prior_sharpe: float
) -> Array:
    """Of models of L = `sizes` factors out of K = `candidates`, less that of the empty model.

    (T - K + L) / 2 log[(1 + Sh²) / (1 + Sh² / (1 + g))] - L / 2 log(1 + g), with g = T s² / L.
    """
    if not isinstance(prior_sharpe, Real) or not 0 < prior_sharpe < np.inf:
        raise InputError(f"prior_sharpe must be a positive number, not {prior_sharpe!r}.")
    g = periods * prior_sharpe**2 / np.maximum(sizes, 1)
    gain = np.log((1 + squared_sharpe) / (1 + squared_sharpe / (1 + g)))
    return (periods - candidates + sizes) / 2 * gain - sizes / 2 * np.log1p(g)


def probabilities(log_likelihoods: Array) -> Array:
    """Posterior probabilities under equal prior odds."""
    odds = np.exp(log_likelihoods - log_likelihoods.max())
    return odds / odds.sum()


def subset_probabilities(
    factors: Array, names: Sequence[str], forced: int, prior_sharpe: float
) -> Array:
    """The probability of each subset of factors (T, K) that holds the first `forced` of them.

    Bit i of a subset's position says whether it holds the i-th of the others. Collinear factors
    are refused, because the prior needs a covariance matrix of full rank.
    """
    factor_basis(factors, names)
    periods, candidates = factors.shape
    sizes = subset_sizes(candidates - forced) + float(forced)
    squared_sharpe = sweep_sharpe(factors, names, forced)
    return probabilities(
        log_marginal_likelihood(squared_sharpe, sizes, candidates, periods, prior_sharpe)
    )


def inclusion(by_subset: Array) -> Array:
    """Each free factor's probability of being in the model: the sum over subsets that hold it."""
    free = len(by_subset).bit_length() - 1
    return np.array([by_subset.reshape(-1, 2, 1 << bit)[:, 1].sum() for bit in range(free)])
