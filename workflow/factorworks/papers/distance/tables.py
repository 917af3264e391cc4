"""The layout of the distance paper's Table 2."""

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
