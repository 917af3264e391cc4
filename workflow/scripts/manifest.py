"""Record the files and the code behind a run."""

import json
from pathlib import Path

from _job import snakemake
from factorworks.provenance import read_raw_files
from factorworks.runtime.manifest import manifest

files, params = read_raw_files(snakemake.input.records), snakemake.params
record = manifest(files, params.sources, params.missing, params.code, params.versions)
Path(snakemake.output.manifest).write_text(json.dumps(record, indent=1), encoding="utf-8")
