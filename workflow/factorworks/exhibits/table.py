"""A table as a list of cells, each with a tidy key and a place on the page."""

import math
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, fields
from os.path import commonprefix
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    import pandas as pd

Item = TypeVar("Item")
Key = TypeVar("Key")
TIDY = ["panel", "row", "column", "value", "convention", "sample", "stand_in", "note"]
RECORD = [*TIDY, "factors", "risk_free", "missing", "caveat", "files_hash"]
LONGEST_NUMBER = 16


@dataclass
class Cell:
    # The record. The first three name the cell, as in resources/published.csv.
    panel: str
    row: str
    column: str
    value: float
    convention: str = ""
    sample: str = ""
    stand_in: str = ""
    note: str = ""
    factors: str = ""  # and the files that they came from
    risk_free: str = ""
    # For grading and the check.
    missing: bool = False  # for lack of a source
    caveat: str = ""
    files_hash: str = ""
    # Its place: a line of a section, under a head that may belong to a group of heads.
    text: str = ""
    statistic: str = ""
    section: str = ""
    family: str = ""
    line: str = ""  # "" keeps the cell off the page
    group: str = ""
    head: str = ""


@dataclass
class Section:
    title: str
    sample: str
    heads: list[tuple[str, str]]  # group and head
    lines: list[tuple[str, str, list[list[Cell]]]]  # family, label, and the cells under each head

    @property
    def groups(self) -> list[tuple[str, int]]:
        """Each group of heads with its width; empty if the heads have no groups."""
        groups = Counter(group for group, _ in self.heads)
        return list(groups.items()) if any(groups) else []

    @property
    def prose(self) -> list[int]:
        """The columns that hold words, which are set flush left."""
        columns = enumerate(map(self.column, range(len(self.heads))))
        return [at for at, cells in columns if any(len(c.text) > LONGEST_NUMBER for c in cells)]

    def column(self, at: int) -> list[Cell]:
        return [cell for _, _, places in self.lines for cell in places[at]]


@dataclass
class Table:
    title: str
    cells: list[Cell]
    notes: list[str]
    conventions: dict[str, str] = field(default_factory=dict)  # what each one means
    inputs: list[str] = field(default_factory=list)  # each model's files, and the risk-free rate
    in_csv: str = ""  # what the CSV file has beyond the page

    def tidy(self, vintage: str) -> "pd.DataFrame":
        """What the CSV file holds."""
        return self.records().assign(vintage=vintage)[[*TIDY, "vintage", "factors", "risk_free"]]

    def records(self) -> "pd.DataFrame":
        """A row per cell, without its place on the page."""
        import pandas as pd  # not at the top, because the report does without it

        rows = [[getattr(cell, key) for key in RECORD] for cell in self.cells]
        return pd.DataFrame(rows, columns=RECORD)

    def blocks(self) -> dict[str, list[Section]]:
        """The page for each convention."""
        shown = grouped([cell for cell in self.cells if cell.line], lambda cell: cell.convention)
        return {
            convention: [
                _section(*item) for item in grouped(cells, lambda cell: cell.section).items()
            ]
            for convention, cells in shown.items()
        }

    def as_dict(self) -> dict[str, Any]:
        return vars(self) | {"cells": [vars(cell) for cell in self.cells if cell.line]}

    @classmethod
    def from_dict(cls, saved: dict[str, Any]) -> "Table":
        cells = [Cell(**cell) for cell in saved["cells"]]
        plain = {each.name: saved[each.name] for each in fields(cls) if each.name != "cells"}
        return cls(cells=cells, **plain)


def grouped(items: Iterable[Item], key: Callable[[Item], Key]) -> dict[Key, list[Item]]:
    groups: dict[Key, list[Item]] = {}
    for item in items:
        groups.setdefault(key(item), []).append(item)
    return groups


def _section(title: str, cells: list[Cell]) -> Section:
    groups = grouped(cells, lambda cell: cell.group)
    heads = [
        (group, head) for group, own in groups.items() for head in grouped(own, lambda c: c.head)
    ]
    lines = []
    for (family, label), own in grouped(cells, lambda cell: (cell.family, cell.line)).items():
        places = grouped(own, lambda cell: (cell.group, cell.head))
        lines.append((family, label, [places.get(head, []) for head in heads]))
    return Section(title, _samples(cells), heads, lines)


def _samples(cells: list[Cell]) -> str:
    """The usual sample, then the lines or groups that have another."""
    dated = [cell for cell in cells if cell.sample and not math.isnan(cell.value)]
    samples = sorted(
        grouped(dated, lambda cell: cell.sample).items(), key=lambda item: -len(item[1])
    )
    if len(samples) < 2:
        return "".join(sample for sample, _ in samples)
    for key in (lambda cell: cell.group, lambda cell: cell.line, lambda cell: cell.head):
        owners = {sample: list(grouped(own, key)) for sample, own in samples}
        if sum(map(len, owners.values())) == len(grouped(dated, key)):
            break
    return "; ".join(
        sample if i == 0 and len(names) > 2 else f"{_listed(names)}: {sample}"
        for i, (sample, names) in enumerate(owners.items())
    )


def _listed(names: list[str]) -> str:
    """The names, with a start that they share, up to a comma, said once."""
    start = "".join(commonprefix(names).rpartition(", ")[:2])  # noqa: RUF071
    return start + ", ".join(name.removeprefix(start) for name in names)
