"""Grading a paper's claims, on its printed numbers and on ours."""

import math
from collections.abc import Collection, Mapping
from contextlib import suppress
from typing import Any

import pandas as pd

from factorworks.exhibits.glossary import AS_PUBLISHED, AS_TEXT
from factorworks.exhibits.table import RECORD
from factorworks.papers.grading import Replication, departure_for, grade
from factorworks.papers.paper import Claim, Values, load_paper, printed_values

COLUMNS = ["paper", "claim", "printed", "published", "real_time_per_year", "stand_in"]


def grade_papers(
    studies: Mapping[str, Mapping[str, Any]],
    tables: Mapping[str, pd.DataFrame],
    not_built: Mapping[str, str],
    vintage_sensitive: Collection[str],
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The cells and the claims of every paper, given the settings and the tables of its study."""
    cells, claims = [], []
    for name, settings in studies.items():
        own = [
            table.assign(exhibit=key.partition("/")[2])
            for key, table in tables.items()
            if key.startswith(f"{name}/")
        ]
        replication = Replication(
            name=name,
            paper=load_paper(settings["paper"]),
            cells=pd.concat(own, ignore_index=True)
            if own
            else pd.DataFrame(columns=["exhibit", *RECORD]),
            not_built={
                key.partition(".")[2]: why
                for key, why in not_built.items()
                if key.startswith(f"{name}.")
            },
            settings=settings,
        )
        cells.append(grade(replication, vintage_sensitive))
        claims.append(graded_claims(replication))
    return pd.concat(cells, ignore_index=True), pd.concat(claims, ignore_index=True)


def graded_claims(replication: Replication) -> pd.DataFrame:
    """On the printed numbers, on ours under the inferred conventions, and on ours as the text says.

    `stand_in` says whether a verdict of ours rests on substitute or shorter data.
    """
    printed = printed_values(replication.paper.printed)
    published, default = _values(replication, AS_PUBLISHED), _values(replication, AS_TEXT)
    cells = replication.under(AS_PUBLISHED)
    exact = {key: value for key, value in published.items() if not cells[key].stand_in}
    rows = [
        (
            replication.name,
            claim.text,
            verdict(claim, printed, "not printed"),
            verdict(claim, published),
            verdict(claim, default),
            len(outcomes(claim, exact)) < len(outcomes(claim, published)),
        )
        for claim in replication.paper.claims
    ]
    return pd.DataFrame(rows, columns=COLUMNS)


def outcomes(claim: Claim, values: Values) -> dict[str, bool]:
    """Whether the claim holds, in each of its cases that has its numbers."""
    found = {}
    for name, case in claim.cases.items():
        with suppress(KeyError):
            found[name] = case(values)
    return found


def verdict(claim: Claim, values: Values, lacking: str = "unavailable") -> str:
    """holds, fails, or partly with the cases that fail."""
    results = outcomes(claim, values)
    if not results:
        return lacking
    failed = [name for name, holds in results.items() if not holds]
    count = f"{len(results) - len(failed)} of {len(results)}"
    if len(results) < len(claim.cases):
        count += f", with {len(claim.cases) - len(results)} {lacking}"
    if 0 < len(failed) < len(results):
        return f"partly ({count}; not {', '.join(failed)})"
    return f"{'fails' if failed else 'holds'} ({count})"


def _values(replication: Replication, conventions: Collection[str]) -> dict[Any, float]:
    departures = replication.departures()
    return {
        key: cell.value
        for key, cell in replication.under(conventions).items()
        if not math.isnan(cell.value) and not departure_for(key, departures)
    }
