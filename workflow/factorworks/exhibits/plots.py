"""Plots of the library's results. Each draws on `ax`, or on a new figure, and returns the axes."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from factorworks.frames.periods import periods_per_year

# Okabe and Ito's colours, with dashes and markers that also tell lines apart in grey.
COLOURS = ["#000000", "#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9"]
DASHES = ["-", "--", "-.", ":"]
MARKERS = "osD^v<>PX*"


def plain(text: object) -> str:
    """Text that matplotlib will not read as mathematics."""
    return str(text).replace("$", r"\$")


def look(i: int) -> dict[str, Any]:
    return {
        "color": COLOURS[i % len(COLOURS)],
        "linestyle": DASHES[i % len(DASHES)],
        "linewidth": 1.1,
    }


def _axes(ax: Axes | None) -> Axes:
    if ax is not None:
        return ax
    from matplotlib import pyplot

    return pyplot.subplots(layout="constrained")[1]


def lines(
    series: Mapping[str, pd.Series], ax: Axes | None, marked: bool = False, **style: Any
) -> Axes:
    """A line for each series, against its index, with a legend."""
    ax, handles = _axes(ax), []
    for i, values in enumerate(series.values()):
        index = values.index
        x = index.to_timestamp(how="end") if isinstance(index, pd.PeriodIndex) else index
        marks: dict[str, Any] = {
            "marker": MARKERS[i % len(MARKERS)],
            "markersize": 3,
            "markevery": max(1, len(x) // 5),
        }
        handles += ax.plot(x, values.to_numpy(), **look(i) | (marks if marked else {}) | style)
    ax.legend(handles, map(plain, series))
    return ax


def plot_alphas(errors: pd.DataFrame, radius: float | None = None, ax: Axes | None = None) -> Axes:
    """`pricing_errors` as points (alpha, se). The arrow ends at (RMSE_alpha, RMSE_se), so its
    length is AD; the half circle has the given radius, by default AD."""
    ax = _axes(ax)
    tip = np.sqrt((errors[["alpha", "se"]] ** 2).mean()).to_numpy()
    distance, angle = float(np.hypot(*tip)), np.linspace(0, np.pi, 181)
    radius = distance if radius is None else radius
    ax.plot(
        radius * np.cos(angle), radius * np.sin(angle), color="0.45", linewidth=0.8, linestyle="--"
    )
    ax.plot(errors["alpha"], errors["se"], "D", markersize=3, color=COLOURS[1], alpha=0.75, mew=0)
    ax.plot(
        [0, tip[0]], [0, tip[1]], "o", markersize=3.5, color=COLOURS[2], clip_on=False, zorder=4
    )
    arrow = {"arrowstyle": "-|>", "color": COLOURS[2], "shrinkA": 0, "linewidth": 1.2}
    ax.annotate("", tuple(tip), (0, 0), arrowprops=arrow)
    ax.text(0.99, 0.97, f"AD = {distance:#.3g}", transform=ax.transAxes, ha="right", va="top")
    ax.set(
        xlabel="Alpha", ylabel="Standard error", ylim=(0, 1.25 * max(radius, errors["se"].max()))
    )
    return ax


def plot_distances(table: pd.DataFrame, ax: Axes | None = None) -> Axes:
    """Each model's AD from `compare`, or from `bootstrap` with its interval; the best on top."""
    ax, table = _axes(ax), table.sort_values("AD", ascending=False)
    places = np.arange(len(table))
    if "low" in table:
        ax.hlines(places, table["low"], table["high"], color=COLOURS[1], linewidth=1.2)
    ax.plot(table["AD"], places, "o", color=COLOURS[1], markersize=4)
    ax.set_yticks(places, map(plain, table.index))
    ax.set(xlabel="AD", ylim=(-0.6, len(table) - 0.4))
    return ax


def plot_fitted_means(means: pd.DataFrame, ax: Axes | None = None) -> Axes:
    """`risk_premia(...).means` as points (fitted, actual), with the line of a perfect fit."""
    ax = _axes(ax)
    ax.plot(means["fitted"], means["actual"], "o", markersize=3, color=COLOURS[1], mew=0)
    middle = means["actual"].mean()
    ax.axline((middle, middle), slope=1, color="0.45", linewidth=0.8, linestyle="--")
    ax.set(xlabel="Fitted mean", ylabel="Actual mean")
    return ax


def plot_priors(
    prior_sd: ArrayLike, distances: Mapping[str, ArrayLike], ax: Axes | None = None
) -> Axes:
    """Each model's `average_distance` against the priors."""
    index = pd.Index(np.asarray(prior_sd))
    ax = lines(
        {model: pd.Series(np.asarray(ad), index) for model, ad in distances.items()},
        ax,
        marked=True,
    )
    ax.set(xlabel="Prior standard deviation of alpha", ylabel="AD")
    return ax


def plot_frontier(
    frontier: pd.DataFrame, models: pd.DataFrame | None = None, ax: Axes | None = None
) -> Axes:
    """The lowest AD at each size, from `all_subsets(...).frontier()`. `models`, indexed by name
    with columns size and AD, are marked beside it."""
    ax, handles = _axes(ax), []
    best = frontier.groupby("size")["AD"].min()
    handles += ax.plot(best.index, best.to_numpy(), marker=".", markersize=4, **look(0))
    for i, (_, row) in enumerate(() if models is None else models.iterrows()):
        colour = COLOURS[1 + i % (len(COLOURS) - 1)]
        handles += ax.plot(
            row["size"], row["AD"], MARKERS[i % len(MARKERS)], color=colour, markersize=4
        )
    ax.legend(handles, ["Best of its size", *map(plain, () if models is None else models.index)])
    ax.xaxis.get_major_locator().set_params(integer=True, nbins=6)  # type: ignore[call-arg]
    ax.set(xlabel="Number of factors", ylabel="AD")
    return ax


def plot_gamma(gammas: Mapping[str, pd.Series], ax: Axes | None = None) -> Axes:
    """`walk_forward(...).gamma` for each method, by name."""
    ax = lines(gammas, ax, drawstyle="steps-post")
    ax.set(ylabel="γ")
    return ax


def plot_cumulative(
    returns: Mapping[str, pd.Series], volatility: float = 10, ax: Axes | None = None
) -> Axes:
    """Summed `walk_forward(...).returns` for each method, scaled after the fact to a common
    volatility in percent per year."""
    scaled = {
        name: (
            volatility / np.sqrt(periods_per_year(series.index)) / series.std(ddof=0) * series
        ).cumsum()
        for name, series in returns.items()
    }
    ax = lines(scaled, ax)
    ax.set(ylabel="Summed return, %")
    return ax
