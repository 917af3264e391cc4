"""The kinds of exhibit: the results that each one shows, and the function that draws it."""

from dataclasses import dataclass
from enum import Enum


class Factors(Enum):
    """The factors that an exhibit rests on, and whose stand-ins it must label."""

    NONE = "none"
    SHOWN = "those of the models that it shows"
    ALL_MODELS = "those of all the study's models"
    PRICED = "those, and the factors that are not returns"
    SEARCHED = "those and the searched ones"
    BENCHMARKS = "the series that constructed factors are set against"
    CANDIDATES = "the spanning candidates, and those of their models"


@dataclass(frozen=True)
class Kind:
    """A kind `prior-plot` is drawn by the function `prior_plot` of its `module`."""

    title: str
    module: str
    reads: tuple[str, ...] = ()  # results/work/<study>/<assets>/<name>.parquet
    section: str = ""  # the section of a user's study that asks for it
    factors: Factors = Factors.ALL_MODELS
    figure: bool = False
    reads_once: tuple[str, ...] = ()  # results/work/<study>/<name>.parquet
    data: tuple[str, ...] | None = None  # the tables behind it, if not the study's test assets
    two_vintages: bool = False
    from_grades: bool = False  # it is made after the grading, and so is not graded
    printed: bool = False  # whether it shows the numbers that a paper prints

    @property
    def endings(self) -> list[str]:
        return ["pdf", "png", "tex"] if self.figure else ["csv", "tex"]


MODELS, PRIORS = "exhibits.model_tables", "exhibits.prior_tables"
SEARCH, EXTENSIONS = "exhibits.search_tables", "exhibits.extension_tables"
FUSING, FUSING_PLOTS = "exhibits.fusing_tables", "exhibits.fusing_figures"
PLOTS = "exhibits.pricing_figures"
HOLDING = "exhibits.holding_tables"
FACTORS, RIVALS = "exhibits.factor_tables", "exhibits.rival_tables"
SHOWN, SEARCHED, NONE = Factors.SHOWN, Factors.SEARCHED, Factors.NONE

