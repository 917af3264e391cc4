"""Measure how near the print a paper's stand-in panels come."""

from _job import snakemake
from factorworks.papers.grading import read_grades
from factorworks.papers.nearness import nearness
from factorworks.papers.paper import load_paper
from factorworks.runtime.store import save

graded = read_grades(snakemake.input.grades)
own = graded[graded["paper"] == snakemake.wildcards.study]
save(nearness(own, load_paper(snakemake.params.paper).ranked_by), snakemake.output.nearness)
