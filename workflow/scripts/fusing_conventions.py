"""Count the fusing paper's cells that rest on each convention."""

from _job import snakemake
from factorworks.analyses.protocols import Design
from factorworks.papers.fusing.evidence import convention_evidence
from factorworks.runtime.fused_inputs import fused_sets
from factorworks.runtime.store import save

sets = fused_sets(snakemake.input, snakemake.params.sets)
designs = {name: Design(**design) for name, design in snakemake.params.designs.items()}
save(convention_evidence(sets, designs).assign(paper="fusing"), snakemake.output.conventions)
