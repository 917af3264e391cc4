"""Regress a set of test assets on each model."""

from _job import snakemake
from factorworks.analyses.compare import regression_tables
from factorworks.runtime.store import save_all
from factorworks.runtime.study_inputs import study_data

data = study_data(snakemake.input, snakemake.params)
save_all(regression_tables(data, snakemake.params.lags), snakemake.output)
