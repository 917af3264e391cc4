"""Figures of models: the distance paper's Figures 1 to 4, and the extensions'."""

import math

from factorworks.exhibits.canvas import Drawing, canvas, row_heading, shared_legend, title
from factorworks.exhibits.context import Context
from factorworks.exhibits.extension_tables import bootstrap_note
from factorworks.exhibits.glossary import SIGMA_SCALES, convention_name
from factorworks.exhibits.plots import (
    lines,
    plot_alphas,
    plot_distances,
    plot_frontier,
    plot_priors,
)
from factorworks.exhibits.search_tables import search_note
from factorworks.names import distinct

MOST_MODELS = 12


def samples(context: Context, name: str) -> str:
    """The samples behind a figure, in words."""
    owners: dict[str, dict[str, None]] = {}
    for panel in context.panels:
        rows = context.rows(panel, name)
        for row in rows:
            same = row["sample"] == rows[0]["sample"]
            owners.setdefault(row["sample"], {})[
                context.short_name(panel) if same else row["model"]
            ] = None
    if len(owners) == 1:
        return f"Sample: {next(iter(owners))}."
    return "Samples: " + "; ".join(f"{s} ({'; '.join(names)})" for s, names in owners.items()) + "."


def leaders(context: Context, panel: str, name: str, most: int = MOST_MODELS) -> list[str]:
    """The exhibit's models in its order. Of too many, those with the lowest AD, but the user's
    own first, in all places but one."""
    ranked = list(context.frame(panel, name).groupby("model")["AD"].mean().sort_values().index)
    own = [model for model in ranked if model in context.own_models][: most - 1]
    best = distinct([own, ranked])[:most]
    return [model for model in context.models if model in best]


def crowding(context: Context, most: int = MOST_MODELS) -> str:
    if len(context.models) <= most:
        return ""
    if context.own_models:
        return (
            f"Only {most} models are drawn: the study's own first, then those with the lowest AD."
        )
    return f"Only the {most} models with the lowest AD are drawn."


def legend_rows(context: Context, more: int = 0) -> int:
    return math.ceil((min(len(context.models), MOST_MODELS) + more) / 5)


def alpha_plot(context: Context) -> Drawing:
    """A row of panels for each set of assets, or more rows for few sets, on that set's scale."""
    radius, most = context.contents.radius, 3 * max(1, 3 // len(context.panels))
    shown = {panel: leaders(context, panel, "metrics", most) for panel in context.panels}
    count = len(shown[context.panels[0]])
    notes = context.notes(
        "Percent per period. Each point is a test asset, and the arrow's length is AD. The half "
        f"circle's radius is {radius or 'AD'}. Panels of the same test assets share their scales.",
        samples(context, "metrics"),
        crowding(context, most),
    )
    columns = 1 if len(shown) == 1 and count <= 3 else 2 if count == 4 else min(count, 3)
    places = math.ceil(count / columns) * columns
    height = {1: 1.55, 2: 1.35, 3: 0.9}[columns]
    drawing = canvas(len(shown) * places, columns, height, notes, left=0.5, between=0.15)
    for at, (panel, models) in enumerate(shown.items()):
        errors = context.frame(panel, "alphas")
        errors = errors[errors["model"].isin(models)]
        reach = 1.05 * max(errors["alpha"].abs().max(), radius or errors["d"].max())
        axes = drawing.axes[at * places : (at + 1) * places]
        for ax, model in zip(axes, models, strict=False):
            plot_alphas(errors[errors["model"] == model], radius, ax)
            title(ax, context.marked(model))
        top = max(ax.get_ylim()[1] for ax in axes[:count])
        if columns > 1:
            top = max(top, 0.9 * reach)  # so that narrow panels are not flat
        for place, ax in enumerate(axes):
            ax.set(xlim=(-reach, reach), ylim=(0, top), aspect="equal", visible=place < count)
            if place % columns:
                ax.set(ylabel="")
                ax.tick_params(labelleft=False)
        row_heading(drawing, axes[0], context.short_name(panel))
    return drawing


def prior_plot(context: Context) -> Drawing:
    curves = {panel: context.frame(panel, "prior_curves") for panel in context.panels}
    scales = list(dict.fromkeys(curves[context.panels[0]]["scale"]))
    meanings = [f"{convention_name(scale)}: {SIGMA_SCALES[scale]}" for scale in scales]
    if len(scales) == 1:
        meanings = [SIGMA_SCALES[scales[0]]]
    notes = context.notes(
        "AD in percent per period.", *meanings, samples(context, "prior_grid"), crowding(context)
    )
    drawing = canvas(
        len(curves) * len(scales), 2, 2.8 if len(curves) <= 2 else 1.7, notes, legend_rows(context)
    )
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
            name = context.short_name(panel)
            title(ax, convention_name(scale) if len(scales) > 1 else name)
            if len(scales) > 1 and scale == scales[0]:
                row_heading(drawing, ax, name)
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
    years = {row["years"] for panel in context.panels for row in context.rows(panel, "rolling")[:1]}
    notes = context.notes(
        *(f"Windows of {count} years." for count in years),
        "AD in percent per period, against the window's last year, each model as far as its "
        "factors run.",
        crowding(context),
    )
    drawing = canvas(len(context.panels), 2, 1.8, notes, legend_rows(context))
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
        title(ax, f"{context.short_name(panel)}, from {frame['sample'].iloc[0].split()[0]}")
    shared_legend(drawing)
    return drawing
