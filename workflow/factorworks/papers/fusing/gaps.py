"""Why a cell of the fusing paper may differ from the print under all its conventions."""

import re

from factorworks.papers.paper import Printed

# The 95th percentile of a currency cell's move from the public panel to three panels of dealers'
# quotes, which are licensed. The three are for PCA, RP-PCA and SR-PCA; RX-HML; and the rest.
DEALER_GAPS = {
    "correlation": (0.025, 0.025, 0.053),
    "SR in-sample": (0.013, 0.056, 0.019),
    "SR out-of-sample": (0.051, 0.076, 0.086),
    "GRS in-sample": (0.022, 0.028, 0.18),
    "GRS out-of-sample": (0.037, 0.035, 0.15),
    "p in-sample": (0.007, 0.007, 0.14),
    "p out-of-sample": (0.017, 0.025, 0.15),
    # As shares of the printed value.
    "unexplained in-sample": (0.013, 0.015, 0.07),
    "unexplained out-of-sample": (0.02, 0.02, 0.06),
}
DEALER_QUOTES = (
    "Public quotes: the miss is smaller than this cell's move between public and dealers' quotes."
)


def explain(cell: Printed, ours: float, public_quotes: bool) -> str:
    """The reason for a gap, or "" where we know of none."""
    if public_quotes and abs(ours - float(cell.text)) < dealer_gap(cell):
        return DEALER_QUOTES
    return ""


def dealer_gap(cell: Printed) -> float:
    """0 for a cell whose move was not measured."""
    if not cell.panel.startswith("fx-"):
        return 0.0
    kind = (
        "correlation"
        if cell.exhibit == "table2"
        else f"{cell.column} {cell.panel.rpartition('/')[2]}"
    )
    plain, rx_hml, others = DEALER_GAPS.get(kind, (0.0, 0.0, 0.0))
    gap = others
    if cell.row == "RX-HML":
        gap = rx_hml
    elif re.fullmatch(r"(PCA?|RP-PCA|SR-PCA)\d?", cell.row):
        gap = plain
    return gap * float(cell.text) if cell.column == "unexplained" else gap
