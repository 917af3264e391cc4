"""Grade every printed number and every claim."""

import json
from pathlib import Path

from _job import snakemake
from factorworks.exhibits.text import to_csv
from factorworks.papers.claims import grade_papers
from factorworks.runtime.store import read_tables

recorded = json.loads(Path(snakemake.input.recorded).read_bytes())
tables, params = read_tables(snakemake.input.cells), snakemake.params
cells, claims = grade_papers(
    params.studies, tables, params.not_built, recorded["vintage_sensitive"]
)
# The printed numbers are text with a sign, not formulas.
cells.to_csv(snakemake.output.cells, index=False, lineterminator="\n")
Path(snakemake.output.claims).write_text(to_csv(claims), encoding="utf-8")
