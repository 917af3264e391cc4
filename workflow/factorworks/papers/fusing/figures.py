"""The bridge from the fusing paper's printed Sharpe ratios to the real-time ones."""

import numpy as np

from factorworks.exhibits.canvas import Drawing, canvas, shared_legend, title
from factorworks.exhibits.context import Context
from factorworks.exhibits.fusing_figures import ORDER, test_samples
from factorworks.exhibits.fusing_tables import measures
from factorworks.exhibits.plots import MARKERS, look

STEPS = {
    "printed": "Printed",
    "published": "A",
    "published-past-choices": "B",
    "published-past-window": "C",
    "tables-real-time": "D",
    "real-time": "E",
}


def bridge_plot(context: Context) -> Drawing:
    ratios = context.frame("", "printed").query("column == 'SR'")
    printed = ratios.set_index(["panel", "row"])["published"].to_dict()
    panels: dict[tuple[str, int], dict[str, dict[str, float]]] = {}
    for panel in context.panels:
        for row in measures(context, panel, list(STEPS)):
            if row["part"] == "out-of-sample":
                key = f"{context.name(panel)}/K={row['K']}/out-of-sample", row["method"]
                start = {"printed": printed.get(key, np.nan)}
                steps = panels.setdefault((panel, row["K"]), {}).setdefault(row["method"], start)
                steps[row["protocol"]] = row["SR_per_year" if row["currencies"] else "SR"]
    notes = context.notes(
        "Out-of-sample Sharpe ratios, per year for currencies and per month for equities. A: the "
        "published protocol, which uses the future. B: γ and w are chosen without later data. C: "
        "the test month leaves the estimation window, so that nothing uses the future. D: excess "
        "returns (only ff-25 changes). E: weights as in the paper's equations, which is the "
        "real-time protocol.",
        test_samples(context),
    )
    drawing = canvas(len(panels), 2, 1.05, notes, legend_rows=1)
    for ax, ((panel, count), methods) in zip(drawing.axes, panels.items(), strict=True):
        for method, steps in methods.items():
            i, values = ORDER.index(method), [steps.get(step, np.nan) for step in STEPS]
            ax.plot(values, marker=MARKERS[i], markersize=3, label=method, **look(i))
        ax.axvline(0.5, color="0.8", linewidth=0.6, zorder=0)
        ax.set_xticks(range(len(STEPS)), STEPS.values())
        ax.set(ylabel="SR")
        ax.legend()
        title(ax, f"{context.short_name(panel)}, {count} factors")
    shared_legend(drawing, columns=7)
    return drawing
