"""RX and HML from spot and forward rates."""

from _job import snakemake
from factorworks.portfolios.recipes import Selection, currencies
from factorworks.runtime.store import read_returns, save_returns

quotes, params = read_returns(snakemake.input.quotes), snakemake.params
built = currencies(quotes, params.numeraire, params.base, Selection(**params.selection))
save_returns(built.rx_hml, snakemake.output.factors)
