"""Set the metrics on two vintages side by side."""

from _job import snakemake
from factorworks.analyses.compare import vintage_changes
from factorworks.runtime.store import read, save

first, other = read(snakemake.input.first), read(snakemake.input.other)
save(vintage_changes(first, other), snakemake.output.vintages)
