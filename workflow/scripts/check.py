"""Fail unless the replication holds."""

import json
from pathlib import Path

from _job import snakemake
from factorworks.papers.check import check
from factorworks.papers.grading import read_grades
from factorworks.runtime.store import read_tables
from factorworks.runtime.study_inputs import named_factors

inputs, params = snakemake.input, snakemake.params
tables = named_factors(inputs.factors, params.factors)
factors = {str(name): series for table in tables for name, series in table.frame.items()}
recorded = json.loads(Path(inputs.recorded).read_bytes())
print(
    check(read_grades(inputs.grades), read_tables(inputs.cells), factors, params.missing, recorded)
)
