"""What the report says of a paper first, from its graded cells and claims."""

import csv
import math
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path

from factorworks.exhibits.graded import Counts, Grade, counts
from factorworks.exhibits.verdict import GradedClaim, Outcome, Verdict
from factorworks.papers.paper import Claim, load_paper

OUTCOMES = {"holds": ("holds", "hold"), "partly": ("holds in part", "hold in part")}
OUTCOMES |= {"fails": ("fails", "fail"), "unavailable": ("cannot be tested", "cannot be tested")}
OTHERS = {
    "stand-in": "rest on stand-in data or a shorter sample, and so cannot match",
    "unavailable": "lack their data",
    "not comparable": "are not graded, because this run's settings are not the paper's",
}


def verdicts(
    papers: Mapping[str, str], titles: Mapping[str, str], cells_file: Path, claims_file: Path
) -> list[Verdict]:
    """`papers` has each study's paper, and `titles` each set of assets in words."""
    cells, claims, found = _rows(cells_file), _rows(claims_file), []
    for study, module in papers.items():
        paper = load_paper(module)
        grades: dict[str, dict[tuple[str, str, str], Grade]] = {}
        for row in (row for row in cells if row["paper"] == study):
            place = row["panel"], row["row"], row["column"]
            grades.setdefault(f"{study}.{row['exhibit']}", {})[place] = _grade(row)
        rows = [row for row in claims if row["paper"] == study]
        graded = [
            GradedClaim(
                text=claim.text,
                printed=outcome(row["printed"], titles),
                inferred=outcome(row["published"], titles),
                as_text=outcome(row["real_time_per_year"], titles),
                stand_in=row["stand_in"] == "True",
                evidence=[f"{study}.{name}" for name in evidence(claim)],
            )
            for claim, row in zip(paper.claims, rows, strict=True)
        ]
        count = counts(grade for own in grades.values() for grade in own.values())
        found.append(
            Verdict(
                study=study,
                name=paper.name,
                on_numbers=list(on_numbers(count, len(paper.conventions))),
                on_claims=on_claims(graded),
                reservation=paper.reservation if count.compared else "",
                headline=f"{study}.{paper.headline}",
                claims=graded,
                grades=grades,
            )
        )
    return found


def on_numbers(count: Counts, conventions: int) -> Iterator[str]:
    if not count.compared:
        yield f"None of its {count.total:,} legible numbers can be compared with ours in this run."
    else:
        main = (
            f"Of the {count.compared:,} printed numbers that we can compare, {count.as_text:,} "
            "match when computed as the paper's text says"
        )
        if conventions:
            yield (
                f"{main}, and {count.statuses['match']:,} under {conventions} conventions that we "
                "inferred from the print."
            )
            yield "The second count is a fit to those same numbers, and confirms nothing."
        else:
            yield f"{main}."
    others = [f"{count.statuses[s]:,} {words}" for s, words in OTHERS.items() if count.statuses[s]]
    if count.statuses["unavailable"] == count.total:
        yield "Its data is missing: the caveats below say which files to get."
    elif others:
        yield f"Of all {count.total:,} legible numbers, {'; '.join(others)}."


def on_claims(claims: list[GradedClaim]) -> str:
    if all(claim.as_text.word == "unavailable" for claim in claims):
        return ""
    as_text = _tally([claim.as_text for claim in claims])
    inferred = _tally([claim.inferred for claim in claims])
    text = f"Of its {len(claims)} main claims, computed as its text says, {as_text}."
    text += f" Under the inferred conventions, {inferred}."
    if partial := sum("unavailable" in claim.as_text.tally for claim in claims):
        text += f" For {partial} of them, only some of the cases could be tested."
    if resting := sum(claim.stand_in for claim in claims):
        text += f" Stand-ins or a shorter sample enter {resting} of these tests."
    return text


def outcome(text: str, titles: Mapping[str, str]) -> Outcome:
    """A verdict of claims.csv, such as "partly (2 of 6; not lp-74 K=3, ff-25 K=5)", in words."""
    word, _, rest = text.removesuffix(")").partition(" (")
    tally, _, failed = rest.partition("; not ")
    cases = [re.split(r" K=(?=\d+$)", case) for case in failed.split(", ") if case]
    names = [
        titles.get(name, name) + (f" with {count[0]} factors" if count else "")
        for name, *count in cases
    ]
    return Outcome(word, tally, names)


def evidence(claim: Claim) -> list[str]:
    """The exhibits whose cells a claim reads."""
    read = _Asked()
    for case in claim.cases.values():
        case(read)
    return list(dict.fromkeys(exhibit for exhibit, *_ in read))


class _Asked(dict[tuple[str, str, str, str], float]):
    """Values that keep every cell that is asked for."""

    def __missing__(self, cell: tuple[str, str, str, str]) -> float:
        return self.setdefault(cell, 0.0)


def _tally(outcomes: list[Outcome]) -> str:
    found = Counter(each.word for each in outcomes)
    *first, last = (
        f"{found[word]} {one if found[word] == 1 else several}"
        for word, (one, several) in OUTCOMES.items()
        if found[word]
    )
    return f"{', '.join(first)} and {last}" if first else last


def _grade(row: Mapping[str, str]) -> Grade:
    replicated, tolerance, as_text = (
        float(row[key] or math.nan) for key in ("replicated", "tolerance", "as_text")
    )
    return Grade(
        printed=row["published"],
        replicated=replicated,
        tolerance=tolerance,
        status=row["status"],
        note=row["note"],
        as_text=as_text,
        status_as_text=row["status_as_text"],
    )


def _rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))
