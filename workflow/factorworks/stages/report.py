"""Gather a run into one HTML file."""

from pathlib import Path

import pandas as pd

from factorworks.exhibits.report import render
from factorworks.stages.store import Inputs, Spec


def run(inputs: Inputs, spec: Spec) -> None:
    manifest, grades = inputs.pop("manifest").json(), inputs.pop("replication", None)
    graded, claims = (
        pd.read_csv(grades.path.with_name(name), dtype={"published": str}).fillna({"note": ""})
        if grades is not None
        else None
        for name in ("replication.csv", "claims.csv")
    )
    exhibits = {name: exhibit.json() for name, exhibit in inputs.items()}
    page = render(spec["studies"], exhibits, spec["absent"], manifest, graded, claims)
    Path(spec["outputs"][0]).write_text(page, encoding="utf-8")
