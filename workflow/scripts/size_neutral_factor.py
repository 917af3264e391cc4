"""Form a robust-minus-weak factor from a sort on size and a characteristic."""

from _job import snakemake
from factorworks.portfolios.recipes import Selection, size_neutral_factor
from factorworks.runtime.store import read_returns, save_returns

portfolios = Selection(**snakemake.params.selection).of(read_returns(snakemake.input.portfolios))
save_returns(size_neutral_factor(portfolios), snakemake.output.returns)
