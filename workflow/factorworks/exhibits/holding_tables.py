"""Tables of the methods' real-time records beside the baselines': Sharpe ratios, and trading."""

from collections.abc import Iterator
from typing import Any

from factorworks.exhibits.context import Context, Row
from factorworks.exhibits.fusing_tables import design_note, shown_methods
from factorworks.exhibits.glossary import PROTOCOLS
from factorworks.exhibits.holding_notes import BREAK_EVEN, SHARPE, trading_note
from factorworks.exhibits.table import Cell, Table

INTERVAL = ["SR_per_year", "SR_low", "SR_high"]
TRADING = ["volatility", "leverage", "turnover", "SR_scaled", "SR_net", "drawdown"]


def sharpe(context: Context) -> Table:
    cells: list[Cell] = []
    for panel in context.panels:
        for row, place, others in _lines(context, panel):
            method, csv_only = row["method"], place | {"line": ""}
            cells += context.cells(panel, method, row, INTERVAL, **place)
            cells += context.cells(panel, method, row, ["leverage", "turnover"], **csv_only)
            for other, test in others.items():
                difference = csv_only | {"column": f"difference vs {other}"}
                p = place | {"column": f"p vs {other}", "group": "p against", "head": other}
                cells += context.cells(panel, method, row | test, ["SR_difference"], **difference)
                cells += context.cells(panel, method, row | test, ["p"], **p)
    return context.table(cells, SHARPE, design_note(context), conventions=PROTOCOLS)


def trading(context: Context) -> Table:
    cells: list[Cell] = []
    for panel in context.panels:
        baselines = [row["method"] for row in context.rows(panel, "standings") if not row["K"]]
        # The page has room for the simplest baseline, a fitted one, and any benchmark.
        on_page = ["1/N", "Ledoit-Wolf", *baselines[4:]]
        for row, place, others in _lines(context, panel):
            cells += context.cells(panel, row["method"], row, TRADING, **place)
            for other, test in others.items():
                against = place | {"column": f"break-even vs {other}", "head": other}
                against |= {"group": "Break-even against"} if other in on_page else {"line": ""}
                cells += context.cells(panel, row["method"], row | test, ["break_even"], **against)
    cost = context.rows(context.panels[0], "standings")[0]["cost"]
    notes = [trading_note(cost), BREAK_EVEN, design_note(context)]
    return context.table(cells, *notes, conventions=PROTOCOLS)


def _lines(context: Context, panel: str) -> Iterator[tuple[Row, dict[str, Any], dict[str, Row]]]:
    """Each method's or baseline's row, its place on the page, and its tests by the other's name."""
    tests = context.rows(panel, "comparisons")
    for row in context.rows(panel, "standings"):
        count, method = row["K"], row["method"]
        if count and method not in shown_methods(context):
            continue
        place = {
            "panel": f"{context.name(panel)}/{f'K={count}' if count else 'baselines'}",
            "convention": "real-time",
            "family": f"{count} factors" if count else "Baselines",
        }
        own = [test for test in tests if (test["K"], test["method"]) == (count, method)]
        yield row, place, {test["other"]: test for test in own}
