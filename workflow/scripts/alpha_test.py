"""Test that each model's alphas are all zero."""

from _job import snakemake
from factorworks.analyses.alpha_test import alpha_tests
from factorworks.runtime.store import save
from factorworks.runtime.study_inputs import study_data

sample = study_data(snakemake.input, snakemake.params).sample()
table = alpha_tests(sample, **snakemake.params.alpha_test).reset_index()
save(sample.described(table), snakemake.output.alpha_test)
