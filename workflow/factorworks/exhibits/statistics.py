"""Every statistic that exhibits and commands show. Headings, digits and units follow from it."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum
from typing import Any

from factorworks.errors import unknown


class Unit(Enum):
    RETURN = "a return per period"  # percent on the page, and the input's unit in a command's CSV
    NUMBER = "a pure number, or one whose meaning states its unit"
    P_VALUE = "a p-value"
    COUNT = "a whole number"
    YES_NO = "yes or no"


@dataclass(frozen=True)
class Statistic:
    key: str
    label: str
    meaning: str
    unit: Unit = Unit.NUMBER
    digits: int = 2  # after the point, for monthly returns in percent
    latex: str = ""  # if the label will not do
    column: str = ""  # its name in an exhibit's CSV file, if not the key

    def digits_at(self, per_year: int) -> int:
        """Weekly and daily returns are smaller, so they get one digit more."""
        if self.unit is Unit.COUNT:
            return 0
        return self.digits + 1 if self.unit is Unit.RETURN and per_year > 12 else self.digits


BETA = "beta_"  # starts the key of a loading, which ends with its factor
RETURN, COUNT = Unit.RETURN, Unit.COUNT
# fmt: off
_ALL = [
    # Comparing models
    Statistic("AD", "AD", "Average distance: the root mean square, over the test assets, of "
        "√(α² + se²). It grows with the pricing errors and with doubt about them. Lower is better.",
        RETURN, 3),
    Statistic("TD", "TD", "Total distance: AD times the root of the number of assets.", RETURN, 3),
    Statistic("RMSE_alpha", "RMSE α", "The root mean square pricing error.", RETURN, 3,
        r"$RMSE_{\hat\alpha}$"),
    Statistic("RMSE_se", "RMSE se", "The root mean square standard error of the alphas.", RETURN, 3,
        r"$RMSE_{\hat\sigma_\alpha}$"),
    Statistic("MSE_ratio", "MSE ratio", "The square of RMSE se over that of RMSE α.",
        latex=r"$\frac{MSE_{\hat\sigma_\alpha}}{MSE_{\hat\alpha}}$"),
    Statistic("MAE", "MAE", "The mean absolute alpha.", RETURN, 3, r"$MAE_{\hat\alpha}$"),
    Statistic("MAE_over_MAR", "MAE/MAR", "MAE over the mean absolute deviation of mean returns.",
        latex=r"$\frac{MAE_{\hat\alpha}}{MAR_{\bar r}}$"),
    Statistic("AR2", "AR²", "The mean R² of the assets' regressions on the factors."),
    Statistic("GRS", "GRS", "Gibbons, Ross and Shanken's F statistic for all alphas being zero. "
        "A large value, with a small p, rejects the model."),
    Statistic("p", "p", "The p-value of the test beside it.", Unit.P_VALUE),
    Statistic("r", "r", "The rank of the residuals' covariance matrix, which GRS uses.", COUNT),
    Statistic("T", "T", "The number of periods.", COUNT),
    Statistic("SR", "SR", "Sharpe ratio; for several factors, that of their best combination."),
    Statistic("alpha", "α", "The pricing error: a regression's intercept on the factors.", RETURN),
    Statistic("se", "se", "The standard error of the estimate beside it.", RETURN),
    Statistic("t", "t", "An estimate over its standard error."),
    Statistic("d", "d", "One asset's distance, √(α² + se²).", RETURN),
    Statistic("AD_NW", "AD (NW)", "AD with Newey and West's standard errors.", RETURN, 3),
    Statistic("se_NW", "se (NW)", "Newey and West's standard error of alpha.", RETURN),
    Statistic("t_NW", "t (NW)", "An estimate over Newey and West's standard error."),
    Statistic("d_NW", "d (NW)", "d with Newey and West's standard error.", RETURN),
    Statistic("lags", "Lags", "The lags in Newey and West's standard errors.", COUNT),
    Statistic("AD_change", "Change", "AD on the other vintage less AD on the first.", RETURN, 3),
    # Prior uncertainty
    Statistic("sigma_star", "σ*", "The prior uncertainty, in percent, that makes two ADs equal."),
    Statistic("equivalents", "At σ = 0", "The models with about the same AD at σ = 0.", COUNT),
    # The bootstrap
    Statistic("low", "Low", "The lower end of the 90% interval.", RETURN, 3),
    Statistic("high", "High", "The upper end of the 90% interval.", RETURN, 3),
    Statistic("difference", "Difference", "One model's AD less the other's.", RETURN, 3),
    Statistic("p_best", "Share of wins", "The share of draws in which it has the lowest AD."),
    Statistic("p_set", "p (set)", "The model's p-value in the model confidence set.", Unit.P_VALUE),
    Statistic("in_set", "In the set", "Whether the model may be the best, at 90%.", Unit.YES_NO),
    # The search, later years and spanning
    Statistic("size", "Factors", "The number of factors.", COUNT),
    Statistic("rank", "Rank", "The place by AD, where 1 is the best.", COUNT),
    Statistic("shapley", "Shapley", "A factor's cut in AD, over all orders of entry.", RETURN, 3),
    Statistic("AD_early", "AD early", "AD on the periods before the split.", RETURN, 3),
    Statistic("AD_late", "AD late", "AD on the periods from the split on.", RETURN, 3),
    Statistic("rank_late", "Rank late", "The place among all subsets after the split.", COUNT),
    Statistic("AD_benchmark", "Benchmark's AD", "The benchmark's AD on these periods.", RETURN, 3),
    Statistic("AD_gap", "Difference", "The model's AD less the benchmark's.", RETURN, 3),
    Statistic("R2", "R²", "The share of the variance that the regression explains."),
    Statistic("SR_without", "SR without", "The model's highest Sharpe ratio without the factor."),
    Statistic("SR_with", "SR with", "The model's highest Sharpe ratio with the factor."),
    Statistic("t_Bayes", "t (Bayes)", "Alpha over the distance paper's Bayesian standard error.",
        column="t"),
    Statistic("t_OLS", "t (OLS)", "The textbook t-statistic of alpha."),
    Statistic("F", "F", "The robust F statistic for the new factors' alphas all being zero."),
    Statistic("tested", "Tested", "The number of new factors that the test counts.", COUNT),
    # Descriptive statistics
    Statistic("mean", "Mean", "The mean return.", RETURN),
    Statistic("sd", "sd", "The standard deviation, dividing by T.", RETURN),
    Statistic("skewness", "Skewness", "The mean cube of the standardised returns."),
    Statistic("kurtosis", "Kurtosis", "Their mean fourth power, less the normal's 3."),
    Statistic("min", "Min", "The lowest return.", RETURN),
    Statistic("max", "Max", "The highest return.", RETURN),
    Statistic("AR1", "AR(1)", "The correlation of a return with the one before."),
    # The other tests of a model
    Statistic("Sh2", "Sh²", "The factors' highest squared Sharpe ratio, less its bias.", digits=3),
    Statistic("Sh2_other", "Other's Sh²", "The Sh² of the other model of a pair.", digits=3),
    Statistic("Sh2_difference", "Difference in Sh²", "One model's Sh² less the other's.", digits=3),
    Statistic("nested", "Nested", "Whether one model's factors span the other's.", Unit.YES_NO),
    Statistic("premium", "Estimate", "A risk premium: the mean return per unit of beta.", RETURN),
    Statistic("premium_se", "se", "A premium's robust standard error.", RETURN, column="se"),
    Statistic("se_Shanken", "se (Shanken)", "A premium's standard error in a true model.", RETURN),
    Statistic("se_FM", "se (FM)", "Fama and MacBeth's standard error, for known betas.", RETURN),
    Statistic("R2_cross", "Cross-sectional R²", "The share of mean returns that betas explain."),
    Statistic("R2_cross_se", "se of R²", "The robust standard error of the cross-sectional R²."),
    Statistic("R2_GLS", "GLS R²", "The cross-sectional R² by GLS, with a zero-beta rate."),
    Statistic("p_rank", "p (rank)", "The p-value for the betas failing to identify the premia.",
        Unit.P_VALUE),
    Statistic("HJ2", "HJ²", "The squared Hansen-Jagannathan distance.", digits=3),
    Statistic("HJ2_se", "se of HJ²", "The robust standard error of HJ².", digits=3),
    Statistic("HJ2_adjusted", "Adjusted HJ²", "HJ² less its bias.", digits=3),
    Statistic("HJ2_low", "Low", "The lower end of adjusted HJ²'s 95% interval.", digits=3),
    Statistic("HJ2_high", "High", "The upper end of adjusted HJ²'s 95% interval.", digits=3),
    Statistic("probability", "Probability", "A posterior probability.", digits=3),
    Statistic("mean_t2", "Mean t²", "The mean squared OLS t-statistic of the alphas."),
    Statistic("p_GRS", "p (GRS)", "The p-value of GRS.", Unit.P_VALUE),
    Statistic("rank_AD", "By AD", "The model's rank by AD, where 1 is the best.", COUNT),
    Statistic("rank_GRS", "By GRS", "The model's rank by the GRS statistic.", COUNT),
    Statistic("rank_MAE", "By MAE", "The model's rank by the mean absolute alpha.", COUNT),
    Statistic("rank_Sh2", "By Sh²", "The model's rank by its squared Sharpe ratio.", COUNT),
    Statistic("rank_HJ2_adjusted", "By HJ", "The model's rank by the HJ distance.", COUNT),
    Statistic("rank_R2_GLS", "By GLS R²", "The model's rank by the GLS R².", COUNT),
    Statistic("rank_probability", "By probability", "Its rank by posterior probability.", COUNT),
    # Constructed factors
    Statistic("SR_per_year", "SR per year", "The Sharpe ratio, annualised.", column="SR"),
    Statistic("RMSE_alpha_per_year", "RMSE α", "RMSE α per year, as a decimal.", digits=3,
        latex=r"$RMSE_{\hat\alpha}$", column="RMSE_alpha"),
    Statistic("unexplained", "Unexplained", "The residual variance, in percent of the assets'.",
        latex=r"$\bar\sigma_e$"),
    Statistic("gamma", "γ", "The weight on pricing the means; -1 ignores them."),
    Statistic("w", "w", "A blend's weight on ISR-PCA."),
    Statistic("mean_w", "Mean w out of sample", "The mean of w over the test periods."),
    Statistic("SR_low", "Low", "The lower end of SR's 90% interval.", column="low"),
    Statistic("SR_high", "High", "The upper end of SR's 90% interval.", column="high"),
    Statistic("SR_difference", "Difference", "One Sharpe ratio less the other, per year."),
    Statistic("leverage", "Leverage", "The mean sum of the absolute positions."),
    Statistic("turnover", "Turnover", "The mean sum of absolute trades per period, after drift."),
    Statistic("volatility", "Volatility", "The realised volatility, in percent a year.", digits=1),
    Statistic("target_volatility", "Target", "The volatility aimed at, in percent a year."),
    Statistic("SR_scaled", "Scaled SR", "SR per year at the target volatility, before costs."),
    Statistic("SR_net", "Net SR", "SR per year at the target volatility, after costs."),
    Statistic("drawdown", "Drawdown", "The worst fall from a peak, in percent, net.", digits=0),
    Statistic("break_even", "Break-even", "The cost in basis points that erases a lead.", digits=0),
    Statistic("scaled_return", "Scaled", "The return at the target volatility.", RETURN),
    Statistic("net_return", "Net", "The scaled return after costs.", RETURN),
    Statistic("holding", "Holding", "A position, as a multiple of capital.", digits=3),
    Statistic("correlation", "Correlation", "The correlation of two series of returns."),
    Statistic("weight", "Weight", "An asset's weight in a factor."),
    Statistic("factor_return", "Return", "A factor's return.", RETURN),
    Statistic("return", "Return", "The return of the unscaled tangency portfolio, with no unit."),
    # The replication
    Statistic("meaning", "In words", "What the convention is."),
    Statistic("uses_future", "Uses the future", "Whether it needs later data.", Unit.YES_NO),
    Statistic("candidates", "Candidates tried", "How many were tried before this one was found."),
    Statistic("lost", "Lost", "The cells that leave the tolerance without it.", COUNT),
    Statistic("gained", "Gained", "The cells that enter the tolerance without it.", COUNT),
    Statistic("cells", "Cells", "The number of printed cells.", COUNT),
    Statistic("share_within", "Share within", "The share of the cells within the tolerance."),
    Statistic("rank_correlation", "Rank correlation", "Spearman's, with the printed order."),
    Statistic("evidence", "Value", "The statistic that the line names."),
]
# What a table of models shows, in a study and from the command.
COMPARED = ["AD", "RMSE_alpha", "RMSE_se", "MSE_ratio", "GRS", "p", "MAE", "MAE_over_MAR", "AR2",
    "SR"]
# fmt: on
STATISTICS = {each.key: each for each in _ALL}


def loading_keys(row: Mapping[Any, Any]) -> list[str]:
    """The columns `beta_<factor>` of a row of results, for the factors that its model has."""
    return [key for key, value in row.items() if key.startswith(BETA) and not math.isnan(value)]


def statistic(key: str) -> Statistic:
    if key.startswith(BETA):
        return Statistic(key, f"β {key.removeprefix(BETA)}", "A regression's slope on that factor.")
    if key not in STATISTICS:
        raise unknown("statistic", key, STATISTICS)
    return STATISTICS[key]
