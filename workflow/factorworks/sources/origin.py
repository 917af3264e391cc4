"""The cache's record of where and when a file was downloaded."""

import json
from pathlib import Path

from factorworks.sources.locate import sha256

FORMAT = 1


def record_path(folder: Path, name: str) -> Path:
    return folder / "manifest" / f"{name}.json"


def origin(path: Path) -> dict[str, str]:
    """`address` and `downloaded`, or nothing for a file that was put or changed by hand."""
    record = record_path(path.parent, path.name)
    entry = json.loads(record.read_bytes()) if record.is_file() else {}
    if entry.get("sha256") != sha256(path):
        return {}
    return {key: entry[key] for key in ("address", "downloaded")}
