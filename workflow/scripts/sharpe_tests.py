"""Test the real-time Sharpe ratios."""

from _job import snakemake
from factorworks.analyses.sharpe import sharpe_tests
from factorworks.runtime.store import read_all, save

measures, paths = read_all(snakemake.input.measures), read_all(snakemake.input.paths)
save(sharpe_tests(measures, paths), snakemake.output.tests)
