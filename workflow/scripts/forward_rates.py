"""Build the public panel of spot and forward rates."""

from _job import snakemake
from factorworks.portfolios.recipes import forward_rates
from factorworks.runtime.store import read_returns, save_returns

inputs = snakemake.input
tables = map(read_returns, [inputs.spot, inputs.differentials, inputs.policy_rates])
save_returns(forward_rates(*tables), snakemake.output.quotes)
