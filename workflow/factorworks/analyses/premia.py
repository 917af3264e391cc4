"""Two-pass risk premia, which is also how to test factors that are not returns."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from factorworks.analyses.sample import ALL_FACTORS, Sample, load_sample
from factorworks.errors import InputError
from factorworks.frames.dated import Data
from factorworks.pricing.hac import chosen_lags
from factorworks.pricing.settings import true_or_false
from factorworks.pricing.two_pass import TwoPass

ZERO_BETA = "zero-beta"
COLUMNS = pd.Index(["premium", "se", "t", "p", "se_Shanken", "se_FM"])


class RiskPremia:
    """One model's second pass.

    `table` has premium, se, t, p, se_Shanken and se_FM, with any zero-beta rate first. `note` says
    why a value is NaN, or is not to be trusted.
    """

    def __init__(
        self, sample: Sample, model: str, *, gls: bool, zero_beta: bool, lags: int | None
    ) -> None:
        from scipy.special import ndtr

        names = [ZERO_BETA, *sample.models[model]] if zero_beta else sample.models[model]
        if not names:
            raise InputError(f"Model {model!r} has neither factors nor a zero-beta rate.")
        lags = chosen_lags(lags, len(sample.returns))
        found = TwoPass(sample.regress(model), sample.factor_values(model), gls, zero_beta, lags)
        se, shanken, fama_macbeth = found.errors
        t = found.premia / se
        values = np.array([found.premia, se, t, 2 * ndtr(-np.abs(t)), shanken, fama_macbeth]).T
        index = pd.Index(names, name="factor")
        self.table = pd.DataFrame(values, index, COLUMNS.view(), copy=False)
        self._sample, self._model, self._found = sample, model, found

    @property
    def r2(self) -> float:
        return self._found.r_squared.value

    @property
    def r2_se(self) -> float:
        return self._found.r_squared.se

    @property
    def p_rank(self) -> float:
        """The p-value for the hypothesis that the betas do not identify the premia."""
        return self._found.p_rank.value

    @property
    def note(self) -> str:
        return ". ".join(filter(None, [*self._found.notes, self._sample.overlap(self._model)]))

    @property
    def means(self) -> pd.DataFrame:
        """Each test asset's `actual` and `fitted` mean return."""
        means = {"actual": self._found.fit.mean, "fitted": self._found.fitted}
        return pd.DataFrame(means, self._sample.returns.columns.rename("asset"))

    def __repr__(self) -> str:
        fit = f"R² {self.r2:.3f} (se {self.r2_se:.3f}), p_rank {self.p_rank:.3f}"
        table = self.table.to_string(float_format="{:.3f}".format)
        return f"{table}\n{fit}, {self._sample.periods}. {self.note}".rstrip()


class PremiaTables(NamedTuple):
    premia: pd.DataFrame  # a row per model, estimator and factor, with the model's R² and p_rank
    fitted_means: pd.DataFrame  # a row per model and test asset, by OLS


def risk_premia(
    returns: Data, factors: Data, gls: bool = False, zero_beta: bool = True, lags: int | None = None
) -> RiskPremia:
    """Regress the assets' mean excess returns on their betas, by OLS or GLS.

    `se`, which is behind t and p, allows for estimated betas and a misspecified model (Kan,
    Robotti and Shanken 2013). se_Shanken allows only for the first, and se_FM, Fama and MacBeth's,
    for neither. Where `p_rank` is above 0.05, the betas may not identify the premia. The factors
    need not be returns: see `non_traded`. `lags` defaults to floor(4 (T / 100)^(2/9)).

    >>> import factorworks as fw
    >>> result = fw.risk_premia(fw.load("sample-sorts"), fw.load("sample-factors"))
    >>> result.table["premium"].round(2).to_dict()
    {'zero-beta': 0.76, 'MKT': -0.05, 'SMB': 0.08, 'HML': 0.4, 'UMD': 0.79}
    """
    gls, zero_beta = true_or_false("gls", gls), true_or_false("zero_beta", zero_beta)
    sample = load_sample(returns, factors, non_traded=True)
    return RiskPremia(sample, ALL_FACTORS, gls=gls, zero_beta=zero_beta, lags=lags)


def premia_by_model(
    sample: Sample, *, gls: bool, zero_beta: bool, lags: int | None
) -> PremiaTables:
    """Every model's premia in one table, and its fitted means in another."""
    premia, means = {}, {}
    for model in sample.models:
        found = RiskPremia(sample, model, gls=gls, zero_beta=zero_beta, lags=lags)
        fit = {"R2_cross": found.r2, "R2_cross_se": found.r2_se, "p_rank": found.p_rank}
        premia[model], means[model] = found.table.assign(**fit, note=found.note), found.means
    return PremiaTables(*(pd.concat(each, names=["model"]) for each in (premia, means)))


def premia_tables(sample: Sample, zero_beta: bool, lags: int | None) -> PremiaTables:
    """The premia by OLS and by GLS, and the fitted means by OLS."""
    ols, gls = (
        premia_by_model(sample, gls=weighted, zero_beta=zero_beta, lags=lags)
        for weighted in (False, True)
    )
    premia = pd.concat({"OLS": ols.premia, "GLS": gls.premia}, names=["estimator"])
    return PremiaTables(sample.described(premia.reset_index()), ols.fitted_means.reset_index())
