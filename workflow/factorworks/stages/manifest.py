"""Record the files and the code behind a run."""

import json
import platform
from pathlib import Path

from factorworks.stages.store import Inputs, Spec


def run(inputs: Inputs, spec: Spec) -> None:
    files = [
        row | spec["places"][key].get(row["part"], {"address": ""}) | {"second_vintage": "@" in key}
        for key, source in inputs.items()
        for row in source["files"].to_dict("records")
    ]
    manifest = {
        "format": 1,
        "files": files,
        "missing": spec["missing"],
        "code": spec["code"],
        "versions": {"python": platform.python_version()} | spec["versions"],
    }
    Path(spec["outputs"][0]).write_text(json.dumps(manifest, indent=1), encoding="utf-8")
