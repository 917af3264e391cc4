"""Carry portfolios from spot and forward rates."""

from _job import snakemake
from factorworks.portfolios.recipes import Selection, currencies
from factorworks.runtime.store import read_returns, save_returns

quotes, params = read_returns(snakemake.input.quotes), snakemake.params
sides = [read_returns(path) for path in snakemake.input.bids_and_asks]
selection = Selection(**params.selection)
built = currencies(quotes, params.numeraire, params.base, selection, params.groups, sides)
save_returns(built.carry, snakemake.output.returns)
