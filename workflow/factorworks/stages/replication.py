"""Grade every printed number and every claim."""

import json
from pathlib import Path

from factorworks.exhibits.text import to_csv
from factorworks.replication.claims import graded_claims
from factorworks.replication.grading import grade, paper_cells
from factorworks.replication.printed import lookup, read_printed
from factorworks.stages.store import Inputs, Spec


def run(inputs: Inputs, spec: Spec) -> None:
    tables = {name: table.json() for name, table in inputs.items()}
    printed = read_printed(spec["published"]["_path"])
    recorded = json.loads(Path(spec["recorded"]["_path"]).read_bytes())
    graded = grade(printed, tables, spec["absent"], set(recorded["vintage_sensitive"]))
    published, default = (
        paper_cells(tables, ("", *names)) for names in (["published"], ["per-year", "real-time"])
    )
    claims = graded_claims(
        lookup(printed, "printed"),
        {key: cell.value for key, cell in published.items()},
        {key: cell.value for key, cell in default.items()},
        {key for key, cell in published.items() if cell.stand_in},
    )
    # The printed numbers are text with a sign, not formulas.
    graded.to_csv(spec["outputs"][0], index=False, lineterminator="\n")
    Path(spec["outputs"][1]).write_text(to_csv(claims), encoding="utf-8")
