"""Figures of constructed factors: the fusing paper's Figures 1 and 2, and the extensions'."""

from typing import Any

import pandas as pd

from factorworks.exhibits.canvas import Drawing, canvas, shared_legend, title
from factorworks.exhibits.context import Context
from factorworks.exhibits.fusing_tables import design_note
from factorworks.exhibits.glossary import PROTOCOLS, convention_name
from factorworks.exhibits.holding_notes import RESCALED
from factorworks.exhibits.plots import DASHES, plain, plot_cumulative, plot_gamma
from factorworks.fusing.methods import METHODS, RX_HML

TRAINED = ["RP-PCA", "ISR-PCA", "SR-PCA"]
ORDER = [*(method.label for method in METHODS.values()), RX_HML]
# The four baselines and any benchmark lie in grey behind the methods.
BASELINE_LOOKS: list[dict[str, Any]] = [
    *({"color": "0.6", "linestyle": dashes, "linewidth": 0.8} for dashes in DASHES),
    {"color": "0.8", "linestyle": "-", "linewidth": 2.2},
]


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


def test_samples(context: Context) -> str:
    owners: dict[str, list[str]] = {}
    for panel in context.panels:
        owners.setdefault(context.rows(panel, "measures")[-1]["sample"], []).append(
            context.short_name(panel)
        )
    return (
        "Out of sample: "
        + "; ".join(f"{s} ({'; '.join(names)})" for s, names in owners.items())
        + "."
    )


def gamma_plot(context: Context) -> Drawing:
    paths = {panel: _paths(context, panel, "gamma") for panel in context.panels}
    wanted = [name for name in context.contents.protocols or PROTOCOLS if name in PROTOCOLS]
    shown = [
        (panel, name) for panel, (found, _) in paths.items() for name in wanted if name in found
    ]
    meanings = dict.fromkeys(f"{convention_name(name)}. {PROTOCOLS[name]}" for _, name in shown)
    note = (
        "In real time, γ is the one with the highest Sharpe ratio so far, and for the first 24 "
        "periods the one nearest 10."
    )
    notes = context.notes(note, design_note(context), test_samples(context), *meanings)
    drawing = canvas(len(shown), 1, 1.3, notes, legend_rows=1)
    for ax, (panel, protocol) in zip(drawing.axes, shown, strict=True):
        found, count = paths[panel]
        gammas = {m: g for m, g in found[protocol].items() if m in TRAINED} or found[protocol]
        title(
            plot_gamma(gammas, ax),
            f"{context.short_name(panel)}, {count} factors. {convention_name(protocol)}",
        )
    shared_legend(drawing)
    return drawing


def cumulative_plot(context: Context) -> Drawing:
    notes = [RESCALED, PROTOCOLS["real-time"], design_note(context), test_samples(context)]
    drawing = canvas(len(context.panels), 2, 1.5, context.notes(*notes), legend_rows=3)
    for ax, panel in zip(drawing.axes, context.panels, strict=True):
        found, count = _paths(context, panel, "returns")
        series = {m: found["real-time"][m] for m in ORDER if m in found["real-time"]}
        paths = context.frame(panel, "baseline_paths").set_index("date")
        baselines = {str(m): path["returns"] for m, path in paths.groupby("method", sort=False)}
        plot_cumulative(series | baselines, ax=ax)
        for line, look in zip(ax.lines[len(series) :], BASELINE_LOOKS, strict=False):
            line.set(zorder=1, **look)
        ax.legend(ax.lines, map(plain, series | baselines))
        ax.xaxis.get_major_locator().maxticks |= {0: 6}  # type: ignore[attr-defined]
        title(ax, f"{context.short_name(panel)}, {count} factors")
    shared_legend(drawing, columns=5)
    return drawing
