"""Tables of prior uncertainty: the distance paper's Tables 6 and 7, and its section 6.2."""

from factorworks.exhibits.context import Context
from factorworks.exhibits.glossary import SIGMA_SCALES
from factorworks.exhibits.table import Cell, Table
from factorworks.exhibits.text import number

SIGMA_STAR = (
    "σ* is the prior uncertainty that brings a model's AD down to the benchmark's at σ = 0; it is "
    "negative where the model is the better one."
)


def priors(context: Context) -> Table:
    cells = []
    for panel in context.panels:
        grid = context.frame(panel, "prior_grid")
        sigmas = list(dict.fromkeys(grid["sigma"]))
        for (scale, sigma), rows in grid.groupby(["scale", "sigma"], sort=False):
            pair = sigmas[sigmas.index(sigma) // 2 * 2 :][:2]
            for model, row in context.by_model(rows.to_dict("records")):
                cells += context.cells(
                    panel,
                    model,
                    row,
                    ["AD", "RMSE_alpha", "RMSE_se", "MSE_ratio"],
                    panel=f"{context.name(panel)}/sigma={sigma:g}",
                    convention=scale,
                    section=f"{context.heading(panel)}, at {' and '.join(f'{s:g}%' for s in pair)}",
                    group=f"σ = {sigma:g}%",
                )
    note = (
        "Returns are in percent per period. AD is the distance from the posterior under prior "
        "uncertainty σ to the data-based one; RMSE α is its mean part and RMSE se its covariance "
        "part."
    )
    return context.table(cells, note, conventions=SIGMA_SCALES)


def exclusions(context: Context) -> Table:
    cells = []
    for panel in context.panels:
        for row in context.rows(panel, "exclusions"):
            names = [context.contents.factor_names.get(name, name) for name in row["without"]]
            distance, prior = context.cells(
                panel,
                f"without {'+'.join(names)}",
                row,
                ["AD", "sigma_star"],
                model=row["model"],
                panel=f"{context.name(panel)}/{row['model']}",
                convention=row["scale"],
                section=f"{context.marked(row['model'])} on {context.heading(panel)}",
                line=names[-1],
                head=names[0],
            )
            prior.text = f"[{number(prior.value, 1)}%]"
            cells += [distance, prior]
    note = (
        "Each entry drops the factors from its column to its row. It gives the remaining model's "
        f"AD, in percent per period, and σ* in brackets. {SIGMA_STAR}"
    )
    return context.table(cells, note, conventions=SIGMA_SCALES)


def equivalence(context: Context) -> Table:
    cells = []
    for panel in context.panels:
        rows = context.rows(panel, "equivalence")
        for row in sorted(rows, key=lambda row: context.models.index(row["model"])):
            cells += context.cells(
                panel,
                row["model"],
                row,
                ["sigma_star"],
                panel=f"{context.name(panel)}/{row['benchmark']}",
                convention=row["scale"],
                section=f"σ* in percent, on {context.heading(panel)}",
                head=f"Against {context.marked(row['benchmark'])}",
            )
        cells += _nearly_equal(context, panel)
    note = (
        f"{SIGMA_STAR} Each pair is on its common periods. The second part lists the models whose "
        "AD at σ = 0 is within half a basis point of a model's AD at a σ on the grid."
    )
    return context.table(cells, note, conventions=SIGMA_SCALES)


def _nearly_equal(context: Context, panel: str) -> list[Cell]:
    cells = []
    for row in context.rows(panel, "near_equivalence"):
        distance, others = context.cells(
            panel,
            row["model"],
            row,
            ["AD", "equivalents"],
            panel=f"{context.name(panel)}/sigma={row['sigma']:g}",
            convention=row["scale"],
            section=f"About equivalent, on {context.heading(panel)}",
            line=f"{context.marked(row['model'])} at {row['sigma']:g}%",
        )
        others.text = others.note = row["near"]
        cells += [distance, others]
    return cells
