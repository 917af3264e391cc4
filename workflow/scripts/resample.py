"""One stretch of a bootstrap's draws."""

from _job import snakemake
from factorworks.analyses.bootstrap import some_draws
from factorworks.runtime.store import save
from factorworks.runtime.study_inputs import study_data

data = study_data(snakemake.input, snakemake.params)
first, stop = int(snakemake.wildcards.first), int(snakemake.wildcards.stop)
save(some_draws(data.sample(), first, stop, **snakemake.params.bootstrap), snakemake.output.draws)
