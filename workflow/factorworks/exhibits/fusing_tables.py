"""Tables of constructed factors: the fusing paper's Tables 3 to 6, and tests of Sharpe ratios."""

import math

from factorworks.exhibits.context import Context, Row
from factorworks.exhibits.glossary import PROTOCOLS
from factorworks.exhibits.table import Cell, Table
from factorworks.exhibits.text import number
from factorworks.fusing.methods import METHODS, RX_HML

CAVEATS = (
    "Unexplained is in percent of variance. In-sample p is approximate, because the weights are "
    "estimated; and where (1 + γ) SR² of the assets is near 1, the first ISR-PCA factor of the "
    "equations is their tangency portfolio, so its alphas vanish by construction. Out-of-sample "
    "errors are cross-sectional residuals, not comparable with in-sample ones; their GRS has no "
    "exact distribution, and drift in the betas can dominate it."
)


def measures(
    context: Context, panel: str, protocols: list[str] | None = None, name: str = "measures"
) -> list[Row]:
    """The rows of the exhibit's methods and protocols, by the number of factors."""
    protocols = protocols or context.contents.protocols or list(PROTOCOLS)
    labels = [RX_HML, *(METHODS[method].label for method in context.contents.methods or METHODS)]
    rows = [
        r for r in context.rows(panel, name) if r["protocol"] in protocols and r["method"] in labels
    ]
    return sorted(rows, key=lambda row: (row["K"], protocols.index(row["protocol"])))


def design_note(context: Context) -> str:
    """How the windows run, and what is peculiar to each panel."""
    first = {panel: context.rows(panel, "measures")[0] for panel in context.panels}
    row = first[context.panels[0]]
    notes = [
        f"The first window is {row['window']} periods and {'rolls' if row['rolling'] else 'grows'}."
    ]
    if row["scaled_test_assets"]:
        notes.append("In sample, the test assets are the scaled returns.")
    for panel, row in first.items():
        if row["dropped"]:
            notes.append(
                f"Dropped from {context.name(panel)} for lack of a quote: {row['dropped']}."
            )
    return " ".join(notes)


def fusing(context: Context) -> Table:
    cells, units = [], []
    for panel in context.panels:
        for row in measures(context, panel):
            if row["currencies"]:
                keys = ["SR_per_year", "RMSE_alpha_per_year"]
                units.append("For currencies, SR and RMSE α (a decimal) are per year.")
            else:
                keys = ["SR", "RMSE_alpha"]
                units.append("SR and RMSE α (in percent) are per period.")
            place = {
                "panel": f"{context.name(panel)}/K={row['K']}/{row['part']}",
                "convention": row["protocol"],
                "section": f"{context.heading(panel)}, {row['K']} factors",
                "group": row["part"].replace("-", " ").capitalize(),
            }
            shown = context.cells(
                panel, row["method"], row, [*keys, "unexplained", "GRS", "p"], **place
            )
            shown[0].head = "SR"
            if not row["currencies"] and row["per_year"] <= 12:
                shown[1].text = number(shown[1].value, 2)
            csv_only = ["r", "gamma", "w"] if row["part"] == "in-sample" else ["r"]
            cells += shown + context.cells(panel, row["method"], row, csv_only, line="", **place)
            if row["total"]:
                units.append(
                    f"Under the published protocol, {context.name(panel)} is in total returns."
                )
    notes = [*dict.fromkeys(units), design_note(context), CAVEATS]
    return context.table(cells, *notes, conventions=PROTOCOLS)


def sharpe(context: Context) -> Table:
    cells = []
    for panel in context.panels:
        for row in measures(context, panel, ["real-time"], "sharpe_tests"):
            cells += _sharpe_cells(context, panel, row)
    note = (
        "Sharpe ratios are per year, with 90% intervals. Intervals and paired tests allow for "
        "serial correlation; p is two-sided, for one pair at a time. Gross leverage and turnover "
        "per period are at 10% volatility a year, scaled after the fact; RX and HML count as one "
        "position each."
    )
    return context.table(cells, note, design_note(context), conventions=PROTOCOLS)


def _sharpe_cells(context: Context, panel: str, row: Row) -> list[Cell]:
    method = row["method"]
    place = {
        "panel": f"{context.name(panel)}/K={row['K']}",
        "convention": "real-time",
        "section": f"{context.heading(panel)}, {row['K']} factors",
    }
    cells = context.cells(panel, method, row, ["SR_per_year", "SR_low", "SR_high"], **place)
    for benchmark in ("RP-PCA", RX_HML):
        for key, name in (("SR_difference", "difference"), ("p", "p")):
            column = f"{name} vs {benchmark}"
            if not math.isnan(value := row.get(column, math.nan)):
                against = {"column": column, "group": f"Against {benchmark}"}
                cells += context.cells(panel, method, row | {key: value}, [key], **place | against)
    trading = context.cells(panel, method, row, ["leverage", "turnover"], group="Trading", **place)
    return cells + trading
