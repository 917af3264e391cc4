"""The fusing paper's Table 2 and Appendix A.1, and the evidence on the papers' conventions."""

from factorworks.exhibits.context import Context
from factorworks.exhibits.fusing_tables import measures
from factorworks.exhibits.glossary import PROTOCOLS
from factorworks.exhibits.table import Cell, Table
from factorworks.exhibits.text import number

TOPICS = {
    "Scale of σ": "σ per year, or 2% read as 0.02 percent a month",
    "MAR": "the mean absolute return, or its mean absolute deviation",
    "Risk-free rate": "excess returns, or total returns",
    "Weights": "eigenvectors times the scales, or the eigenvectors alone (total returns in both)",
    "Test month in the window": (
        "the window ends before it, or with it (Table 6: total returns in both)"
    ),
}


def correlations(context: Context) -> Table:
    cells = []
    for row in context.rows("", "correlations"):
        if row["protocol"] not in PROTOCOLS or row["assets"] not in context.panels:
            continue
        place = {"section": "Panel A: with RX and HML", "group": row["numeraire"]}
        if row["across"]:
            place = {"section": "Panel B: across numeraires", "group": row["across"]}
            place["panel"] = f"cross-numeraire/{row['across']}"
        place |= {"column": row["column"], "head": row["column"], "convention": row["protocol"]}
        cells += context.cells(row["assets"], row["row"], row, ["correlation"], **place)
    note = (
        "Full-sample factors at γ = 0, each signed to have a positive mean. Panel B uses each "
        "numeraire's own returns, unconverted."
    )
    constructions = dict.fromkeys(PROTOCOLS, "Weights as in the paper's tables.")
    constructions["real-time"] = "Weights as in the paper's equations."
    return context.table(cells, note, conventions=constructions)


def blends(context: Context) -> Table:
    cells = []
    for panel in context.panels:
        rows = [
            r for r in measures(context, panel) if r["method"] == "OW" and r["part"] == "in-sample"
        ]
        for row in (row for row in rows if row["K"] == rows[-1]["K"]):
            place = {"convention": row["protocol"], "section": "", "line": context.name(panel)}
            own = context.cells(panel, "OW", row, ["w", "gamma", "mean_w"], **place)
            own[0].column, own[0].head = "weight_on_ISR", "w in sample"
            cells += own
    note = "w is the weight on ISR-PCA, from −2 to 2 in steps of 0.05, at the largest K."
    return context.table(cells, note, conventions=PROTOCOLS)


def conventions(context: Context) -> Table:
    cells = _cells(context, "conventions", ["Printed", "As the text says", "Other convention"])
    return context.table(
        cells,
        "These are numbers that one convention reproduces and another does not. We have not seen "
        "the authors' code. The evidence on the test month is the unexplained variation of Table "
        "6; the Sharpe ratios alone would prove little, and Table 3 is consistent with some use "
        "of later data but is not reproduced. Values with the test month in the window use the "
        "future, as the published protocol does.",
    )


def open_questions(context: Context) -> Table:
    cells = _cells(context, "candidates", ["Printed", "Published protocol", "Candidate"])
    return context.table(
        cells,
        "Each heading names a gap and the candidate tried for it. No result elsewhere uses these "
        "candidates. Out-of-sample values use the future, as the published protocol does.",
    )


def outside(context: Context) -> Table:
    cells = _cells(context, "outside", ["Expected", "Ours", "Allowed gap"])
    return context.table(cells, "Real time. The replication check fails on a larger gap.")


def _cells(context: Context, name: str, heads: list[str]) -> list[Cell]:
    cells = []
    for row in context.rows("", name):
        topic = row["topic"]
        place = {
            "panel": topic,
            "section": f"{topic}: {TOPICS[topic]}" if topic in TOPICS else topic,
        }
        for column, head in zip(("printed", "ours", "other"), heads, strict=True):
            text = number(row[column], 4 if topic == "Scale of σ" else 2 + (name == "outside"))
            values = row | {"evidence": row[column]}
            shown = {"column": column, "head": head, "text": text}
            cells += context.cells("", row["what"], values, ["evidence"], **place | shown)
    return cells
