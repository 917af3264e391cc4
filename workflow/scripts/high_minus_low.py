"""Form each sort's H-L spread."""

from _job import snakemake
from factorworks.portfolios.recipes import Selection, high_minus_low
from factorworks.runtime.store import read_returns, save_returns

portfolios = Selection(**snakemake.params.selection).of(read_returns(snakemake.input.portfolios))
save_returns(high_minus_low(portfolios, snakemake.params.low_minus_high), snakemake.output.returns)
