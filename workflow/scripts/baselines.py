"""Test the baselines, and set the methods' real-time records against them."""

from _job import snakemake
from factorworks.analyses.holding import holding_tables
from factorworks.analyses.sample import load_sample
from factorworks.fusing.schedule import Schedule
from factorworks.runtime.store import read_all, read_returns, save_all
from factorworks.runtime.study_inputs import named_factors

inputs, params = snakemake.input, snakemake.params
sample = load_sample(read_returns(inputs.returns), **params.sample)
benchmark = named_factors(inputs.benchmark, params.benchmark)[0] if params.benchmark else None
with sample.naming_files():
    tables = holding_tables(
        sample, read_all(inputs.paths), Schedule(**params.schedule), benchmark, params.cost
    )
save_all(tables, snakemake.output)
