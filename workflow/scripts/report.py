"""Gather a run into one HTML file."""

import json
from pathlib import Path

from _job import snakemake
from factorworks.exhibits.report import render

inputs, params = snakemake.input, snakemake.params
exhibits = {
    f"{path.parts[2]}.{path.stem}": json.loads(path.read_bytes())
    for path in map(Path, inputs.layouts)
}
manifest = json.loads(Path(inputs.manifest).read_bytes())
page = render(params.titles, exhibits, params.not_built, manifest, *map(Path, inputs.grades))
Path(snakemake.output.page).write_text(page, encoding="utf-8")
