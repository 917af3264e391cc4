"""Measure each model's Hansen-Jagannathan distance."""

from _job import snakemake
from factorworks.analyses.hj_distance import hj_distances
from factorworks.runtime.store import save
from factorworks.runtime.study_inputs import study_data

sample = study_data(snakemake.input, snakemake.params).sample(non_traded=True)
table = hj_distances(sample, snakemake.params.lags).reset_index()
save(sample.described(table), snakemake.output.hj_distance)
