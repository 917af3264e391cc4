"""Tables of constructed factors: the fusing paper's Tables 3 to 6."""

from factorworks.exhibits.context import Context, Row
from factorworks.exhibits.glossary import PROTOCOLS
from factorworks.exhibits.table import Table
from factorworks.exhibits.text import number
from factorworks.fusing.methods import METHODS, RX_HML

CAVEATS = (
    "Unexplained is in percent of variance. In-sample p is approximate, because the weights are "
    "estimated. Out-of-sample "
    "errors are cross-sectional residuals, not comparable with in-sample ones; their GRS has no "
    "exact distribution, and drift in the betas can dominate it."
)


def shown_methods(context: Context) -> list[str]:
    """The labels of the exhibit's methods."""
    return [RX_HML, *(METHODS[method].label for method in context.contents.methods or METHODS)]


def measures(context: Context, panel: str, protocols: list[str] | None = None) -> list[Row]:
    """The rows of the exhibit's methods and protocols, by the number of factors."""
    protocols = protocols or context.contents.protocols or list(PROTOCOLS)
    labels, rows = shown_methods(context), context.rows(panel, "measures")
    rows = [row for row in rows if row["protocol"] in protocols and row["method"] in labels]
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
                f"Dropped from {context.short_name(panel)} for lack of a quote: {row['dropped']}."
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
                    f"{context.short_name(panel)}: total returns under the inferred conventions."
                )
    notes = [*dict.fromkeys(units), design_note(context), CAVEATS]
    return context.table(cells, *notes, conventions=PROTOCOLS)
