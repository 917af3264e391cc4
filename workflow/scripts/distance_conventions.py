"""Count the distance paper's cells that rest on each convention."""

from _job import snakemake
from factorworks.papers.distance.evidence import convention_tables
from factorworks.runtime.store import read, read_returns, save
from factorworks.runtime.study_inputs import study_data

inputs, params = snakemake.input, snakemake.params
sets = dict(zip(params.sets, map(read_returns, inputs.assets), strict=True))
priors = [read(path) for path in inputs.priors]
tables = convention_tables(study_data(inputs, params), sets, params.low_minus_high, priors)
save(tables.conventions.assign(paper="distance"), snakemake.output.conventions)
save(tables.regraded, snakemake.output.regraded)
