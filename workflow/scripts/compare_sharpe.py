"""Compare the models' squared Sharpe ratios."""

from _job import snakemake
from factorworks.analyses.squared_sharpe import sharpe_table
from factorworks.runtime.store import save
from factorworks.runtime.study_inputs import study_data

sample = study_data(snakemake.input, snakemake.params).sample()
save(sharpe_table(sample, **snakemake.params.compare_sharpe), snakemake.output.squared_sharpe)
