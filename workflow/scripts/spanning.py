"""Regress candidate factors on the models."""

from _job import snakemake
from factorworks.analyses.spanning import spanning_tables
from factorworks.runtime.store import save_all
from factorworks.runtime.study_inputs import study_data

sample = study_data(snakemake.input, snakemake.params).sample(more=snakemake.params.candidates)
save_all(spanning_tables(sample, snakemake.params.lags), snakemake.output)
