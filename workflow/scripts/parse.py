"""Parse a publisher's files."""

from pathlib import Path

from _job import snakemake
from factorworks.runtime.store import save_raw_files, save_returns
from factorworks.sources.parsers import parse_source

params = snakemake.params
paths = {part: Path(path) for part, path in params.paths.items()}
table, files = parse_source(snakemake.wildcards.source, params.parser, paths, params.options)
save_returns(table, snakemake.output.table)
save_raw_files(files, params.hashes, snakemake.output.record)
