"""Rank the models by each measure."""

from _job import snakemake
from factorworks.analyses.scorecard import scorecard_tables
from factorworks.runtime.store import save_all
from factorworks.runtime.study_inputs import study_data

sample = study_data(snakemake.input, snakemake.params).sample()
save_all(scorecard_tables(sample, snakemake.params.scorecard["prior_sharpe"]), snakemake.output)
