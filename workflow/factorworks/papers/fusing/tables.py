"""The fusing paper's Table 2 and Appendix A.1, and the checks against other authors."""

from factorworks.exhibits.context import Context
from factorworks.exhibits.fusing_tables import measures
from factorworks.exhibits.glossary import PROTOCOLS
from factorworks.exhibits.table import Table
from factorworks.exhibits.text import number

SIGNED_BY_MEAN = "Each factor has γ = 0 and a positive mean, and Panel B's returns are unconverted."
CORRELATION_PROTOCOLS = {
    "real-time": f"Weights as in the paper's equations. {SIGNED_BY_MEAN}",
    "tables-real-time": f"Weights as in the paper's tables. {SIGNED_BY_MEAN}",
    "published": "Under the conventions inferred from the print: on weights, signs, the yen, HML's "
    "sort and its conversion in Panel B. γ is 10 for RP-PCA, and 0 for the others.",
}


def correlations(context: Context) -> Table:
    cells = []
    for row in context.rows("", "correlations"):
        if row["protocol"] in CORRELATION_PROTOCOLS and row["assets"] in context.panels:
            cells += context.cells(
                row["assets"],
                row["row"],
                row,
                ["correlation"],
                panel=row["panel"],
                column=row["column"],
                convention=row["protocol"],
                section="Panel B: across numeraires"
                if row["across"]
                else "Panel A: with RX and HML",
                group=row["across"] or row["numeraire"],
                head=row["column"],
            )
    note = "Correlations of factors that are fitted on the full sample."
    return context.table(cells, note, conventions=CORRELATION_PROTOCOLS)


def blends(context: Context) -> Table:
    cells = []
    for panel in context.panels:
        rows = [
            r for r in measures(context, panel) if r["method"] == "OW" and r["part"] == "in-sample"
        ]
        for row in (row for row in rows if row["K"] == rows[-1]["K"]):
            place = {
                "convention": row["protocol"],
                "section": "",
                "line": context.short_name(panel),
            }
            own = context.cells(
                panel, "OW", row | {"w": row["estimated_w"]}, ["w", "gamma", "mean_w"], **place
            )
            own[0].column, own[0].head = "weight_on_ISR", "w in sample"
            cells += own
    note = (
        "w is the weight on ISR-PCA, from −2 to 2 in steps of 0.05, at the largest number of "
        "factors. In sample it is always our own estimate. Under the inferred conventions, γ and "
        "the other tables' OW take the printed w instead."
    )
    return context.table(cells, note, conventions=PROTOCOLS)


def outside(context: Context) -> Table:
    cells = []
    for row in context.rows("", "outside"):
        for column, head in (("printed", "Expected"), ("ours", "Ours"), ("other", "Allowed gap")):
            cells += context.cells(
                "",
                row["what"],
                row | {"evidence": row[column]},
                ["evidence"],
                panel=row["topic"],
                column=column,
                section=row["topic"],
                head=head,
                text=number(row[column], 3),
            )
    return context.table(cells, "Real time. The replication check fails on a larger gap.")
