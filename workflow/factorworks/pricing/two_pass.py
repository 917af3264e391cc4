"""Two-pass risk premia, with three kinds of standard error and the cross-sectional R²."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from factorworks.arrays import Array
from factorworks.pricing.cross_section import CrossSection, cross_section
from factorworks.pricing.hac import robust_se
from factorworks.pricing.identification import rank_test
from factorworks.pricing.regression import Regression
from factorworks.pricing.undefined import Undefined, would_miss

# The premia count as identified where the rank test rejects at this level.
IDENTIFIED = 0.05
# GLS estimates are biased in short samples. With fewer periods per asset than these, intervals
# from their standard errors miss too often (benchmarks/size_of_tests.py).
PERIODS_PER_ASSET_R2 = 10
PERIODS_PER_ASSET_PREMIA = 2


class StandardErrors(NamedTuple):
    robust: Array  # to estimated betas and to misspecification
    shanken: Array  # allows for estimated betas, if the model is true
    fama_macbeth: Array  # takes the betas as known


class Judged(NamedTuple):
    """A value with any standard error, and why either is NaN or is not to be trusted."""

    value: float = np.nan
    se: float = np.nan
    note: str = ""


@dataclass(frozen=True, eq=False)
class TwoPass:
    """The premia of factors (T, k), which need not be returns, from their first pass `fit`.

    Arrays hold the zero-beta rate, if there is one, and then the factors. Each result is computed
    when it is first read, and is NaN where `notes` gives a reason.
    """

    fit: Regression
    factors: Array
    gls: bool
    zero_beta: bool
    lags: int | None

    @cached_property
    def _second(self) -> CrossSection | Undefined:
        try:
            return cross_section(self.fit, self.factors, gls=self.gls, zero_beta=self.zero_beta)
        except Undefined as reason:
            return reason

    @property
    def premia(self) -> Array:
        if isinstance(self._second, Undefined):
            return np.full(self.factors.shape[1] + (1 if self.zero_beta else 0), np.nan)
        return self._second.premia

    @property
    def fitted(self) -> Array:
        """The assets' fitted mean returns, (n,)."""
        if isinstance(self._second, Undefined):
            return np.full_like(self.fit.mean, np.nan)
        return self._second.fitted

    @cached_property
    def errors(self) -> StandardErrors:
        """T se_FM² = diag(A Cov(R) A'). Shanken multiplies the part of that which is not the
        factor's own variance by 1 + λ' Cov(F)^-1 λ."""
        second, periods = self._second, self.fit.periods
        if isinstance(second, Undefined) or self._too_short(PERIODS_PER_ASSET_PREMIA):
            blank = np.full_like(self.premia, np.nan)
            return StandardErrors(blank, blank, blank)
        variance = np.einsum("tp,tp->p", second.by_period, second.by_period) / periods
        own = second.factor_variances
        shanken = (1 + second.squared_price) * np.maximum(variance - own, 0) + own
        robust = robust_se(second.influence, self.lags)
        return StandardErrors(robust, np.sqrt(shanken / periods), np.sqrt(variance / periods))

    @cached_property
    def r_squared(self) -> Judged:
        """1 - e'We / e0'We0, where e0 are the errors without any factor."""
        second, n = self._second, len(self.fit.mean)
        if isinstance(second, Undefined):
            return Judged(note=f"{'GLS' if self.gls else 'OLS'} premia are undefined: {second}")
        if n == len(second.premia):
            return Judged(note=f"R² is undefined: {n} premia fit {n} assets exactly")
        unexplained, total = second.unexplained, second.total
        if total.value < 1e-20 * (1 if self.gls else self.fit.variance.mean()):
            return Judged(note="R² is undefined: the assets' mean returns do not differ")
        share = unexplained.value / total.value
        if self._too_short(PERIODS_PER_ASSET_R2):
            note = f"The GLS R² has no standard error: {would_miss(PERIODS_PER_ASSET_R2)}"
            return Judged(1 - share, note=note)
        influence = (share * total.influence - unexplained.influence) / total.value
        return Judged(1 - share, float(robust_se(influence, self.lags)))

    @cached_property
    def p_rank(self) -> Judged:
        """The p-value for the hypothesis that the betas do not identify the premia."""
        if isinstance(self._second, Undefined) or self.factors.shape[1] == 0:
            return Judged()
        try:
            p = rank_test(self.fit.returns, self.factors, self.zero_beta).p
        except Undefined as reason:
            return Judged(note=f"The identification test is undefined: {reason}")
        if p <= IDENTIFIED:
            return Judged(p)
        note = "The premia are not identified, since the assets' betas may lack full rank"
        return Judged(p, note=f"{note}, so the estimates and their tests are unreliable")

    @property
    def notes(self) -> list[str]:
        notes = [self.p_rank.note, self.r_squared.note]
        if self._too_short(PERIODS_PER_ASSET_PREMIA) and not isinstance(self._second, Undefined):
            notes.append(
                f"GLS premia have no standard errors: {would_miss(PERIODS_PER_ASSET_PREMIA)}"
            )
        return list(filter(None, notes))

    def _too_short(self, periods_per_asset: int) -> bool:
        return self.gls and self.fit.periods < periods_per_asset * len(self.fit.mean)
