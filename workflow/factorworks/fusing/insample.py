"""Factors fitted on the whole sample, and how well they price it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from factorworks.arrays import Array
from factorworks.errors import InputError
from factorworks.fusing.construction import Builder, Recipe
from factorworks.fusing.grids import first_best
from factorworks.fusing.methods import METHODS
from factorworks.fusing.windows import whole_sample
from factorworks.pricing.grs import GRS, regression_grs
from factorworks.pricing.regression import Regression, regress

# Alphas have vanished when they add under this share to the squared Sharpe ratio, or when chance
# alone would leave smaller ones less often than this.
NEGLIGIBLE = 0.01
BY_CONSTRUCTION = (
    "GRS is no test in sample: ISR-PCA's first factor is fitted to the sample's tangency "
    "portfolio, so the alphas vanish by construction"
)


@dataclass(frozen=True)
class Fit:
    """Factors, with their pricing measures on the test assets."""

    assets: pd.DataFrame  # (T, N) the test assets
    factors: pd.DataFrame  # (T, K)
    weights: pd.DataFrame  # (N, K), with factors = returns @ weights; empty for given factors
    gamma: float = np.nan
    w: float = np.nan  # a blend's weight on ISR-PCA
    aims_at_tangency: bool = False  # whether some γ makes the first factor the tangency portfolio

    @cached_property
    def regression(self) -> Regression:
        return regress(self.assets.to_numpy(), self.factors.to_numpy(), list(self.factors.columns))

    @property
    def sharpe(self) -> float:
        """sqrt(mean(F)' Cov(F)^-1 mean(F))."""
        return float(np.sqrt(self.regression.squared_sharpe))

    @property
    def rmse_alpha(self) -> float:
        return float(np.sqrt(np.mean(self.regression.alpha**2)))

    @property
    def unexplained(self) -> float:
        """100 Σ var(residual) / Σ var(X)."""
        return float(100 * self.regression.residual_variance.sum() / self.regression.variance.sum())

    def grs(self, *, count_all_assets: bool = False) -> GRS:
        """The GRS test. Its p is approximate, because the weights are estimated.

        ISR-PCA's first factor is the sample's tangency portfolio at (1 + γ) μ'Σ^-1μ = 1, and that
        prices every asset. Near there the test cannot reject, and `note` says so in its place.
        """
        test = regression_grs(self.regression, count_all_assets=count_all_assets)
        if self.aims_at_tangency and not test.note:
            (periods, k), squared = self.factors.shape, self.regression.squared_sharpe
            # GRS is a multiple of the squared Sharpe ratio that the factors leave to the assets.
            missed = test.statistic * test.rank / (periods - test.rank - k) * (1 + squared)
            if missed < NEGLIGIBLE * squared or test.p > 1 - NEGLIGIBLE:
                return GRS(rank=test.rank, note=BY_CONSTRUCTION)
        return test


def check_rank(returns: Array, count: int) -> None:
    """Refuse more factors than the returns (T, N) have independent directions."""
    if len(returns) < count + 2:
        raise InputError(f"{len(returns)} periods are too few for {count} factors.")
    centred = returns - returns.mean(axis=0)
    probe = np.random.default_rng(0).standard_normal((returns.shape[1], count))
    singular = np.linalg.svd(centred @ probe, compute_uv=False)
    rank = np.count_nonzero(singular > 1e-10 * singular[0])
    if rank < count:
        raise InputError(
            f"The assets are collinear: {rank} independent ones cannot make {count} factors."
        )


def fit(
    returns: pd.DataFrame,
    recipes: Iterable[Recipe],
    gammas: Array,
    counts: Sequence[int],
    floor: float = 0.0,
) -> dict[tuple[Recipe, int], Fit]:
    """Each recipe and number of factors, at the γ with the highest Sharpe ratio."""
    values = returns.to_numpy()
    builder = Builder(returns, recipes, gammas, counts, floor)
    check_rank(values, max(counts))
    sample = whole_sample(values)
    fits = {}
    for (recipe, count), (candidates, w) in builder(sample).items():
        best = int(first_best(candidates.tangency_returns(sample.mean)[count - 1, 0]))
        weights = candidates.weights[0, best, :count].T
        names = pd.Index([f"F{i + 1}" for i in range(count)])
        share = np.nan if w is None else float(w[0, best])
        has_isr = recipe.method == "isr-pca" or (recipe.method == "optimal-weight" and share != 0)
        fits[recipe, count] = Fit(
            assets=returns,
            factors=pd.DataFrame(values @ weights, returns.index, names),
            weights=pd.DataFrame(weights, returns.columns, names),
            gamma=float(builder.grid(recipe)[best]),
            w=share,
            aims_at_tangency=has_isr and recipe.construction == "equations",
        )
    return fits


def scaled_assets(returns: pd.DataFrame, method: str) -> pd.DataFrame:
    """The returns times a method's full-sample κ: the test assets of Appendix A.2's variant."""
    values, scale = returns.to_numpy(), METHODS[method].scale
    return returns * scale(values.mean(axis=0), values.std(axis=0)) if scale else returns
