"""Subtract the risk-free rate."""

from _job import snakemake
from factorworks.portfolios.recipes import Selection
from factorworks.portfolios.risk_free import excess_returns
from factorworks.runtime.store import read_returns, save_returns

total = Selection(**snakemake.params.selection).of(read_returns(snakemake.input.portfolios))
excess = excess_returns(
    total, read_returns(snakemake.input.risk_free), snakemake.params.rate_column
)
save_returns(excess, snakemake.output.returns)
save_returns(total, snakemake.output.total)
