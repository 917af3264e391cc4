"""Gather a study's exhibits into one LaTeX article."""

from pathlib import Path

from _job import snakemake
from factorworks.exhibits.latex import document

path, names = Path(snakemake.output.tex), [Path(each).stem for each in snakemake.input.exhibits]
path.write_text(document(snakemake.params.title, path.parent.as_posix(), names), encoding="utf-8")
