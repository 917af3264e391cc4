"""Draw one figure."""

from pathlib import Path

from _job import snakemake
from factorworks.exhibits.canvas import save, style
from factorworks.runtime.exhibit_jobs import draw, open_context, save_layout

outputs, context = snakemake.output, open_context(snakemake.input, snakemake.params)
with style():
    drawing = draw(context, snakemake.params.module)
    save(drawing, [Path(outputs.pdf), Path(outputs.png)])
caption = {"title": context.contents.title, "notes": drawing.notes, "inputs": context.inputs}
save_layout(caption | {"png": outputs.png}, [outputs.pdf, outputs.png], outputs.layout)
