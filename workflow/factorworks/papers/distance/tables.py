"""The distance paper's Table 2, and the cells that are graded under another convention."""

from factorworks.exhibits.context import Context
from factorworks.exhibits.model_tables import METRICS, UNITS
from factorworks.exhibits.statistics import statistic
from factorworks.exhibits.table import Table


def alpha_grid(context: Context) -> Table:
    """A 5 × 5 sort whose portfolios are named (size, rank), in four blocks side by side."""
    cells, joint = [], []
    for panel in context.panels:
        errors = context.frame(panel, "alphas")
        for model, facts in context.by_model(context.rows(panel, "metrics")):
            name = f"{context.name(panel)}/{model}"
            for row in errors[errors["model"] == model].to_dict("records"):
                size, rank = row["asset"].strip("()").split(",")
                for key in ("alpha", "se", "t", "d"):
                    cells += context.cells(
                        panel,
                        row["asset"],
                        facts | row,
                        [key],
                        model=model,
                        panel=name,
                        section=context.marked(model),
                        line=f"Size {size}",
                        group=statistic(key).label,
                        head=rank,
                    )
            joint += context.cells(panel, model, facts, METRICS, panel=name, section="Joint tests")
    return context.table(
        cells + joint,
        f"{UNITS} Rows run from small to big and columns from losers to winners. d = √(α² + se²).",
    )


def regraded(context: Context) -> Table:
    cells = []
    for row in context.rows("", "regraded"):
        assets, model = row["assets"], row["model"]
        if row["padded"]:
            note = "Graded with FIN and PEAD at −99.99 before July 1972."
            cells += context.cells(assets, model, row, METRICS, convention="published", caveat=note)
        else:
            cells += context.cells(
                assets,
                model,
                row | {"MAE_over_MAR": row["MAE_over_mean"]},
                ["MAE_over_MAR"],
                convention="text",
                section="MAE/MAR",
                head=context.short_name(assets),
            )
    meanings = {
        "published": "DHS from January 1972, with FIN and PEAD at the missing-value code −99.99 "
        "before they begin. These values reproduce the print, and say nothing about the model.",
        "text": "MAR is the mean absolute return, as the paper's equation (9) defines it.",
    }
    note = "These values serve the grading alone. The other tables show DHS on its own months."
    return context.table(cells, UNITS, note, conventions=meanings)
