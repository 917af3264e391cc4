"""The replication check: what failed, what passed, and what the data at hand left untested."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from factorworks.errors import InputError
from factorworks.papers import expectations
from factorworks.papers.expectations import DECILE_SETS, Results

SAMPLE_STUDY = "sample"  # its data never changes, so its results are compared in every check
MOST_LISTED = 25


def check(
    graded: pd.DataFrame,
    tables: Mapping[str, pd.DataFrame],
    factors: Mapping[str, pd.Series],
    missing: list[str],
    recorded: Mapping[str, Any],
) -> str:
    """The verdict in words, raised as an InputError if it is a failure.

    `tables` has the records of each table by `<study>/<exhibit>`. A `missing` source fails the
    check only through a cell that is expected to match.
    """
    sample, printed = sample_results(tables), paper_results(tables, graded)
    known = {row: recorded["results"][row] for row in printed if row in recorded["results"]}
    outside = tables.get("fusing/outside", pd.DataFrame({"missing": []}, dtype=bool))
    expected = set(recorded["expected"])
    deciles = expectations.decile_distances(graded)
    failures = {
        "Cells that should match": expectations.gaps(graded, expected),
        "Results of the sample study that drifted": expectations.drift(sample, recorded["sample"]),
        "Results that drifted on the same files": expectations.drift(printed, known),
        "Factors that are not what they should be": expectations.factor_gaps(
            factors, recorded["factors"]
        ),
        "Deciles that are far from the print": expectations.decile_gaps(deciles),
        "Outside checks": expectations.outside_gaps(outside),
    }
    failed = [text for heading, found in failures.items() if (text := _listed(heading, [*found]))]

    stand_ins = int((graded["status"] == "stand-in").sum())
    unknown = _count({row: values for row, values in printed.items() if row not in known})
    left_out = {
        "what rests on these missing sources": ", ".join(missing),
        "results on files of a vintage that is not recorded, for drift": unknown,
        "cells on stand-in data, against the print": stand_ins,
        "factors": ", ".join(name for name in recorded["factors"] if name not in factors),
        "Hou, Xue and Zhang's deciles": ", ".join(n for n in DECILE_SETS if n not in deciles),
    }
    not_checked = _listed("Not checked", [f"{k}: {v}" for k, v in left_out.items() if v])
    if failed:
        raise InputError("\n".join(["the replication check failed.", *failed, not_checked]).strip())
    matching = map(expectations.cell_name, graded.query("status == 'match'").to_dict("records"))
    done = {
        "cells that still match under the inferred conventions": len(
            expected.intersection(matching)
        ),
        "results of the sample study that have not drifted": _count(recorded["sample"]),
        "results on recorded files that have not drifted": _count(known),
        "factors with their volatility and extreme months": len(
            recorded["factors"].keys() & factors
        ),
        "sets of deciles with AD near the print": ", ".join(deciles),
        "values that agree with other authors'": len(
            outside[~outside["missing"]].filter(["panel", "row"]).drop_duplicates()
        ),
    }
    checked = _listed("Checked", [f"{k}: {v}" for k, v in done.items() if v])
    return "\n".join(["The replication check passed.", checked, not_checked]).strip()


def sample_results(tables: Mapping[str, pd.DataFrame]) -> Results:
    """The numbers in the sample study's tables."""
    own = {name: table for name, table in tables.items() if name.startswith(f"{SAMPLE_STUDY}/")}
    return expectations.results(own, by_files=False)


def paper_results(tables: Mapping[str, pd.DataFrame], graded: pd.DataFrame) -> Results:
    """The numbers in the tables that the papers print, with the hash of the files behind each."""
    printed = set(graded["paper"] + "/" + graded["exhibit"])
    return expectations.results({name: tables[name] for name in sorted(printed & tables.keys())})


def _count(results: Results) -> int:
    return sum(map(len, results.values()))


def _listed(heading: str, lines: list[str]) -> str:
    if not lines:
        return ""
    shown = [f"{heading}:", *lines[:MOST_LISTED]]
    if len(lines) > MOST_LISTED:
        shown.append(f"and {len(lines) - MOST_LISTED} more")
    return "\n  ".join(shown)
