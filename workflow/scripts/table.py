"""Write one table."""

from pathlib import Path

from _job import snakemake
from factorworks.exhibits.latex import to_latex
from factorworks.exhibits.text import to_csv
from factorworks.runtime.exhibit_jobs import draw, open_context, save_layout
from factorworks.runtime.store import save

outputs, context = snakemake.output, open_context(snakemake.input, snakemake.params)
table = draw(context, snakemake.params.module)
label = f"{snakemake.wildcards.study}-{snakemake.wildcards.exhibit}"
Path(outputs.csv).write_text(to_csv(table.tidy(context.vintage)), encoding="utf-8")
Path(outputs.tex).write_text(to_latex(table, label), encoding="utf-8")
save(table.records(), outputs.cells)
save_layout(table.as_dict(), context, [outputs.csv, outputs.tex], outputs.layout)
