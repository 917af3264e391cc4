"""Correlate currency factors with RX and HML, and across numeraires."""

from _job import snakemake
from factorworks.papers.fusing.correlations import correlation_table
from factorworks.runtime.fused_inputs import fused_sets
from factorworks.runtime.store import save

sets = fused_sets(snakemake.input, snakemake.params.sets)
save(correlation_table(sets, snakemake.params.protocols), snakemake.output.correlations)
