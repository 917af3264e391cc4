"""What a replicated paper is. A study's `paper: NAME` finds `PAPER` in factorworks.papers.NAME."""

import csv
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import Any, NamedTuple

from factorworks.home import HOME


class Printed(NamedTuple):
    """One number of the paper. It stays text, since its digits tell how it was rounded."""

    exhibit: str
    panel: str
    row: str
    column: str
    text: str


class Allowance(NamedTuple):
    """How far revisions to the data may move a statistic."""

    kind: str
    size: float
    relative: bool = False  # whether it is a share of the printed value


# Numbers by exhibit, panel, row and column. Asking for one that is not there raises KeyError.
Values = Mapping[tuple[str, str, str, str], float]


class Claim(NamedTuple):
    text: str
    cases: Mapping[str, Callable[[Values], bool]]  # such as one for each set of assets


@dataclass(frozen=True)
class Convention:
    """A way in which the printed tables seem to depart from the text."""

    switch: str
    name: str
    meaning: str
    tried: str  # how many candidates were tried before it was found
    example: tuple[str, str, str, str]  # one cell that shows it
    uses_future: bool = False


def _no_reason(cell: Printed, ours: float, has_caveat: bool) -> str:
    return ""


@dataclass(frozen=True)
class Paper:
    printed: Sequence[Printed]
    allowances: Mapping[str, Allowance]  # by column
    # The settings of its study under which the print can be compared with our numbers.
    design: Mapping[str, Any]
    claims: Sequence[Claim] = ()
    name: str = ""  # short, in words
    reservation: str = ""  # the main one about its replication, in sentences
    headline: str = ""  # the exhibit that sums it up
    ranked_by: str = "AD"  # the column by which it orders models or methods
    conventions: Sequence[Convention] = ()
    conventions_scope: str = ""  # which cells the evidence on them counts
    # An exhibit whose cells are graded in place of the tables' own, by panel, row and column.
    regraded_in: str = ""
    # A known reason for a gap, given our value and whether its data has a caveat.
    explain: Callable[[Printed, float, bool], str] = _no_reason

    def tolerance(self, cell: Printed) -> float:
        """Half a unit of the last printed digit, plus the allowance."""
        allowance = self.allowances[cell.column]
        size = allowance.size * abs(float(cell.text)) if allowance.relative else allowance.size
        return round(rounding(cell.text) + size, 6)


def rounding(text: str) -> float:
    """Half a unit of the last printed digit. A bare 0 or 1 stands in a column of two decimals."""
    return 0.5 * 10.0 ** -(len(text.partition(".")[2]) or 2)


@cache
def read_printed(paper: str) -> list[Printed]:
    """A paper's rows of resources/published.csv."""
    with (HOME / "resources/published.csv").open(encoding="utf-8", newline="") as file:
        return [Printed(*cell) for name, *cell in csv.reader(file) if name == paper]


def printed_values(cells: Sequence[Printed]) -> Values:
    return {cell[:4]: float(cell.text) for cell in cells}


def load_paper(name: str) -> Paper:
    return import_module(f"factorworks.papers.{name}").PAPER
