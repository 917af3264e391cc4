"""Tables of the evidence on the papers' conventions."""

from factorworks.exhibits.context import Context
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
            cells += context.cells("", row["what"], row, [column], head=head, text=text, **place)
    return cells
