"""Regress candidate factors on the models."""

from _job import snakemake
from factorworks.analyses.spanning import spanning_regressions
from factorworks.runtime.store import save
from factorworks.runtime.study_inputs import study_data

sample = study_data(snakemake.input, snakemake.params).sample(more=snakemake.params.candidates)
table = spanning_regressions(sample, snakemake.params.lags).reset_index()
save(sample.described(table), snakemake.output.spanning)
