"""A paper's verdict, as the report shows it. papers/verdict.py fills it in."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from factorworks.exhibits.graded import Grade, Grades


class Outcome(NamedTuple):
    word: str  # holds, partly, fails, unavailable or not printed
    tally: str
    failed: list[str]  # the cases, if it holds in part


class GradedClaim(NamedTuple):
    text: str
    printed: Outcome
    inferred: Outcome
    as_text: Outcome
    stand_in: bool
    evidence: list[str]  # exhibits' keys


@dataclass(frozen=True)
class Verdict:
    study: str
    name: str
    on_numbers: list[str]  # sentences, the main one first
    on_claims: str
    reservation: str
    headline: str  # an exhibit's key
    claims: list[GradedClaim]
    grades: Mapping[str, Grades]  # by exhibit's key

    @property
    def all_grades(self) -> list[Grade]:
        return [grade for grades in self.grades.values() for grade in grades.values()]

    @property
    def reasons(self) -> dict[str, list[str]]:
        """Why cells differ under the inferred conventions: each cell's exhibit, by reason."""
        found: dict[str, list[str]] = {}
        for key, grades in self.grades.items():
            for grade in grades.values():
                if grade.status == "differs":
                    found.setdefault(grade.note, []).append(key)
        return dict(sorted(found.items(), key=lambda item: -len(item[1])))
