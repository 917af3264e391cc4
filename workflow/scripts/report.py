"""Gather a run into one HTML file."""

import json
from pathlib import Path

from _job import snakemake
from factorworks.exhibits.report import Report
from factorworks.exhibits.saved import Entry, download, read_saved
from factorworks.papers.verdict import verdicts

inputs, params = snakemake.input, snakemake.params
grades = [Path(path) for path in inputs.grades]
report = Report(
    titles=params.titles,
    entries=[Entry(**entry) for entry in params.entries],
    saved=[read_saved(Path(path)) for path in inputs.layouts],
    manifest=json.loads(Path(inputs.manifest).read_bytes()),
    lacking=params.lacking,
    verdicts=verdicts(params.papers, params.assets, *grades) if grades else [],
    downloads=[download(path) for path in grades],
)
Path(snakemake.output.page).write_text(report.render(), encoding="utf-8")
