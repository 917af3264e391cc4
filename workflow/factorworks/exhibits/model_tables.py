"""Tables of regressions: the distance paper's Tables 2 to 5, and their relatives."""

import math
from dataclasses import replace

from factorworks.exhibits.context import Context
from factorworks.exhibits.glossary import HEADS
from factorworks.exhibits.table import Table

METRICS = ["AD", "RMSE_alpha", "RMSE_se", "MSE_ratio", "GRS", "MAE", "MAE_over_MAR", "AR2"]
FURTHER = ["TD", "p", "T", "r", "SR"]
UNITS = "Returns are in percent per period."
MOST_ASSETS_SHOWN = 10
# Of a panel's pricing errors, over all its models, the CSV file holds about this many.
MOST_ERRORS = 20_000


def models(context: Context) -> Table:
    table = context.model_table(
        "metrics",
        METRICS + FURTHER,
        f"{UNITS} AD is the average distance, and RMSE α and RMSE se are its two parts. MAR is "
        "the mean absolute deviation of the assets' mean returns.",
    )
    table.cells = [
        replace(cell, line="") if cell.column in FURTHER else cell for cell in table.cells
    ]
    return table


def newey_west(context: Context) -> Table:
    return context.model_table(
        "metrics",
        ["AD", "AD_NW", "lags", "SR", "GRS", "p"],
        f"{UNITS} AD (NW) uses Newey-West standard errors. SR is the maximum Sharpe ratio of the "
        "model's factors, per period.",
    )


def alphas(context: Context) -> Table:
    cells, listed = [], "all"
    for panel in context.panels:
        errors, fits = context.frame(panel, "alphas"), context.rows(panel, "metrics")
        most = max(MOST_ASSETS_SHOWN, MOST_ERRORS // len(fits))
        for model, facts in context.by_model(fits):
            own = errors[errors["model"] == model].sort_values("d", ascending=False, kind="stable")
            if len(own) > most:
                listed = f"the largest {most}; the compare command with --alphas lists all"
            for i, row in enumerate(own.head(most).to_dict("records")):
                cells += context.cells(
                    panel,
                    row["asset"],
                    facts | row,
                    ["alpha", "se", "t", "d", "se_NW", "t_NW", "d_NW"],
                    model,
                    panel=f"{context.name(panel)}/{model}",
                    section=f"{context.heading(panel)}, {context.marked(model)}",
                    line=row["asset"] * (i < MOST_ASSETS_SHOWN),
                )
    return context.table(
        cells,
        f"{UNITS} d = √(α² + se²) is an asset's part in AD; NW is Newey-West. The page shows the "
        f"{MOST_ASSETS_SHOWN} assets with the largest d, and the CSV file has {listed}.",
    )


def alpha_grid(context: Context) -> Table:
    """A 5 × 5 sort whose portfolios are named (size, rank), in four blocks side by side."""
    cells = []
    for panel in context.panels:
        errors = context.frame(panel, "alphas")
        for model, facts in context.by_model(context.rows(panel, "metrics")):
            shared = {"panel": f"{context.name(panel)}/{model}", "section": context.marked(model)}
            for row in errors[errors["model"] == model].to_dict("records"):
                size, rank = row["asset"].strip("()").split(",")
                for column in ("alpha", "se", "t", "d"):
                    place = {
                        "line": f"Size {size}",
                        "group": HEADS.get(column, column),
                        "head": rank,
                    }
                    values = facts | row
                    cells += context.cells(
                        panel, row["asset"], values, [column], model, **shared, **place
                    )
            shared["section"] = "Joint tests"
            cells += context.cells(panel, model, facts, METRICS, **shared)
    cells.sort(key=lambda cell: cell.section == "Joint tests")
    return context.table(
        cells,
        f"{UNITS} Rows run from small to big and columns from losers to winners. d = √(α² + se²).",
    )


def vintages(context: Context) -> Table:
    """The CSV file has each statistic on both vintages; the page shows AD, its rank and GRS."""
    cells, moves = [], []
    for panel in context.panels:
        first, second = (
            context.frame(key, "metrics").set_index("model") for key in (panel, f"{panel}@other")
        )
        for frame in (first, second):
            frame["rank"] = frame["AD"].rank(method="min")
        both = first.join(second.add_suffix("_other")).assign(AD_change=second["AD"] - first["AD"])
        moved = int((both["rank"] != both["rank_other"]).sum())
        moves.append(f"{context.name(panel)}: {moved} of {len(both)} ranks move")
        shown = ["AD", "AD_other", "AD_change", "rank", "rank_other", "GRS", "GRS_other"]
        hidden = [
            name + end for name in METRICS for end in ("", "_other") if name + end not in shown
        ]
        for model, row in context.by_model(both.reset_index().to_dict("records")):
            cells += context.cells(panel, model, row, shown, family=context.family(model))
            cells += context.cells(panel, model, row, [*hidden, "T", "T_other"], line="")
    largest = max(
        abs(c.value) for c in cells if c.column == "AD_change" and not math.isnan(c.value)
    )
    return context.table(
        cells,
        "'Other' uses the next different copy of each file, from a later mirror or from before a "
        f"refresh. The largest change in AD is {largest:.3f}. {'; '.join(moves)}.",
    )
