"""Figures of models: the distance paper's Figures 1 to 4, and the extensions'."""

import math

from factorworks.exhibits.canvas import Drawing, canvas, shared_legend, title
from factorworks.exhibits.context import Context
from factorworks.exhibits.extension_tables import bootstrap_note
from factorworks.exhibits.glossary import SIGMA_SCALES
from factorworks.exhibits.plots import (
    lines,
    plot_alphas,
    plot_distances,
    plot_frontier,
    plot_priors,
)
from factorworks.exhibits.search_tables import search_note

MOST_MODELS = 12


def samples(context: Context, name: str) -> str:
    """The samples behind a figure, in words."""
    owners: dict[str, dict[str, None]] = {}
    for panel in context.panels:
        rows = context.rows(panel, name)
        for row in rows:
            same = row["sample"] == rows[0]["sample"]
            owners.setdefault(row["sample"], {})[context.name(panel) if same else row["model"]] = (
                None
            )
    if len(owners) == 1:
        return f"Sample: {next(iter(owners))}."
    return "Samples: " + "; ".join(f"{s} ({', '.join(names)})" for s, names in owners.items()) + "."


def leaders(context: Context, panel: str, name: str) -> list[str]:
    """The exhibit's models in its order, less the worst where there are too many to draw."""
    distances = context.frame(panel, name).groupby("model")["AD"].mean()
    best = distances.nsmallest(MOST_MODELS).index
    return [model for model in context.models if model in best]


def crowding(context: Context) -> str:
    if len(context.models) <= MOST_MODELS:
        return ""
    return f"Only the {MOST_MODELS} models with the lowest AD are drawn."


def legend_rows(context: Context, more: int = 0) -> int:
    return math.ceil((min(len(context.models), MOST_MODELS) + more) / 5)


def alpha_plot(context: Context) -> Drawing:
    radius = context.contents.radius
    shown = [
        (panel, model) for panel in context.panels for model in leaders(context, panel, "metrics")
    ]
    notes = context.notes(
        "Percent per period. Each point is a test asset, and the arrow's length is AD. The half "
        f"circle's radius is {radius or 'AD'}.",
        samples(context, "metrics"),
        crowding(context),
    )
    stacked = len(shown) <= 3
    drawing = canvas(len(shown), 1 if stacked else 3, 1.55 if stacked else 1.1, notes)
    alphas = {panel: context.frame(panel, "alphas") for panel in context.panels}
    for ax, (panel, model) in zip(drawing.axes, shown, strict=True):
        errors = alphas[panel]
        plot_alphas(errors[errors["model"] == model], radius, ax)
        reach = 1.05 * max(errors["alpha"].abs().max(), radius or errors["d"].max())
        top = 1.25 * max(errors["se"].max(), radius or ax.get_ylim()[1] / 1.25)
        ax.set(xlim=(-reach, reach), ylim=(0, top))
        if radius:
            ax.set_aspect("equal")
        title(ax, f"{context.marked(model)}, {context.short_name(panel)}")
    return drawing


def prior_plot(context: Context) -> Drawing:
    curves = {panel: context.frame(panel, "prior_curves") for panel in context.panels}
    scales = list(dict.fromkeys(curves[context.panels[0]]["scale"]))
    meanings = [f"{scale.capitalize()}: {SIGMA_SCALES[scale]}" for scale in scales]
    notes = context.notes(
        "AD in percent per period.", *meanings, samples(context, "prior_grid"), crowding(context)
    )
    drawing = canvas(len(curves) * len(scales), 2, 2.8, notes, legend_rows(context))
    axes = iter(drawing.axes)
    for panel, frame in curves.items():
        for scale in scales:
            wide = frame[frame["scale"] == scale].pivot(index="sigma", columns="model", values="AD")
            distances = {
                context.marked(model): wide[model]
                for model in leaders(context, panel, "prior_grid")
            }
            ax = plot_priors(wide.index, distances, next(axes))
            ax.set(xlabel="σ, %", ylim=(0, None))
            title(
                ax,
                f"{context.short_name(panel)}, σ "
                f"{scale.replace('-', ' ').replace('published', 'as published')}",
            )
    shared_legend(drawing)
    return drawing


def interval_plot(context: Context) -> Drawing:
    notes = context.notes(bootstrap_note(context), samples(context, "intervals"), crowding(context))
    drawing = canvas(len(context.panels), 2, 1.6, notes, left=0.85)
    for ax, panel in zip(drawing.axes, context.panels, strict=True):
        table = (
            context.frame(panel, "intervals")
            .set_index("model")
            .loc[leaders(context, panel, "intervals")]
        )
        title(plot_distances(table.rename(index=context.marked), ax), context.short_name(panel))
    return drawing


def frontier_plot(context: Context) -> Drawing:
    notes = context.notes(search_note(context), samples(context, "ranks"), crowding(context))
    drawing = canvas(len(context.panels), 2, 1.7, notes, legend_rows(context, 1))
    for ax, panel in zip(drawing.axes, context.panels, strict=True):
        models = (
            context.frame(panel, "ranks").set_index("model").loc[leaders(context, panel, "ranks")]
        )
        plot_frontier(context.frame(panel, "frontier"), models.rename(index=context.marked), ax)
        title(ax, context.short_name(panel))
    shared_legend(drawing)
    return drawing


def rolling_plot(context: Context) -> Drawing:
    note = (
        "AD in percent per period, against the window's last year, each model as far as its "
        "factors run."
    )
    drawing = canvas(
        len(context.panels), 2, 1.8, context.notes(note, crowding(context)), legend_rows(context)
    )
    for ax, panel in zip(drawing.axes, context.panels, strict=True):
        frame = context.frame(panel, "rolling")
        if frame.empty:
            title(ax, f"{context.short_name(panel)}: the sample is shorter than one window")
            continue
        frame, shown = frame.set_index("end"), leaders(context, panel, "rolling")
        lines(
            {context.marked(m): frame.loc[frame["model"] == m, "AD"] for m in shown},
            ax,
            marked=True,
        )
        ax.set(ylabel="AD")
        title(
            ax,
            f"{context.short_name(panel)}, {frame['years'].iloc[0]}-year windows from "
            f"{frame['sample'].iloc[0].split()[0]}",
        )
    shared_legend(drawing)
    return drawing
