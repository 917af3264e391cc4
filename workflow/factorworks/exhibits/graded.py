"""A table's blocks for the report, with the paper's printed numbers beside ours."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from string import ascii_lowercase
from typing import NamedTuple

from factorworks.exhibits.fitting import side_by_side
from factorworks.exhibits.glossary import AS_PUBLISHED, AS_TEXT, SIGNS, convention_name
from factorworks.exhibits.statistics import statistic
from factorworks.exhibits.table import Cell, Section, Table
from factorworks.exhibits.text import number

PRINTED_WIDTH = 58  # ems: what a sheet of A4 holds, with room for the printed numbers' signs
ONLY_INFERRED = "It matches only under the conventions inferred from the print."


class Grade(NamedTuple):
    """A row of results/replication.csv."""

    printed: str
    replicated: float
    tolerance: float
    status: str
    note: str
    as_text: float
    status_as_text: str


# One exhibit's grades, by panel, row and column.
Grades = Mapping[tuple[str, str, str], Grade]


class Mark(NamedTuple):
    """What stands under one of our numbers."""

    printed: str
    status: str
    reason: str
    remarks: list[str]


@dataclass
class Block:
    """A table under one convention."""

    convention: str
    meaning: str
    sections: list[Section]
    grades: Grades
    reasons: list[str] = field(init=False)

    def __post_init__(self) -> None:
        marks = filter(None, map(self.mark, self.cells))
        self.reasons = list(dict.fromkeys(mark.reason for mark in marks if mark.reason))

    @property
    def cells(self) -> list[Cell]:
        lines = (line for section in self.sections for line in section.lines)
        return [cell for _, _, places in lines for cells in places for cell in cells]

    @property
    def name(self) -> str:
        name = convention_name(self.convention)
        if self.grades and self.convention in AS_TEXT:
            return f"Ours as the text says: {name[0].lower()}{name[1:]}"
        return f"Ours under the {name.lower()}" if self.grades else name

    @property
    def statuses(self) -> list[str]:
        found = {mark.status for mark in map(self.mark, self.cells) if mark}
        return [status for status in SIGNS if status in found]

    @property
    def tolerances(self) -> list[str]:
        """For each statistic: "AD 0.015", or a range where it is a share of the printed number."""
        sizes: dict[str, set[float]] = {}
        for cell in self.cells:
            if grade := self.grades.get((cell.panel, cell.row, cell.column)):
                sizes.setdefault(statistic(cell.statistic).label, set()).add(grade.tolerance)
        ends = {label: [f"{min(own):.3g}", f"{max(own):.3g}"] for label, own in sizes.items()}
        return [f"{label} {' to '.join(dict.fromkeys(two))}" for label, two in ends.items()]

    def mark(self, cell: Cell) -> Mark | None:
        grade = self.grades.get((cell.panel, cell.row, cell.column))
        if grade is None:
            return None
        printed = grade.printed.replace("-", "−")
        if self.convention not in AS_PUBLISHED:
            return Mark(printed, grade.status_as_text, _reason_as_text(grade), [])
        digits, remarks = len(cell.text.partition(".")[2]), []
        reason = "" if grade.status in ("match", "stand-in") else grade.note
        if not math.isnan(cell.value) and not math.isclose(cell.value, grade.replicated):
            remarks.append(f"graded at {number(grade.replicated, digits)}")
            reason = grade.note
        # A table without conventions has no other block in which to show the second grade.
        if not self.convention and grade.status_as_text != grade.status:
            remarks.append(f"{SIGNS[grade.status_as_text]} as text {number(grade.as_text, digits)}")
            reason = reason or _reason_as_text(grade)
        return Mark(printed, grade.status, reason, remarks)

    def letter(self, reason: str) -> str:
        """As in a lettered list: a to z, then aa. A raised digit would read as a power."""
        turns, at = divmod(self.reasons.index(reason), 26)
        return (ascii_lowercase[turns - 1] if turns else "") + ascii_lowercase[at]

    def has_marks(self, places: list[list[Cell]]) -> bool:
        return any(self.mark(cell) for cells in places for cell in cells)


def blocks(table: Table, grades: Grades) -> list[Block]:
    """Those that are graded come first, since the print is what a reader looks for."""
    found = []
    for convention, sections in table.blocks().items():
        parts = [part for section in sections for part in side_by_side(section, PRINTED_WIDTH)]
        own = grades if convention in (*AS_PUBLISHED, *AS_TEXT) else {}
        found.append(Block(convention, table.conventions.get(convention, ""), parts, own))
    if grades:
        found.sort(key=lambda block: (block.convention not in AS_PUBLISHED, not block.grades))
    return found


class Counts(NamedTuple):
    """Printed numbers by status. `as_text` counts the matches without the inferred conventions."""

    statuses: Counter[str]
    as_text: int

    @property
    def total(self) -> int:
        return self.statuses.total()

    @property
    def compared(self) -> int:
        return self.statuses["match"] + self.statuses["differs"]


def counts(grades: Iterable[Grade]) -> Counts:
    rows = list(grades)
    as_text = sum(grade.status_as_text == "match" for grade in rows)
    return Counts(Counter(grade.status for grade in rows), as_text)


def _reason_as_text(grade: Grade) -> str:
    if grade.status_as_text in ("match", "stand-in"):
        return ""
    if grade.status == "match":
        return ONLY_INFERRED
    if grade.status == "differs":
        return f"It differs under the inferred conventions too. {grade.note}"
    return grade.note
