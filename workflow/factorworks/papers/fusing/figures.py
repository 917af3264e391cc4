"""From the fusing paper's printed Sharpe ratios to those that could be earned in real time."""

import math

import numpy as np

from factorworks.exhibits.canvas import Drawing, canvas, shared_legend, title
from factorworks.exhibits.context import Context
from factorworks.exhibits.fusing_figures import ORDER, test_samples
from factorworks.exhibits.fusing_tables import measures
from factorworks.exhibits.plots import COLOURS, MARKERS, look, plain

STEPS = {
    "printed": "Printed",
    "published": "Reproduced",
    "published-past-gamma": "γ from the past",
    "published-past-choices": "w from the past",
    "published-past-window": "Test month left out",
    "tables-real-time": "Data as in the text",
    "real-time": "Weights as in the text",
}
HEADLINE = {
    "printed": ("What the paper prints", "0.7"),
    "published": ("What we reproduce, using the future", COLOURS[5]),
    "real-time": ("What could have been earned in real time", COLOURS[1]),
}


def sharpe_ratios(context: Context, panel: str) -> tuple[dict[str, dict[str, float]], int]:
    """Out of sample and per year, by method and step, at the largest number of factors."""
    rows = [row for row in measures(context, panel, list(STEPS)) if row["part"] == "out-of-sample"]
    count = rows[-1]["K"]
    cells = context.frame("", "printed").query("column == 'SR'")
    cells = cells[cells["panel"] == f"{context.name(panel)}/K={count}/out-of-sample"]
    printed = dict(zip(cells["row"], cells["published"], strict=True))
    ratios: dict[str, dict[str, float]] = {}
    for row in (row for row in rows if row["K"] == count):
        # The paper prints equities' Sharpe ratios per month.
        yearly = 1 if row["currencies"] else math.sqrt(row["per_year"])
        start = {"printed": yearly * printed.get(row["method"], math.nan)}
        ratios.setdefault(row["method"], start)[row["protocol"]] = row["SR_per_year"]
    return ratios, count


def headline_plot(context: Context) -> Drawing:
    notes = context.notes(
        "Out-of-sample Sharpe ratios per year of OW, the paper's preferred blend, with two factors "
        "for currencies and five for equities. The reproduction uses conventions inferred from the "
        "print: each month is in its own estimation window, its γ is picked by its own return, OW "
        "takes the printed w, and the 25 portfolios are in total returns. Real time follows the "
        "paper's text, with nothing from the future.",
        test_samples(context),
    )
    drawing = canvas(1, 1, 0.45 * len(context.panels), notes, legend_rows=1, left=2.45)
    ax, places = drawing.axes[0], np.arange(len(context.panels))
    blends = [sharpe_ratios(context, panel)[0].get("OW", {}) for panel in context.panels]
    for shift, (step, (label, colour)) in zip((-0.27, 0, 0.27), HEADLINE.items(), strict=True):
        values = [blend.get(step, math.nan) for blend in blends]
        bars = ax.barh(places + shift, values, 0.26, color=colour, label=label)
        ax.bar_label(
            bars, [f"{value:z.2f}".replace("-", "−") for value in values], padding=2, size=7
        )
    ax.set_yticks(places, [plain(context.short_name(panel)) for panel in context.panels])
    ax.axvline(0, color="0.2", linewidth=0.6)
    ax.margins(x=0.1, y=0.02)
    ax.invert_yaxis()
    ax.set(xlabel="Sharpe ratio per year, out of sample")
    ax.legend()
    shared_legend(drawing, columns=3)
    return drawing


def bridge_plot(context: Context) -> Drawing:
    notes = context.notes(
        "Out-of-sample Sharpe ratios per year. Read each panel downwards: every step keeps those "
        "above it. The reproduction uses the future in three ways, which the next three steps "
        "remove. Data as in the text means excess returns, the yen's full interest differential, "
        "HML sorted within each numeraire, and factors signed by their means. The last step is the "
        "real-time protocol.",
        test_samples(context),
    )
    drawing = canvas(len(context.panels), 2, 1.15, notes, legend_rows=1, left=1.25)
    for ax, panel in zip(drawing.axes, context.panels, strict=True):
        ratios, count = sharpe_ratios(context, panel)
        for method, steps in ratios.items():
            at, values = ORDER.index(method), [steps.get(step, math.nan) for step in STEPS]
            ax.plot(
                values,
                range(len(STEPS)),
                marker=MARKERS[at],
                markersize=3,
                label=method,
                **look(at),
            )
        ax.axhline(0.5, color="0.8", linewidth=0.6, zorder=0)
        ax.set_yticks(range(len(STEPS)), STEPS.values())
        ax.invert_yaxis()
        ax.legend()
        title(ax, f"{context.short_name(panel)}, {count} factors")
    shared_legend(drawing, columns=7)
    return drawing
