"""The record of the files and the code behind a run."""

import platform
from collections.abc import Mapping
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from factorworks.provenance import RawFile
from factorworks.sources.origin import origin

if TYPE_CHECKING:
    from factorworks.runtime.inventory import Inventory

FORMAT = 1


def describe_source(inventory: "Inventory", name: str) -> dict[str, dict[str, Any]]:
    """For each file of a source, by part: its publisher, and where and when it came from."""
    source = inventory.sources[name]
    shared = {"source": source.name, "title": source.title, "credit": source.credit}
    described: dict[str, dict[str, Any]] = {"": shared | {"address": ""}}
    for part in source.parts:
        if path := inventory.files(name).get(part.key):
            addresses = part.addresses.get(path.name) or [""]
            described[part.key] = shared | {"address": addresses[0]} | origin(path)
            if source.paths:
                described[part.key]["path"] = str(path)
    return {
        part: entry | {"second_vintage": name != source.name} for part, entry in described.items()
    }


def describe_missing(inventory: "Inventory", tables: list[str]) -> list[dict[str, Any]]:
    """The sources that some tables would use and that are not at hand, with the files to get."""
    return [
        {
            "source": name,
            "title": inventory.sources[name].title,
            "files": inventory.files_to_get(name),
        }
        for name in inventory.missing([*tables, *inventory.preferred_sources(tables)])
    ]


def manifest(
    files: Mapping[str, list[RawFile]],
    sources: Mapping[str, Mapping[str, dict[str, Any]]],
    missing: list[dict[str, Any]],
    code: str,
    versions: dict[str, str],
) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "files": [
            sources[name][file.part] | asdict(file) for name, own in files.items() for file in own
        ],
        "missing": missing,
        "code": code,
        "versions": {"python": platform.python_version()} | versions,
    }
