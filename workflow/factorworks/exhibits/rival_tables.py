"""Tables of the tests on test assets that rival the distance paper's, and the scorecard."""

from factorworks.analyses.scorecard import MEASURES, RANKS
from factorworks.exhibits.context import Context, Row
from factorworks.exhibits.reasons import reasons
from factorworks.exhibits.statistics import statistic
from factorworks.exhibits.table import Cell, Table

ESTIMATES = ["premium", "premium_se", "t", "se_Shanken", "se_FM"]


def premia(context: Context) -> Table:
    """Under each model: a line per premium, then its R² and its test of identification."""
    cells = []
    for panel in context.panels:
        for _, table in context.frame(panel, "premia").groupby(["model", "estimator"], sort=False):
            for row in table.to_dict("records"):
                cells += _premia_cells(context, panel, row, row["factor"], ESTIMATES)
                cells += _premia_cells(context, panel, row, row["factor"], ["p"], line="")
            cells += _premia_cells(context, panel, row, "R²", ["R2_cross"], head="Estimate")
            cells += _premia_cells(context, panel, row, "R²", ["R2_cross_se"], head="se")
            cells += _premia_cells(context, panel, row, "p (rank)", ["p_rank"], head="Estimate")
    return context.table(
        cells,
        "Mean returns are regressed on betas. Premia are in percent per period. se, which is "
        "behind t, allows for estimated betas and a misspecified model (Kan, Robotti and Shanken "
        "2013), with Newey-West lags. Shanken's allows for the first alone, and Fama and MacBeth's "
        "(FM) for neither. p (rank) tests that the betas fail to identify the premia.",
        *_reasons(context, "premia"),
    )


def hj_distance(context: Context) -> Table:
    return context.model_table(
        "hj_distance",
        ["HJ2", "HJ2_se", "HJ2_adjusted", "HJ2_low", "HJ2_high"],
        "HJ² is the squared Hansen-Jagannathan distance for excess returns (Kan and Robotti 2008), "
        "and se its Newey-West standard error. It is biased upwards, so the 95% interval is about "
        "the adjusted value. The interval assumes that the model is misspecified.",
        *_reasons(context, "hj_distance"),
    )


def alpha_test(context: Context) -> Table:
    draws = context.rows(context.panels[0], "alpha_test")[0]
    return context.model_table(
        "alpha_test",
        ["mean_t2", "p", "GRS", "p_GRS"],
        "Two tests that all alphas are zero. The first takes the alphas' mean squared OLS t, with "
        f"p from {draws['draws']:,} flips of the signs of whole periods' residuals (seed "
        f"{draws['seed']}). Unlike GRS, it allows for changing volatility and for many assets.",
        *_reasons(context, "alpha_test"),
    )


def scorecard(context: Context) -> Table:
    cells = []
    for panel in context.panels:
        for model, row in context.by_model(context.rows(panel, "scorecard")):
            cells += context.cells(panel, model, row, RANKS)
            cells += context.cells(panel, model, row, list(MEASURES), line="")
        for row in context.rows(panel, "agreement"):
            place = {"column": row["measure"], "head": statistic(row["measure"]).label}
            cells += context.cells(panel, "Correlation with AD", row, ["correlation"], **place)
    prior = context.rows(context.panels[0], "scorecard")[0]["prior"]
    return context.table(
        cells,
        "Each model's rank, where 1 is the best, on the models' common periods. AD, GRS and MAE "
        "measure the test assets' alphas. Sh² is the squared Sharpe ratio of the factors and HJ "
        "the Hansen-Jagannathan distance, both adjusted for bias. GLS R² is that of mean returns "
        "on betas, with a zero-beta rate. The posterior probability has a prior Sharpe ratio of "
        f"{prior:g} a year. Neither it nor Sh² uses the test assets. "
        "The correlations are of ranks.",
        *_reasons(context, "scorecard"),
        in_csv="The CSV file also has the measures themselves.",
    )


def _premia_cells(
    context: Context, assets: str, row: Row, name: str, keys: list[str], **place: str
) -> list[Cell]:
    model, estimator = row["model"], row["estimator"]
    return context.cells(
        assets,
        name,
        row | {"premium_se": row["se"]},
        keys,
        model=model,
        panel=f"{context.name(assets)}/{model}/{estimator}",
        family=context.marked(model),
        group=estimator,
        **{"line": name} | place,
    )


def _reasons(context: Context, name: str) -> list[str]:
    """The notes of each set of assets, which is named if there are several."""
    notes = []
    for panel in context.panels:
        own = " ".join(reasons(context.rows(panel, name)))
        if own and len(context.panels) > 1:
            own = f"{context.heading(panel).partition(':')[0]}: {own}"
        notes.append(own)
    return notes
