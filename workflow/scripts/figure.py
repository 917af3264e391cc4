"""Draw one figure, and write its caption."""

from pathlib import Path

from _job import snakemake
from factorworks.exhibits.canvas import save_exhibit, style
from factorworks.exhibits.latex import figure_latex
from factorworks.runtime.exhibit_jobs import draw, open_context, save_layout

outputs, context = snakemake.output, open_context(snakemake.input, snakemake.params)
with style():
    drawing = draw(context, snakemake.params.module)
    save_exhibit(drawing, outputs.pdf, outputs.png)
title, notes, inputs = context.contents.title, drawing.notes, context.inputs
label = f"{snakemake.wildcards.study}-{snakemake.wildcards.exhibit}"
latex = figure_latex(title, notes, inputs, Path(outputs.pdf).name, label)
Path(outputs.tex).write_text(latex, encoding="utf-8")
caption = {"title": title, "notes": notes, "inputs": inputs, "png": outputs.png}
save_layout(caption, context, [outputs.pdf, outputs.png, outputs.tex], outputs.layout)
