"""What a study found about the user's models, in sentences read off its tables."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from factorworks.exhibits.contents import marked
from factorworks.exhibits.saved import Saved
from factorworks.exhibits.table import Cell, grouped

LEVEL = 0.05
MOST_NAMED = 6
# The first of these that a study has opens its report.
HEADLINES = ("interval-plot", "alpha-plot", "cumulative-plot", "premia-plot")


class Finding(NamedTuple):
    exhibit: str  # its key
    sentences: list[str]


def findings(exhibits: Iterable[Saved]) -> list[Finding]:
    """From the first table of each kind. Later ones are of subsamples."""
    found = []
    first = {each.contents.kind: each for each in reversed(list(exhibits))}
    for kind, read in READERS.items():
        if kind in first and (sentences := list(read(first[kind]))):
            found.append(Finding(first[kind].key, sentences))
    return found


def headline(exhibits: Sequence[Saved]) -> Saved | None:
    figures = (each for kind in HEADLINES for each in exhibits if each.contents.kind == kind)
    return next(figures, None)


def models(saved: Saved) -> Iterator[str]:
    for assets, cells in _by_assets(saved):
        ranked = sorted(_values(cells, "AD"), key=lambda cell: cell.value)
        best = ranked[0]
        standing = f"the lowest of {len(ranked)}" if len(ranked) > 1 else "as the only model"
        text = (
            f"{assets}, {best.sample}: {best.line} has an average distance (AD) of {best.text}% a "
            f"{saved.period}, {standing}."
        )
        own = [cell for cell in ranked[1:] if cell.row not in saved.contents.us_models]
        for cell in own[:MOST_NAMED]:
            rank = 1 + sum(other.value < cell.value for other in ranked)
            text += f" {cell.line} ranks {rank}, with {cell.text}%."
        tests = _values(cells, "p")
        kept = [cell.line for cell in tests if cell.value >= LEVEL]
        rejected = [cell.line for cell in tests if cell.value < LEVEL]
        if len(tests) < len(ranked):
            text += f" GRS is undefined for {len(ranked) - len(tests)} of {len(ranked)}."
        if tests and not rejected:
            text += " At 5%, GRS rejects no model."
        elif tests and (len(tests) < len(ranked) or len(rejected) <= len(kept)):
            text += f" At 5%, GRS rejects {_listed(rejected)}."
        elif tests:
            text += f" At 5%, GRS rejects every model{f' but {_listed(kept)}' if kept else ''}."
        yield text


def intervals(saved: Saved) -> Iterator[str]:
    for assets, cells in _by_assets(saved):
        members = _values(cells, "in_set")
        inside = [cell.line for cell in members if cell.value]
        own = [cell for cell in members if cell.row not in saved.contents.us_models]
        if len(members) < 2:
            continue
        if len(inside) == len(members):
            yield f"{assets}: the 90% confidence set for the best model rules out none."
            continue
        text = f"{assets}: the 90% confidence set for the best model holds {_listed(inside)}."
        outside = [cell.line for cell in own if not cell.value]
        yield f"{text} It rules out {_listed(outside)}." if outside else text


def squared_sharpe(saved: Saved) -> Iterator[str]:
    """A cell's row is "<model> less <other>", and its line the other model."""
    contents = saved.contents
    own = [model for model in contents.models if model not in contents.us_models]
    for model in own[:MOST_NAMED]:
        rows = {f"{model} less {other}" for other in contents.models}
        cells = [cell for cell in saved.cells if cell.row in rows]
        tests = {cell.line: cell.value for cell in _values(cells, "p")}
        gaps = [c for c in _values(cells, "Sh2_difference") if tests.get(c.line, 1) < LEVEL]
        sides = {
            "below": [cell.line for cell in gaps if cell.value < 0],
            "above": [cell.line for cell in gaps if cell.value > 0],
        }
        found = [f"{side} that of {_listed(names)}" for side, names in sides.items() if names]
        if tests:
            outcome = ", and ".join(found) or f"not told apart from any of the {len(tests)} tested"
            name = marked(model, contents.models[model])
            yield f"At 5%, the squared Sharpe ratio of {name} is {outcome}."


def spanning(saved: Saved) -> Iterator[str]:
    candidates = grouped(saved.cells, lambda cell: cell.panel)
    for factor, cells in candidates.items():
        tests = _values(cells, "p") if _values(cells, "alpha") else []
        spanned = [cell.line for cell in tests if cell.value >= LEVEL]
        if tests and len(spanned) == len(tests):
            yield f"At 5%, {factor} has no significant alpha against any model's other factors."
        elif tests:
            but = f" but {_listed(spanned)}" if spanned else ""
            yield f"At 5%, {factor} has a significant alpha against every model tested{but}."


def sharpe(saved: Saved) -> Iterator[str]:
    for assets, cells in _by_assets(saved):
        ratios = sorted(_values(cells, "SR_per_year"), key=lambda cell: -cell.value)
        methods = [cell for cell in ratios if cell.family != "Baselines"]
        baselines = [cell for cell in ratios if cell.family == "Baselines"]
        if methods and baselines:
            method, baseline = methods[0], baselines[0]
            yield (
                f"{assets}: in real time the best method, {method.line} with {method.family}, has "
                f"a Sharpe ratio of {method.text} a year, and the best baseline, {baseline.line}, "
                f"{baseline.text}. Both are picked after the fact."
            )


READERS: dict[str, Callable[[Saved], Iterator[str]]] = {
    "models": models,
    "intervals": intervals,
    "squared-sharpe": squared_sharpe,
    "spanning": spanning,
    "sharpe": sharpe,
}


def _by_assets(saved: Saved) -> Iterator[tuple[str, list[Cell]]]:
    """These tables have a section for each set of assets."""
    panels = [saved.contents.panels[key] for key in saved.contents.panels_at_hand]
    sections = grouped(saved.cells, lambda cell: cell.section)
    for panel, cells in zip(panels, sections.values(), strict=True):
        yield marked(panel.title, panel), cells


def _values(cells: Iterable[Cell], statistic: str) -> list[Cell]:
    return [cell for cell in cells if cell.statistic == statistic and not math.isnan(cell.value)]


def _listed(names: Sequence[str]) -> str:
    *first, last = names
    return f"{', '.join(first)} and {last}" if first else last
