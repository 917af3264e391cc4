"""Fitted against actual mean returns, from the second pass."""

import pandas as pd
from matplotlib.axes import Axes

from factorworks.exhibits.canvas import Drawing, canvas, title
from factorworks.exhibits.context import Context
from factorworks.exhibits.plots import plot_fitted_means
from factorworks.exhibits.pricing_figures import samples
from factorworks.names import distinct

MOST_PANELS = 12


def premia_plot(context: Context) -> Drawing:
    most = max(1, MOST_PANELS // len(context.panels))
    shown = [(panel, model) for panel in context.panels for model in _best(context, panel, most)]
    notes = context.notes(
        "Percent per period. Each point is a test asset, whose mean return is fitted by OLS on its "
        "betas. A model that priced every asset would put them all on the line.",
        samples(context, "premia"),
        f"Only {most} models are drawn: the study's own, then those with the highest R²."
        if len(context.models) > most
        else "",
    )
    drawing = canvas(len(shown), 3, 1.5 if len(shown) > 2 else 2.6, notes)
    for ax, (panel, model) in zip(drawing.axes, shown, strict=True):
        means = context.frame(panel, "fitted_means")
        plot_fitted_means(means[means["model"] == model], ax)
        _share_scale(ax, means)
        name = context.marked(model)
        title(ax, f"{name}, {context.short_name(panel)}" if len(context.panels) > 1 else name)
    return drawing


def _best(context: Context, panel: str, most: int) -> list[str]:
    premia = context.frame(panel, "premia")
    fits = premia[premia["estimator"] == "OLS"].groupby("model")["R2_cross"].first()
    ranked = list(fits.sort_values(ascending=False).index)
    best = distinct([[model for model in ranked if model in context.own_models], ranked])[:most]
    return [model for model in context.models if model in best]


def _share_scale(ax: Axes, means: pd.DataFrame) -> None:
    values = means[["actual", "fitted"]]
    low, high = values.min().min(), values.max().max()
    limits = (low - 0.05 * (high - low), high + 0.05 * (high - low))
    ax.set(xlim=limits, ylim=limits)
