"""Parse a source's files into tables, and describe each file."""

from pathlib import Path

import pandas as pd

from factorworks.errors import InputError
from factorworks.frames.periods import span
from factorworks.sources.generators import GENERATORS
from factorworks.sources.locate import sha256
from factorworks.sources.parsers import parse
from factorworks.stages.store import Inputs, Spec, Tables


def run(inputs: Inputs, spec: Spec) -> Tables:
    paths = {part: Path(path) for part, path in spec["_paths"].items()}
    if spec["generator"]:
        tables = GENERATORS[spec["generator"]](**spec["options"])
        parts = {"": next(iter(tables.values()))}
    elif spec["parser"].startswith("own"):
        tables = _own(paths, spec["options"])
        parts = {part: tables.get(part, next(iter(tables.values()))) for part in paths}
    else:
        parts = {
            part: parse(spec["parser"], path, part, spec["options"]) for part, path in paths.items()
        }
        tables = {"table": pd.concat(parts.values(), axis=1).sort_index()}
    for part, path in paths.items():
        if sha256(path) != spec["files"][part]["sha256"]:
            raise InputError(f"{path} changed while the workflow ran. Run it again.")
    files = [
        {key: spec[key] for key in ("source", "title", "credit")}
        | {
            "part": part,
            "file": spec["files"].get(part, {}).get("name", ""),
            "sha256": spec["files"].get(part, {}).get("sha256", ""),
            "vintage": table.attrs.get("vintage", ""),
            "periods": span(table.dropna(how="all").index),
        }
        for part, table in parts.items()
    ]
    return tables | {"files": pd.DataFrame(files)}


def _own(paths: dict[str, Path], options: Spec) -> Tables:
    if "spot" in paths:
        from factorworks.readers.quotes import read_quotes

        spot, forward = read_quotes(paths["spot"], paths.get("forward"), **options)
        return {"spot": spot, "forward": forward}
    from factorworks.portfolios.own import read_assets
    from factorworks.readers.files import returns_in
    from factorworks.readers.tables import read_table

    options = dict(options)
    file = read_table(paths["file"], options.pop("sheet", None), options.pop("date_format", None))
    return {"table": (read_assets if "returns" in options else returns_in)(file, **options)}