# A user's report shows its exhibits in this order.
# fmt: off
KINDS = {
    "describe": Kind("The factors' moments and correlations", FACTORS, (), "describe",
        Factors.PRICED, reads_once=("moments", "factor_correlations"), data=()),
    "models": Kind("The models compared", MODELS, ("metrics",), "models", SHOWN),
    "scorecard": Kind("The models' ranks by seven measures",
        RIVALS, ("scorecard", "agreement"), "scorecard"),
    "alpha-plot": Kind("Alphas and their standard errors",
        PLOTS, ("metrics", "alphas"), "models", SHOWN, figure=True),
    "alphas": Kind("Each asset's pricing error", MODELS, ("metrics", "alphas"), "models", SHOWN),
    "newey-west": Kind("Newey-West distances and maximum Sharpe ratios",
        MODELS, ("metrics",), "models", SHOWN),
    "priors": Kind("Distances under prior uncertainty", PRIORS, ("prior_grid",), "models"),
    "prior-plot": Kind("AD as prior uncertainty grows",
        PLOTS, ("prior_grid", "prior_curves"), "models", figure=True),
    "vintages": Kind("What moves between two vintages of the data",
        MODELS, ("vintages",), "models", SHOWN, two_vintages=True),
    "equivalence": Kind("Distance equivalence",
        PRIORS, ("equivalence", "near_equivalence"), "benchmarks"),
    "exclusions": Kind("The value of each factor", PRIORS, ("exclusions",), "benchmarks"),
    "spanning": Kind("Spanning regressions",
        FACTORS, (), "spanning", Factors.CANDIDATES, reads_once=("spanning", "joint_spanning"),
        data=()),
    "squared-sharpe": Kind("Tests of equal squared Sharpe ratios",
        FACTORS, (), "compare_sharpe", reads_once=("squared_sharpe",), data=()),
    "probabilities": Kind("Posterior probabilities of models and factors",
        FACTORS, (), "model_probabilities", reads_once=("likeliest", "inclusion"), data=()),
    "alpha-test": Kind("Tests that all alphas are zero", RIVALS, ("alpha_test",), "alpha_test"),
    "premia": Kind("Two-pass risk premia", RIVALS, ("premia",), "risk_premia", Factors.PRICED),
    "premia-plot": Kind("Fitted and actual mean returns", "exhibits.premia_figures",
        ("premia", "fitted_means"), "risk_premia", Factors.PRICED, figure=True),
    "hj-distance": Kind("Hansen-Jagannathan distances",
        RIVALS, ("hj_distance",), "hj_distance", Factors.PRICED),
    "intervals": Kind("Intervals for AD, shares of wins and the model confidence set",
        EXTENSIONS, ("intervals",), "bootstrap"),
    "differences": Kind("Intervals for differences in AD",
        EXTENSIONS, ("intervals", "differences"), "bootstrap"),
    "interval-plot": Kind("AD with 90% intervals", PLOTS, ("intervals",), "bootstrap", figure=True),
    "search": Kind("The best model of each size",
        SEARCH, ("frontier", "ranks"), "search", SEARCHED),
    "ranks": Kind("The models among all subsets of the factors",
        SEARCH, ("ranks",), "search", SEARCHED),
    "shapley": Kind("Each factor's Shapley value",
        SEARCH, ("shapley", "ranks"), "search", SEARCHED),
    "holdout": Kind("Chosen on earlier periods, scored on later ones",
        SEARCH, ("holdout", "ranks"), "search", SEARCHED),
    "frontier-plot": Kind("The lowest AD at each number of factors",
        PLOTS, ("frontier", "ranks"), "search", SEARCHED, figure=True),
    "since": Kind("The models in later years", EXTENSIONS, ("since",), "history"),
    "rolling-plot": Kind("AD in rolling windows", PLOTS, ("rolling",), "history", figure=True),
    "fusing": Kind("Constructed factors", FUSING, ("measures",), "fusing", NONE),
    "sharpe": Kind("Real-time Sharpe ratios: methods and baselines, with paired tests",
        HOLDING, ("measures", "standings", "comparisons"), "fusing", Factors.BENCHMARKS),
    "trading": Kind("Trading in real time: turnover, costs and drawdown",
        HOLDING, ("measures", "standings", "comparisons"), "fusing", Factors.BENCHMARKS),
    "gamma-plot": Kind("The trained γ",
        FUSING_PLOTS, ("measures", "paths"), "fusing", NONE, figure=True),
    "cumulative-plot": Kind("Cumulative real-time returns at 10% volatility",
        FUSING_PLOTS, ("measures", "paths", "baseline_paths"), "fusing", Factors.BENCHMARKS, True),
    # These belong to one paper.
    "alpha-grid": Kind("Pricing errors on a 5 × 5 sort",
        "papers.distance.tables", ("metrics", "alphas"), factors=SHOWN),
    "correlations": Kind("Correlations of currency factors",
        "papers.fusing.tables", factors=NONE, reads_once=("correlations",)),
    "blends": Kind("The optimal weight on ISR-PCA",
        "papers.fusing.tables", ("measures",), factors=NONE),
    "bridge-plot": Kind("From the printed Sharpe ratio to the real-time one",
        "papers.fusing.figures", ("measures",), factors=NONE, figure=True, printed=True),
    "headline-plot": Kind("Printed, reproduced, and earned in real time",
        "papers.fusing.figures", ("measures",), factors=NONE, figure=True, printed=True),
    "outside": Kind("Checks against other authors' results",
        "papers.fusing.tables", factors=NONE, reads_once=("outside",),
        data=("lp-74", "fx-USD", "lustig-roussanov-verdelhan")),
    "regraded": Kind("Cells that are graded under another convention",
        "papers.distance.tables", reads_once=("regraded",)),
    "conventions": Kind("Conventions inferred from the print",
        "papers.tables", reads_once=("conventions",)),
    "stand-ins": Kind("How near the stand-ins come",
        "papers.tables", reads_once=("nearness",), from_grades=True),
}
# fmt: on
