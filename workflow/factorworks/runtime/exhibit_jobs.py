"""Drawing one exhibit from a rule's inputs, and saving it."""

import json
from dataclasses import asdict
from importlib import import_module
from pathlib import Path
from typing import Any

import pandas as pd

from factorworks.exhibits.contents import Contents
from factorworks.exhibits.context import Context
from factorworks.provenance import read_raw_files
from factorworks.runtime.store import read_all
from factorworks.sources.locate import sha256


def open_context(inputs: Any, params: Any) -> Context:
    """Results lie in results/work/<study>/<assets>/, or one folder up if they are the study's."""
    paths: dict[tuple[str, str], list[Path]] = {}
    for path in map(Path, inputs.results):
        folders = path.relative_to("results/work").parts[1:-1]
        paths.setdefault((folders[0] if folders else "", path.stem), []).append(path)
    results = {key: read_all(parts) for key, parts in paths.items()}
    for path in inputs.printed:
        results["", "printed"] = pd.read_csv(path)
    return Context(Contents.from_dict(params.contents), results, read_raw_files(inputs.sources))


def draw(context: Context, module: str) -> Any:
    """Call the function of that module which has the name of the exhibit's kind."""
    function = context.contents.kind.replace("-", "_")
    return getattr(import_module(f"factorworks.{module}"), function)(context)


def save_layout(layout: dict[str, Any], context: Context, written: list[str], path: str) -> None:
    """For the report. The hashes of the `written` files let a later run know them as its own."""
    hashes = {name: sha256(Path(name)) for name in written}
    facts = {"contents": asdict(context.contents), "period": context.period, "short": context.short}
    saved = layout | facts | {"written": hashes}
    Path(path).write_text(json.dumps(saved), encoding="utf-8")
