"""Read a user's files."""

from pathlib import Path

from _job import snakemake
from factorworks.analyses.own_files import read_own_source
from factorworks.runtime.store import save_raw_files, save_returns
from factorworks.sources.parsers import raw_file

params = snakemake.params
paths = {part: Path(path) for part, path in params.paths.items()}
table = read_own_source(paths, params.options)
files = [raw_file(part, path, table.frame) for part, path in paths.items()]
save_returns(table, snakemake.output.table)
save_raw_files(files, params.hashes, snakemake.output.record)
