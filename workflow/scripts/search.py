"""Search every subset of the factors."""

from _job import snakemake
from factorworks.analyses.search import Candidates, search_tables
from factorworks.runtime.store import save_all
from factorworks.runtime.study_inputs import study_data

data = study_data(snakemake.input, snakemake.params)
searched, search = snakemake.params.searched, snakemake.params.search
candidates = Candidates(searched, search["forced"])
save_all(search_tables(data.sample(more=searched), candidates, search["split"]), snakemake.output)
