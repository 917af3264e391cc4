"""Set our results beside other authors'."""

from _job import snakemake
from factorworks.papers.fusing.outside import outside_checks
from factorworks.runtime.store import read_returns, save

inputs = snakemake.input
tables = {
    name: read_returns(path).frame
    for name, path in zip(snakemake.params.names, inputs.tables, strict=True)
}
rx_hml = read_returns(inputs.rx_hml[0]).frame if inputs.rx_hml else None
save(outside_checks(tables, rx_hml), snakemake.output.outside)
