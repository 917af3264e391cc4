"""Conventions that were inferred from a paper's print, and what rests on each of them."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import pandas as pd

from factorworks.papers.paper import Convention, Paper, Values


class Evidence(NamedTuple):
    """The printed cells that leave and enter the tolerance when one convention is dropped."""

    switch: str
    lost: int
    gained: int
    printed: float  # of the convention's example
    with_it: float
    without_it: float


def within_tolerance(paper: Paper, values: Values) -> set[tuple[str, str, str, str]]:
    return {
        cell[:4]
        for cell in paper.printed
        if abs(values.get(cell[:4], math.nan) - float(cell.text)) <= paper.tolerance(cell)
    }


def evidence(
    paper: Paper, conventions: Sequence[Convention], values_without: Callable[[str | None], Values]
) -> pd.DataFrame:
    """A row per convention. `values_without` gives our cells with one switch off, or with none."""
    printed = {cell[:4]: float(cell.text) for cell in paper.printed}
    with_all = values_without(None)
    matches, rows = within_tolerance(paper, with_all), []
    for convention in conventions:
        dropped = values_without(convention.switch)
        still = within_tolerance(paper, dropped)
        example = [each.get(convention.example, math.nan) for each in (printed, with_all, dropped)]
        counts = len(matches - still), len(still - matches)
        rows.append(Evidence(convention.switch, *counts, *example))
    return pd.DataFrame(rows, columns=Evidence._fields)
