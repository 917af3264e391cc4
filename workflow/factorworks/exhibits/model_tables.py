"""Tables of regressions: the distance paper's Tables 3 to 5, and their relatives."""

from factorworks.exhibits.context import Context
from factorworks.exhibits.statistics import COMPARED, loading_keys, statistic
from factorworks.exhibits.table import Table

METRICS = ["AD", "RMSE_alpha", "RMSE_se", "MSE_ratio", "GRS", "MAE", "MAE_over_MAR", "AR2"]
ERRORS = ["alpha", "se", "t_Bayes", "t_OLS", "d", "se_NW", "t_NW", "d_NW"]
UNITS = "Returns are in percent per period."
MOST_ASSETS_SHOWN = 10
# Of a panel's pricing errors, over all its models, the CSV file holds about this many.
MOST_ERRORS = 20_000


def models(context: Context) -> Table:
    return context.model_table(
        "metrics",
        COMPARED,
        f"{UNITS} AD is the average distance. Its two parts are the root mean squares (RMSE) of "
        "the alphas and of their standard errors, and the ratio is that of their squares. GRS "
        "tests that all alphas are zero, with p-value p. MAE is the mean absolute alpha, MAR the "
        "mean absolute deviation of the assets' mean returns, and AR² the mean R². SR is the "
        "highest Sharpe ratio per period of the model's factors.",
        csv_only=["TD", "T", "r"],
    )


def newey_west(context: Context) -> Table:
    return context.model_table(
        "metrics",
        ["AD", "AD_NW", "lags", "SR", "GRS", "p"],
        f"{UNITS} AD (NW) uses Newey-West standard errors. SR is the maximum Sharpe ratio of the "
        "model's factors, per period.",
    )


def alphas(context: Context) -> Table:
    cells, listed = [], "every asset"
    for panel in context.panels:
        errors, fits = context.frame(panel, "alphas"), context.rows(panel, "metrics")
        most = max(MOST_ASSETS_SHOWN, MOST_ERRORS // len(fits))
        for model, facts in context.by_model(fits):
            own = errors[errors["model"] == model].sort_values("d", ascending=False, kind="stable")
            if len(own) > most:
                listed = f"the largest {most}; the compare command with --alphas lists all"
            for place, row in enumerate(own.head(most).to_dict("records")):
                cells += context.cells(
                    panel,
                    row["asset"],
                    facts | row | {"t_Bayes": row["t"]},
                    [*ERRORS, *loading_keys(row)],
                    model=model,
                    panel=f"{context.name(panel)}/{model}",
                    section=f"{context.heading(panel)}, {context.marked(model)}",
                    line=row["asset"] if place < MOST_ASSETS_SHOWN else "",
                )
    return context.table(
        cells,
        f"{UNITS} se is the distance paper's Bayesian standard error, and β are the loadings.",
        "d = √(α² + se²) is an asset's part in AD; NW is Newey-West. Shown are up to "
        f"{MOST_ASSETS_SHOWN} assets, those with the largest d.",
        in_csv=f"The CSV file has {listed}.",
    )


def vintages(context: Context) -> Table:
    """The CSV file has each statistic on both vintages; the page shows AD, its rank and GRS."""
    cells, moves = [], []
    for panel in context.panels:
        table = context.frame(panel, "vintages")
        moves.append(
            f"{context.short_name(panel)}: {table['rank_moves'].sum()} of {len(table)} ranks move"
        )
        for model, row in context.by_model(table.to_dict("records")):
            for key in dict.fromkeys(["AD", "rank", "GRS", *METRICS, "T"]):
                place = {"family": context.family(model)}
                if key not in ("AD", "rank", "GRS"):
                    place["line"] = ""
                other = row | {key: row[f"{key}_other"]} if row else row
                names = {"column": f"{key}_other", "head": f"{statistic(key).label}, other"}
                cells += context.cells(panel, model, row, [key], **place)
                cells += context.cells(panel, model, other, [key], **place | names)
                if key == "AD":
                    cells += context.cells(panel, model, row, ["AD_change"], **place)
    largest = max(
        context.frame(panel, "vintages")["AD_change"].abs().max() for panel in context.panels
    )
    return context.table(
        cells,
        "'Other' uses the next different copy of each file, from a later mirror or from before a "
        f"refresh. The largest change in AD is {largest:.3f}. {'; '.join(moves)}.",
    )
