"""A figure of several panels, in one style."""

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
from PIL import Image

from factorworks.exhibits.contents import MARK
from factorworks.exhibits.plots import plain

WIDTH = 6.5  # inches: the text width of a page with one-inch margins
DPI = 200
# So that the same figure gives the same bytes.
UNDATED = {".pdf": {"CreationDate": None}, ".svg": {"Date": None}}
GAP = 0.8  # inches between rows of panels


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
    between: float | None = None,
) -> Drawing:
    """Panels of a given height in inches. Margins are fixed, which is several times faster than
    solving for them. Columns are `between` inches apart, by default as much as `left`."""
    columns = min(columns, panels)
    rows = math.ceil(panels / columns)
    below, above = 0.48, 0.42 + 0.19 * legend_rows
    total = rows * height + (rows - 1) * GAP + below + above
    figure = Figure(figsize=(WIDTH, total), dpi=DPI)
    FigureCanvasAgg(figure)
    between = left if between is None else between
    width = (WIDTH - 0.12 - left - (columns - 1) * between) / columns
    grid = figure.add_gridspec(
        rows,
        columns,
        left=left / WIDTH,
        right=1 - 0.12 / WIDTH,
        bottom=below / total,
        top=1 - above / total,
        wspace=between / width,
        hspace=GAP / height,
    )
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
    letters = int(ax.get_position().width * WIDTH * 18)
    cut = f"…{MARK}" if MARK in text else "…"
    ax.set_title(plain(textwrap.fill(text, letters, max_lines=2, placeholder=cut)), y=1)


def row_heading(drawing: Drawing, first: Axes, text: str) -> None:
    """A heading above the titles of the row of panels that starts with `first`."""
    height = first.get_position(original=True).y1 + 0.25 / drawing.figure.get_figheight()
    drawing.figure.text(0.01, height, plain(text), style="italic")


def save(drawing: Drawing, paths: Iterable[Path]) -> None:
    """With its notes at the foot, for a figure that gets no caption."""
    foot = textwrap.fill(" ".join(drawing.notes), 135, break_on_hyphens=False)
    drawing.figure.text(0.01, 0, plain(foot), size=7, va="top", color="0.2")
    for path in paths:
        drawing.figure.savefig(path, metadata=UNDATED.get(path.suffix), bbox_inches="tight")


def save_exhibit(drawing: Drawing, pdf: str, png: str) -> None:
    """Without its notes, which go into a caption. A palette makes the PNG a third the size."""
    drawing.figure.savefig(pdf, metadata=UNDATED[".pdf"])
    pixels = FigureCanvasAgg(drawing.figure)
    pixels.draw()
    image = Image.frombuffer("RGBA", pixels.get_width_height(), pixels.buffer_rgba())
    few = image.convert("RGB").quantize(64, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)
    few.putpalette([255 if level > 250 else level for level in few.getpalette() or []])  # white
    few.save(png, dpi=(DPI, DPI))
