"""Tables of constructed factors: the fusing paper's Tables 2 to 6 and Appendix A.1, and tests."""

import math
from itertools import combinations

from factorworks.exhibits.context import Context, Row
from factorworks.exhibits.glossary import PROTOCOLS
from factorworks.exhibits.table import Cell, Table
from factorworks.exhibits.text import number
from factorworks.fusing.methods import LABELS
from factorworks.fusing.sharpe_tests import sharpe_difference, sharpe_interval

GIVEN = "RX-HML"
MEASURES = ["SR", "RMSE_alpha", "unexplained", "GRS", "p"]
CAVEATS = (
    "Unexplained is in percent of variance. In-sample p is approximate, because the weights are "
    "estimated; and where (1 + γ) SR² of the assets is near 1, the first ISR-PCA factor of the "
    "equations is their tangency portfolio, so its alphas vanish by construction. Out-of-sample "
    "errors are cross-sectional residuals, not comparable with in-sample ones; their GRS has no "
    "exact distribution, and drift in the betas can dominate it."
)


def measures(context: Context, panel: str, protocols: list[str] | None = None) -> list[Row]:
    """The exhibit's methods and protocols. As in the paper, currencies' measures are annualised."""
    protocols = protocols or context.spec.get("protocols", list(PROTOCOLS))
    methods = [GIVEN, *(LABELS[method] for method in context.spec.get("methods", LABELS))]
    rows = [
        r
        for r in context.rows(panel, "measures")
        if r["protocol"] in protocols and r["method"] in methods
    ]
    for row in rows:
        if row["currencies"]:
            row["SR"] *= math.sqrt(row["per_year"])
            row["RMSE_alpha"] *= row["per_year"] / 100
    return sorted(rows, key=lambda row: (row["K"], protocols.index(row["protocol"])))


def design_note(context: Context) -> str:
    """How the windows run, and what is peculiar to each panel."""
    first = {panel: context.rows(panel, "measures")[0] for panel in context.panels}
    row = first[context.panels[0]]
    notes = [
        f"The first window is {row['window']} periods and {'rolls' if row['rolling'] else 'grows'}."
    ]
    notes += ["In sample, the test assets are the scaled returns."] * row["scaled_test_assets"]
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
            place = {
                "panel": f"{context.name(panel)}/K={row['K']}/{row['part']}",
                "convention": row["protocol"],
                "section": f"{context.heading(panel)}, {row['K']} factors",
                "group": row["part"].replace("-", " ").capitalize(),
            }
            own = context.cells(panel, row["method"], row, MEASURES, **place)
            own[1].text = number(
                own[1].value, 3 if row["currencies"] or row["per_year"] > 12 else 2
            )
            hidden = ["r", "gamma", "w"] if row["part"] == "in-sample" else ["r"]
            cells += own + context.cells(panel, row["method"], row, hidden, line="", **place)
            units.append(
                "For currencies, SR and RMSE α (a decimal) are per year."
                if row["currencies"]
                else "SR and RMSE α (in percent) are per period."
            )
            if row["total"] and row["protocol"] == "published":
                units.append(
                    f"Under the published protocol, {context.name(panel)} is in total returns."
                )
    notes = [*dict.fromkeys(units), design_note(context), CAVEATS]
    return context.table(cells, *notes, conventions=PROTOCOLS)


