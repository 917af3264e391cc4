"""Weigh every subset of the models' factors."""

from _job import snakemake
from factorworks.analyses.probabilities import study_probabilities
from factorworks.runtime.store import save_all
from factorworks.runtime.study_inputs import study_data

data = study_data(snakemake.input, snakemake.params)
save_all(study_probabilities(data, **snakemake.params.model_probabilities), snakemake.output)
