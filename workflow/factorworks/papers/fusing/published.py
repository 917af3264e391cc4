"""Factor construction and GRS under the fusing paper's conventions."""

from dataclasses import dataclass, field

import numpy as np

from factorworks.analyses.protocols import Design, Fitted, Panel, Protocol, fit_recipes
from factorworks.arrays import Array, Indices
from factorworks.fusing.construction import Recipe
from factorworks.fusing.insample import Fit
from factorworks.fusing.record import Record
from factorworks.fusing.walkforward import Timing
from factorworks.papers.fusing.conventions import Switches
from factorworks.pricing.grs import GRS

IN_SAMPLE_GRID = np.arange(51.0)
LETTAU_PELGER_GAMMA = np.array([10.0])
RIDGE = 0.1


def first_positive(earned: Array) -> Indices:
    """In each period, the first γ whose return (periods, G) is positive, or else the first."""
    return np.argmax(earned > 0, axis=1)


def largest_loading(weights: Array) -> Array:
    """The sign of each vector's largest absolute entry, along the last axis."""
    largest = np.abs(weights).argmax(axis=-1, keepdims=True)
    return np.sign(np.take_along_axis(weights, largest, axis=-1))


@dataclass(frozen=True)
class Published(Protocol):
    switches: Switches = field(default_factory=Switches)
    printed_w: float | None = None
    currencies: bool = False
    months: int = 0  # in the whole sample

    def recipe(self, method: str) -> Recipe:
        fixed = self.switches.printed_w and method == "optimal-weight"
        signs = largest_loading if self.switches.signs else None
        return Recipe(method, self.construction, self.printed_w if fixed else None, signs)

    def fit(self, panel: Panel, design: Design) -> dict[str, Fitted]:
        recipes = {method: self.recipe(method) for method in design.methods}
        fitted = fit_recipes(panel.returns, recipes, self._grid(design), design)
        if self.switches.in_sample_gamma and "rp-pca" in recipes:
            alone = {"rp-pca": recipes["rp-pca"]}
            fitted |= fit_recipes(panel.returns, alone, LETTAU_PELGER_GAMMA, design)
        return fitted

    def estimated_w(self, panel: Panel, design: Design) -> float:
        """Our own estimate of the printed w: the best in sample, at the largest K."""
        free = {"OW": self.recipe("optimal-weight")._replace(weight=None)}
        fitted = fit_recipes(panel.returns, free, self._grid(design), design)
        return fitted["OW"].fits[max(design.counts)].w

    def grs(self, result: Fit | Record) -> GRS:
        """(T - N - K) / N * a' (Σ_e + 0.1 I)^-1 a / (1 + SR²), with SR per month."""
        from scipy.special import fdtrc

        if isinstance(result, Fit):
            alpha, errors = result.regression.alpha, result.regression.residuals
            count = result.factors.shape[1]
        else:
            errors, count = result.errors.to_numpy(), result.n_factors
            alpha = errors.mean(axis=0)
        periods, n = errors.shape
        freedom = (self.months if self.switches.full_t else periods) - n - count
        if self.switches.ridge and freedom > 0:
            covariance = np.cov(errors.T, bias=True)
            if self.currencies:
                alpha, covariance = 12 * alpha / 100, 12 * covariance / 100**2
            form = alpha @ np.linalg.solve(covariance + RIDGE * np.eye(n), alpha)
            statistic = freedom / n * form / (1 + result.sharpe**2)
        else:
            plain = result.grs(count_all_assets=True) if isinstance(result, Fit) else result.grs()
            if plain.note:
                return plain
            statistic = plain.statistic * freedom / (periods - n - count)
        return GRS(float(statistic), float(fdtrc(n, freedom, statistic)), n)

    def _grid(self, design: Design) -> Array:
        return IN_SAMPLE_GRID if self.switches.in_sample_gamma else design.grid


def construction(switches: Switches) -> str:
    return "tables" if switches.unscaled_weights else "equations"


def timing(switches: Switches) -> Timing:
    return Timing(switches.test_month, first_positive if switches.gamma_rule else None)
