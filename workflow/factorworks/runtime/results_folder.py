"""Care of results/: no exhibit overwrites a user's input, and none outlives its study's config."""

import json
from pathlib import Path

from factorworks.errors import InputError
from factorworks.runtime.exhibits import exhibit_files, layout_file
from factorworks.runtime.inventory import Inventory
from factorworks.sources.locate import sha256

SCRATCH = ("results/work", "results/logs")


def refuse_inputs_among_outputs(inventory: Inventory) -> None:
    config = inventory.config
    outputs = [f"{config.report_folder}/{name}" for name in ("report.html", "manifest.json")]
    outputs += ["results/replication.csv", "results/claims.csv", *SCRATCH]
    for study_name, study in config.studies.items():
        outputs.append(f"results/{study_name}/exhibits.tex")
        for name, exhibit in study.exhibits.items():
            outputs += exhibit_files(study_name, name, exhibit.kind)
    own = [path for source in inventory.sources.values() for path in source.paths.values()]
    for path in filter(Path.exists, own):
        for output in filter(Path.exists, map(Path, outputs)):
            if any(output.samefile(place) for place in [path, *path.resolve().parents]):
                raise InputError(
                    f"Your input {path} is where the workflow writes ({output}), and would be "
                    "lost. Move it out of results/."
                )


def remove_stale_exhibits(inventory: Inventory) -> list[Path]:
    """Remove the exhibits that the studies no longer have, if they are as a run wrote them."""
    removed = []
    inputs = {
        path.resolve() for source in inventory.sources.values() for path in source.paths.values()
    }
    for study in inventory.config.run:
        exhibits = inventory.config.studies[study].exhibits
        current = {Path(layout_file(study, name, each.kind)) for name, each in exhibits.items()}
        for folder in ("tables", "figures"):
            for layout in sorted(set(Path("results/work", study, folder).glob("*.json")) - current):
                for name, written in json.loads(layout.read_bytes())["written"].items():
                    path = Path(name)
                    if path.is_file() and sha256(path) == written and path.resolve() not in inputs:
                        path.unlink()
                        removed.append(path)
                layout.unlink()
    return removed
