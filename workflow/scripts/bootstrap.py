"""Bootstrap the models' distances."""

from _job import snakemake
from factorworks.analyses.bootstrap import bootstrap_tables
from factorworks.runtime.store import read, save_all
from factorworks.runtime.study_inputs import study_data

data = study_data(snakemake.input, snakemake.params)
stretches = [read(path) for path in snakemake.input.draws]
save_all(bootstrap_tables(data.sample(), stretches, **snakemake.params.bootstrap), snakemake.output)
