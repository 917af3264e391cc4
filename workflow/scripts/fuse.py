"""Construct factors from one set of assets, and test them."""

from _job import snakemake
from factorworks.analyses.protocols import Design
from factorworks.papers.fusing.protocols import fuse
from factorworks.runtime.fused_inputs import fused_sets
from factorworks.runtime.store import read, save_all

params = snakemake.params
(assets,) = fused_sets(snakemake.input, params.sets)
with assets.sample.naming_files():
    tables = fuse(assets, Design(**params.design), params.protocols, params.with_rx_hml)
lost = [row for path in snakemake.input.dropped for row in read(path).itertuples()]
tables.measures["dropped"] = ", ".join(f"{row.currency} in {row.month}" for row in lost)
save_all(tables, snakemake.output)
