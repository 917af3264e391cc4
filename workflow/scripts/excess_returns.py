"""Subtract the risk-free rate."""

from _job import snakemake
from factorworks.portfolios.recipes import Selection
from factorworks.portfolios.risk_free import excess_returns
from factorworks.runtime.store import read_returns, save_returns

inputs, params = snakemake.input, snakemake.params
total = Selection(**params.selection).of(read_returns(inputs.portfolios))
excess = excess_returns(total, read_returns(inputs.risk_free), params.rate_column, params.rate_per)
save_returns(excess, snakemake.output.returns)
save_returns(total, snakemake.output.total)
