"""Tables of prior uncertainty: the distance paper's Tables 6 and 7, and its section 6.2."""

from factorworks.exhibits.context import Context, Row
from factorworks.exhibits.glossary import SIGMA_SCALES
from factorworks.exhibits.table import Cell, Table
from factorworks.exhibits.text import number

# Footnote 14: two distances within half a basis point are about equivalent.
NEARLY_EQUAL = 0.005
SIGMA_STAR = (
    "σ* is the prior uncertainty that brings a model's AD down to the benchmark's at σ = 0; it is "
    "negative where the model is the better one."
)


def priors(context: Context) -> Table:
    cells = []
    for panel in context.panels:
        grid = context.frame(panel, "grid")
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
            # The paper calls Stambaugh and Yuan's own size factor SMB.
            names = [
                name.removesuffix("_SY") if row["benchmark"] == "SY" else name
                for name in row["without"]
            ]
            distance, prior = context.cells(
                panel,
                f"without {'+'.join(names)}",
                row,
                ["AD", "sigma_star"],
                row["benchmark"],
                panel=f"{context.name(panel)}/{row['benchmark']}",
                convention=row["scale"],
                section=f"{context.marked(row['benchmark'])} on {context.heading(panel)}",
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
        for row in context.rows(panel, "equivalence"):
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
        cells.sort(key=lambda cell: context.models.index(cell.row))
        cells += _nearly_equal(context, panel, context.rows(panel, "grid"))
    note = (
        f"{SIGMA_STAR} Each pair is on its common periods. The second part lists the models whose "
        f"AD at σ = 0 is within {NEARLY_EQUAL} of a model's AD at a σ on the grid."
    )
    return context.table(cells, note, conventions=SIGMA_SCALES)


def _nearly_equal(context: Context, panel: str, grid: list[Row]) -> list[Cell]:
    dogmatic = {row["model"]: row["AD"] for row in grid if row["sigma"] == 0}
    cells = []
    for row in sorted(grid, key=lambda row: row["sigma"]):
        near = [
            m
            for m, ad in dogmatic.items()
            if m != row["model"] and abs(ad - row["AD"]) <= NEARLY_EQUAL
        ]
        if row["sigma"] and near:
            place = {
                "panel": f"{context.name(panel)}/sigma={row['sigma']:g}",
                "convention": row["scale"],
                "section": f"About equivalent, on {context.heading(panel)}",
                "line": f"{context.marked(row['model'])} at {row['sigma']:g}%",
            }
            values = row | {"equivalents": len(near)}
            listed = {"text": ", ".join(near), "note": ", ".join(near), "head": "At σ = 0"}
            cells += context.cells(panel, row["model"], values, ["AD"], **place)
            cells += context.cells(panel, row["model"], values, ["equivalents"], **place, **listed)
    return cells
