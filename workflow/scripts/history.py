"""Follow the models through time."""

from _job import snakemake
from factorworks.analyses.history import history_tables
from factorworks.runtime.store import save_all
from factorworks.runtime.study_inputs import study_data

data = study_data(snakemake.input, snakemake.params)
save_all(history_tables(data, **snakemake.params.history), snakemake.output)
