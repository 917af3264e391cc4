"""Figures of constructed factors: the fusing paper's Figures 1 and 2, and the extensions'."""

import numpy as np
import pandas as pd

from factorworks.exhibits.canvas import Drawing, canvas, shared_legend, title
from factorworks.exhibits.context import Context
from factorworks.exhibits.fusing_tables import design_note, measures
from factorworks.exhibits.glossary import PROTOCOLS
from factorworks.exhibits.plots import MARKERS, look, plot_cumulative, plot_gamma
from factorworks.fusing.methods import LABELS

TRAINED = ["RP-PCA", "ISR-PCA", "SR-PCA"]
STEPS = {
    "printed": "Printed",
    "published": "A",
    "published-past-choices": "B",
    "published-past-window": "C",
    "tables-real-time": "D",
    "real-time": "E",
}


def _paths(
    context: Context, panel: str, column: str
) -> tuple[dict[str, dict[str, pd.Series]], int]:
    """By protocol and method, at the largest number of factors, which is given too."""
    paths = context.frame(panel, "paths").set_index("date")
    count = int(paths["K"].max())
    found: dict[str, dict[str, pd.Series]] = {}
    for (protocol, method), path in paths[paths["K"] == count].groupby(
        ["protocol", "method"], sort=False
    ):
        found.setdefault(str(protocol), {})[str(method)] = path[column]
    return found, count


def _samples(context: Context) -> str:
    owners: dict[str, list[str]] = {}
    for panel in context.panels:
        owners.setdefault(context.rows(panel, "measures")[-1]["sample"], []).append(
            context.name(panel)
        )
    return (
        "Out of sample: "
        + "; ".join(f"{s} ({', '.join(names)})" for s, names in owners.items())
        + "."
    )


def gamma_plot(context: Context) -> Drawing:
    paths = {panel: _paths(context, panel, "gamma") for panel in context.panels}
    shown = [
        (panel, name) for panel, (found, _) in paths.items() for name in found if name in PROTOCOLS
    ]
    meanings = dict.fromkeys(
        f"[{name}] {PROTOCOLS[name].split(' The in-sample')[0]}" for _, name in shown
    )
    note = (
        "The γ with the highest Sharpe ratio so far; for the first 24 periods, the one nearest 10."
    )
    notes = context.notes(note, design_note(context), _samples(context), *meanings)
    drawing = canvas(len(shown), 1, 1.3, notes, legend_rows=1)
    for ax, (panel, protocol) in zip(drawing.axes, shown, strict=True):
        found, count = paths[panel]
        gammas = {m: g for m, g in found[protocol].items() if m in TRAINED} or found[protocol]
        title(plot_gamma(gammas, ax), f"{context.short_name(panel)}, {count} factors, {protocol}")
    shared_legend(drawing)
    return drawing


def cumulative_plot(context: Context) -> Drawing:
    note = "Each series is scaled, after the fact, to a volatility of 10% a year."
    notes = context.notes(note, PROTOCOLS["real-time"], design_note(context), _samples(context))
    drawing = canvas(len(context.panels), 2, 1.5, notes, legend_rows=2)
    order = [*LABELS.values(), "RX-HML"]
    for ax, panel in zip(drawing.axes, context.panels, strict=True):
        found, count = _paths(context, panel, "returns")
        plot_cumulative({m: found["real-time"][m] for m in order if m in found["real-time"]}, ax=ax)
        ax.xaxis.get_major_locator().maxticks |= {0: 6}  # type: ignore[attr-defined]
        title(ax, f"{context.short_name(panel)}, {count} factors")
    shared_legend(drawing, columns=4)
    return drawing


def bridge_plot(context: Context) -> Drawing:
    ratios = pd.read_csv(context.spec["published"]["_path"]).query("column == 'SR'")
    printed = ratios.set_index(["panel", "row"])["published"].to_dict()
    panels: dict[tuple[str, int], dict[str, dict[str, float]]] = {}
    for panel in context.panels:
        for row in measures(context, panel, list(STEPS)):
            if row["part"] == "out-of-sample":
                key = f"{context.name(panel)}/K={row['K']}/out-of-sample", row["method"]
                start = {"printed": printed.get(key, np.nan)}
                steps = panels.setdefault((panel, row["K"]), {}).setdefault(row["method"], start)
                steps[row["protocol"]] = row["SR"]
    notes = context.notes(
        "Out-of-sample Sharpe ratios, per year for currencies and per month for equities. A: the "
        "published protocol, which uses the future. B: γ and w are chosen without later data. C: "
        "the test month leaves the estimation window, so that nothing uses the future. D: excess "
        "returns (only ff-25 changes). E: weights as in the paper's equations, which is the "
        "real-time protocol.",
        _samples(context),
    )
    drawing = canvas(len(panels), 2, 1.05, notes, legend_rows=1)
    order = [*LABELS.values(), "RX-HML"]
    for ax, ((panel, count), methods) in zip(drawing.axes, panels.items(), strict=True):
        for method, steps in methods.items():
            i, values = order.index(method), [steps.get(step, np.nan) for step in STEPS]
            ax.plot(values, marker=MARKERS[i], markersize=3, label=method, **look(i))
        ax.axvline(0.5, color="0.8", linewidth=0.6, zorder=0)
        ax.set_xticks(range(len(STEPS)), STEPS.values())
        ax.set(ylabel="SR")
        ax.legend()
        title(ax, f"{context.short_name(panel)}, {count} factors")
    shared_legend(drawing, columns=7)
    return drawing