def correlations(context: Context) -> Table:
    cells, given, facts = [], {}, {}
    for panel in context.panels:
        facts, given[panel] = context.rows(panel, "measures")[0], context.frame(panel, "given")
        for factor, row in context.frame(panel, "correlations").iterrows():
            if row["protocol"] in PROTOCOLS:
                place = {"section": "Panel A: with RX and HML", "group": _code(panel)}
                values = facts | row.to_dict()
                cells += context.cells(
                    panel, str(factor), values, ["RX", "HML"], convention=row["protocol"], **place
                )
    for protocol in dict.fromkeys(cell.convention for cell in cells):
        for factor in ("RX", "HML"):
            for first, second in combinations(given, 2):
                value = given[first][factor].corr(given[second][factor])
                cells += context.cells(
                    second,
                    _code(second),
                    facts | {_code(first): value},
                    [_code(first)],
                    panel=f"cross-numeraire/{factor}",
                    convention=protocol,
                    section="Panel B: across numeraires",
                    group=factor,
                )
    note = (
        "Full-sample factors at γ = 0, each signed to have a positive mean. Panel B uses each "
        "numeraire's own returns, unconverted."
    )
    constructions = dict.fromkeys(PROTOCOLS, "Weights as in the paper's tables.")
    return context.table(
        cells,
        note,
        conventions=constructions | {"real-time": "Weights as in the paper's equations."},
    )


def _code(panel: str) -> str:
    return panel.removeprefix("fx-")


def blends(context: Context) -> Table:
    cells = []
    for panel in context.panels:
        rows = [
            r for r in measures(context, panel) if r["method"] == "OW" and r["part"] == "in-sample"
        ]
        paths = context.frame(panel, "paths")
        for row in (row for row in rows if row["K"] == rows[-1]["K"]):
            path = paths.query("method == 'OW' and protocol == @row['protocol'] and K == @row['K']")
            values = row | {"weight_on_ISR": row["w"], "mean_w": path["w"].mean()}
            place = {"convention": row["protocol"], "section": "", "line": context.name(panel)}
            cells += context.cells(
                panel, "OW", values, ["weight_on_ISR", "gamma", "mean_w"], **place
            )
    note = (
        "w is the weight on ISR-PCA, from −2 to 2 in steps of 0.05, at the largest number of "
        "factors."
    )
    return context.table(cells, note, conventions=PROTOCOLS)


def sharpe(context: Context) -> Table:
    cells = []
    for panel in context.panels:
        paths = context.frame(panel, "paths").query("protocol == 'real-time'")
        returns = {key: path["returns"].to_numpy() for key, path in paths.groupby(["K", "method"])}
        for row in measures(context, panel, ["real-time"]):
            if row["part"] == "out-of-sample":
                cells += _sharpe_cells(context, panel, row, returns)
    note = (
        "Sharpe ratios are per year, with 90% intervals. Intervals and paired tests allow for "
        "serial correlation; p is two-sided, for one pair at a time. Gross leverage and turnover "
        "per period are at 10% volatility a year, scaled after the fact; RX and HML count as one "
        "position each."
    )
    return context.table(cells, note, design_note(context), conventions=PROTOCOLS)


def _sharpe_cells(context: Context, panel: str, row: Row, returns: dict) -> list[Cell]:
    own, yearly = returns[row["K"], row["method"]], math.sqrt(row["per_year"])
    interval = dict(
        zip(["SR", "low", "high"], (yearly * v for v in sharpe_interval(own)), strict=True)
    )
    place = {
        "panel": f"{context.name(panel)}/K={row['K']}",
        "convention": "real-time",
        "section": f"{context.heading(panel)}, {row['K']} factors",
    }
    cells = context.cells(panel, row["method"], row | interval, list(interval), **place)
    for benchmark in ("RP-PCA", GIVEN):
        if (row["K"], benchmark) in returns and benchmark != row["method"]:
            test = sharpe_difference(own, returns[row["K"], benchmark])
            for head, value in (("Difference", yearly * test.difference), ("p", test.p)):
                column = f"{head.lower()} vs {benchmark}"
                spot = {"group": f"Against {benchmark}", "head": head}
                cells += context.cells(
                    panel, row["method"], row | {column: value}, [column], **place, **spot
                )
    cells += context.cells(
        panel, row["method"], row, ["leverage", "turnover"], group="Trading", **place
    )
    for cell in cells:
        cell.text = number(cell.value, 2)
    return cells
