"""Fail unless the replication holds."""

import json
from pathlib import Path

import pandas as pd

from factorworks.errors import InputError
from factorworks.replication.check import drift, factor_gaps, gaps, outside_gaps, results
from factorworks.stages.store import Inputs, Spec

MOST_LISTED = 25


def run(inputs: Inputs, spec: Spec) -> None:
    recorded = json.loads(Path(spec["recorded"]["_path"]).read_bytes())
    tables = {name: inputs[name].json() for name in spec["tables"]}
    graded = pd.read_csv(inputs["replication"].path, dtype={"published": str})
    factors = {
        name: inputs[factor["from"]]["table"][factor["column"]]
        for name, factor in spec["factors"].items()
        if factor["from"] in inputs
    }
    current, outside = results(tables), tables.get("fusing.outside", {"cells": []})
    found = {
        "Required sources that are missing": spec["missing"],
        "Factors that are not what they should be": list(factor_gaps(factors, recorded["factors"])),
        "Cells that should match": list(gaps(graded, set(recorded["expected"]))),
        "Results that drifted": list(drift(current, recorded["results"])),
        "Outside checks": list(outside_gaps(outside)),
    }
    if any(found.values()):
        raise InputError(
            "\n".join(
                [
                    "the replication check failed.",
                    *(_listed(*item) for item in found.items() if item[1]),
                ]
            )
        )
    known = sum(len(recorded["results"].get(row, ())) for row in current)
    counts = ", ".join(f"{n} {status}" for status, n in graded["status"].value_counts().items())
    print(
        f"The replication check passed: {counts}. {known} results on known files have not drifted; "
        f"{len(factors)} factors and {len(outside['cells']) // 3} outside values are as expected."
    )


def _listed(heading: str, lines: list[str]) -> str:
    more = [f"and {len(lines) - MOST_LISTED} more"] * (len(lines) > MOST_LISTED)
    return "\n  ".join([f"{heading} ({len(lines)}):", *lines[:MOST_LISTED], *more])
