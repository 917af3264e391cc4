"""Estimate each model's risk premia."""

from _job import snakemake
from factorworks.analyses.premia import premia_tables
from factorworks.runtime.store import save_all
from factorworks.runtime.study_inputs import study_data

sample = study_data(snakemake.input, snakemake.params).sample(non_traded=True)
tables = premia_tables(sample, lags=snakemake.params.lags, **snakemake.params.risk_premia)
save_all(tables, snakemake.output)
