"""Describe the models' factors."""

from _job import snakemake
from factorworks.analyses.describe import description_tables
from factorworks.runtime.store import save_all
from factorworks.runtime.study_inputs import study_data

samples = study_data(snakemake.input, snakemake.params).factor_samples()
save_all(description_tables(samples, snakemake.params.lags), snakemake.output)
