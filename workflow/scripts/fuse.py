"""Construct factors from one set of assets, and test them."""

from _job import snakemake
from factorworks.analyses.protocols import Design
from factorworks.analyses.sample import load_sample
from factorworks.papers.fusing.protocols import fuse
from factorworks.runtime.store import read, read_returns, save_all

inputs, params = snakemake.input, snakemake.params
rx_hml = [read_returns(path) for path in inputs.rx_hml]
sample = load_sample(read_returns(inputs.returns), rx_hml, **params.sample)
total = read_returns(inputs.total) if inputs.total else None
with sample.naming_files():
    tables = fuse(sample, total, Design(**params.design), params.protocols, params.with_rx_hml)
lost = [row for path in inputs.dropped for row in read(path).itertuples()]
tables.measures["dropped"] = ", ".join(f"{row.currency} in {row.month}" for row in lost)
save_all(tables, snakemake.output)
