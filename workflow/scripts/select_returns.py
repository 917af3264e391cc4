"""Keep some series and periods."""

from _job import snakemake
from factorworks.portfolios.recipes import Selection, complete_series
from factorworks.runtime.store import read_returns, save_returns

returns = Selection(**snakemake.params.selection).of(read_returns(snakemake.input.returns))
if snakemake.params.recipe == "complete":
    returns = complete_series(returns)
save_returns(returns, snakemake.output.returns)
