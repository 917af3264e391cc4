"""Write one figure as PDF and PNG, and its caption for the report."""

import json
from pathlib import Path

from factorworks.exhibits.canvas import save, style
from factorworks.exhibits.context import Context
from factorworks.stages.store import Inputs, Spec


def run(inputs: Inputs, spec: Spec) -> None:
    caption, pdf, png = map(Path, spec["outputs"])
    with style():
        drawing = Context(inputs, spec).draw()
        save(drawing, [pdf, png])
    described = {"title": spec["title"], "notes": drawing.notes, "png": str(png)}
    caption.write_text(json.dumps(described), encoding="utf-8")
