"""Copying the exact inputs of a run into a folder that serves as a mirror."""

import json
import shutil
from pathlib import Path
from typing import Any

from factorworks.errors import InputError
from factorworks.sources.locate import EARLIER, FROZEN, Locator, sha256


def freeze(manifest: Path, folder: Path, locator: Locator) -> int:
    """Copy each file that the run's manifest lists, found by name and hash. Gives their number."""
    if not manifest.is_file():
        raise InputError(f"{manifest}: no such file. Run the workflow first.")
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise InputError(f"{folder} is not an empty folder.")
    run = _read_manifest(manifest)
    places = [*locator.folders, *(locator.cache / EARLIER).glob("*")]
    places += [frozen / EARLIER for frozen in locator.frozen]
    copies: dict[str, Path] = {}
    for entry in run["files"]:
        name = entry["file"]
        if not name:
            continue
        paths = [Path(entry["path"])] if entry.get("path") else []
        paths += [place / name for place in places]
        found = next((p for p in paths if p.is_file() and sha256(p) == entry["sha256"]), None)
        if found is None:
            raise InputError(f"{name}, as that run read it, is in neither the cache nor a mirror.")
        if entry.get("second_vintage"):
            name = f"{EARLIER}/{name}"
        if sha256(copies.setdefault(name, found)) != entry["sha256"]:
            raise InputError(f"Two different inputs are both called {name}: rename one.")
    folder.mkdir(parents=True, exist_ok=True)
    for name, path in copies.items():
        (folder / name).parent.mkdir(exist_ok=True)
        shutil.copyfile(path, folder / name)
    mark = {
        "format": 1,
        "files": {name: sha256(path) for name, path in copies.items()},
        "missing": [entry["source"] for entry in run["missing"]],
    }
    (folder / FROZEN).write_text(json.dumps(mark, indent=1), encoding="utf-8")
    return len(copies)


def _read_manifest(path: Path) -> dict[str, Any]:
    try:
        run = json.loads(path.read_bytes())
        files = all("file" in entry and "sha256" in entry for entry in run["files"])
        if files and all("source" in entry for entry in run["missing"]):
            return run
    except (ValueError, LookupError, TypeError):
        pass
    raise InputError(f"{path} is not the manifest of a run, such as results/manifest.json.")
