"""Every statistic that exhibits and commands show. Headings, digits and units follow from it."""

from dataclasses import dataclass
from enum import Enum

from factorworks.errors import unknown


class Unit(Enum):
    RETURN = "a return per period"  # percent on the page, and the input's unit in a command's CSV
    NUMBER = "a pure number, or one whose meaning states its unit"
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


RETURN, COUNT = Unit.RETURN, Unit.COUNT
# fmt: off
_ALL = [
    # Comparing models
    Statistic("AD", "AD", "Average distance: the root mean square of the assets' d.", RETURN, 3),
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
    Statistic("GRS", "GRS", "Gibbons, Ross and Shanken's F statistic for all alphas being zero."),
    Statistic("p", "p", "The p-value of the test beside it."),
    Statistic("r", "r", "The rank of the residuals' covariance matrix, which GRS uses.", COUNT),
    Statistic("T", "T", "The number of periods.", COUNT),
    Statistic("SR", "SR", "Sharpe ratio; for several factors, that of their best combination."),
    Statistic("alpha", "α", "The pricing error: a regression's intercept on the factors.", RETURN),
    Statistic("se", "se", "The standard error of alpha.", RETURN),
    Statistic("t", "t", "An estimate over its standard error."),
    Statistic("d", "d", "One asset's distance, √(α² + se²).", RETURN),
    Statistic("AD_NW", "AD (NW)", "AD with Newey and West's standard errors.", RETURN, 3),
    Statistic("se_NW", "se (NW)", "Newey and West's standard error of alpha.", RETURN),
    Statistic("t_NW", "t (NW)", "Alpha over Newey and West's standard error."),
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
    Statistic("p_set", "p (set)", "The model's p-value in the model confidence set."),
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
# fmt: on
STATISTICS = {each.key: each for each in _ALL}


def statistic(key: str) -> Statistic:
    if key not in STATISTICS:
        raise unknown("statistic", key, STATISTICS)
    return STATISTICS[key]
