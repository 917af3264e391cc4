"""Write one table: tidy CSV, LaTeX, and its layout for the report."""

import json
from pathlib import Path

from factorworks.exhibits.context import Context
from factorworks.exhibits.latex import to_latex
from factorworks.exhibits.text import to_csv
from factorworks.stages.store import Inputs, Spec


def run(inputs: Inputs, spec: Spec) -> None:
    context = Context(inputs, spec)
    table = context.draw()
    layout, csv, tex = map(Path, spec["outputs"])
    csv.write_text(to_csv(table.tidy().assign(vintage=context.vintage)), encoding="utf-8")
    tex.write_text(to_latex(table, f"{spec['study']}-{spec['name']}"), encoding="utf-8")
    layout.write_text(json.dumps(table.as_dict()), encoding="utf-8")
