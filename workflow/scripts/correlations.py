"""Correlate currency factors with RX and HML, and across numeraires."""

from _job import snakemake
from factorworks.analyses.sample import load_sample
from factorworks.papers.fusing.correlations import correlation_table
from factorworks.runtime.store import read_returns, save

inputs, params = snakemake.input, snakemake.params
samples = {}
for (name, dates), returns, rx_hml in zip(
    params.samples.items(), inputs.returns, inputs.rx_hml, strict=True
):
    samples[name] = load_sample(read_returns(returns), [read_returns(rx_hml)], **dates)
save(correlation_table(samples, params.protocols), snakemake.output.correlations)
