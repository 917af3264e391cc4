"""AD on a grid of priors, distance equivalence, and the value of each factor."""

from _job import snakemake
from factorworks.analyses.priors import prior_tables
from factorworks.papers.distance.scales import SIGMA_SCALES
from factorworks.runtime.store import save_all
from factorworks.runtime.study_inputs import study_data

data = study_data(snakemake.input, snakemake.params)
priors = snakemake.params.priors
scales = {name: SIGMA_SCALES[name] for name in priors["scales"]}
save_all(prior_tables(data, priors["sigmas"], priors["benchmarks"], scales), snakemake.output)
