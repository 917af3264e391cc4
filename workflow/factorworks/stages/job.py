"""Running one Snakemake job: load its inputs, call its rule's function, save the result."""

import json
import sys
import traceback
from importlib import import_module
from pathlib import Path
from typing import Any

from factorworks.errors import InputError
from factorworks.stages.store import Stored, save


def run(snakemake: Any) -> None:
    """A rule's function gives tables to store, or writes the rule's outputs itself."""
    log = Path(snakemake.log[0])
    log.write_text("", encoding="utf-8")
    spec = json.loads(snakemake.params.spec) | {"outputs": list(snakemake.output)}
    inputs = dict(zip(spec["inputs"], map(Stored, snakemake.input), strict=True))
    try:
        tables = import_module(f"factorworks.stages.{snakemake.rule}").run(inputs, spec)
    except InputError as error:
        log.write_text(f"Error: {error}\n", encoding="utf-8")
        sys.exit(f"Error: {error}")
    except Exception:
        log.write_text(traceback.format_exc(), encoding="utf-8")
        raise
    if tables is not None:
        save(tables, Path(snakemake.output[0]))
