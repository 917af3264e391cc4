"""A figure of several panels, in one style, with its notes at the foot."""

import math
import textwrap
from collections.abc import Iterable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import matplotlib as mpl
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from factorworks.exhibits.plots import plain

WIDTH = 6.5  # inches: the text width of a page with one-inch margins
NOTE_LINE = 0.15


def style() -> AbstractContextManager[None]:
    return mpl.rc_context(
        {
            "font.family": ["STIXGeneral", "DejaVu Sans"],
            "font.size": 9,
            "axes.titlesize": 9,
            "axes.spines.top": False,
            "axes.spines.right": False,
            "axes.linewidth": 0.6,
            "xtick.labelsize": 8,
            "ytick.labelsize": 8,
            "legend.fontsize": 8,
            "legend.frameon": False,
            "pdf.fonttype": 42,
        }
    )


@dataclass
class Drawing:
    figure: Figure
    axes: list[Axes]
    notes: list[str]


def canvas(
    panels: int,
    columns: int,
    height: float,
    notes: list[str],
    legend_rows: int = 0,
    left: float = 0.6,
) -> Drawing:
    """Panels of a given height in inches. Margins are fixed, which is several times faster than
    solving for them."""
    columns = min(columns, panels)
    rows = math.ceil(panels / columns)
    foot = textwrap.wrap(" ".join(notes).replace("† ", "†\xa0"), 145, break_on_hyphens=False)
    below, above = 0.55 + NOTE_LINE * len(foot), 0.3 + 0.19 * legend_rows
    total = rows * height + (rows - 1) * 0.72 + below + above
    figure = Figure(figsize=(WIDTH, total))
    FigureCanvasAgg(figure)
    width = (WIDTH - 0.12 - columns * left) / columns
    grid = figure.add_gridspec(
        rows,
        columns,
        left=left / WIDTH,
        right=1 - 0.12 / WIDTH,
        bottom=below / total,
        top=1 - above / total,
        wspace=left / width,
        hspace=0.72 / height,
    )
    figure.text(0.01, 0.05 / total, plain("\n".join(foot)), size=7, va="bottom", color="0.2")
    return Drawing(figure, [figure.add_subplot(grid[i]) for i in range(panels)], notes)


def shared_legend(drawing: Drawing, columns: int = 5) -> None:
    """One legend above the panels, in place of each panel's own."""
    entries: dict[str, Any] = {}
    for ax in drawing.axes:
        if legend := ax.get_legend():
            entries |= dict(
                zip((t.get_text() for t in legend.get_texts()), legend.legend_handles, strict=True)
            )
            legend.remove()
    drawing.figure.legend(
        entries.values(), entries, loc="upper center", ncols=columns, borderaxespad=0.1
    )


def title(ax: Axes, text: str) -> None:
    """A panel's title, wrapped to its width. A set height spares matplotlib a search for one."""
    letters = int(ax.get_position().width * WIDTH * 19)
    ax.set_title(plain(textwrap.fill(text, letters, max_lines=2)), y=1)


def save(drawing: Drawing, paths: Iterable[Path]) -> None:
    """The same figure gives the same bytes."""
    for path in paths:
        undated = {".pdf": {"CreationDate": None}, ".svg": {"Date": None}}.get(path.suffix)
        drawing.figure.savefig(path, dpi=200, metadata=undated)
