"""Sources as the config declares them: their files' names and addresses."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any


@dataclass(frozen=True)
class Part:
    """One file of a source, under any of the names that it may have."""

    key: str
    addresses: dict[str, list[str]]  # by file name, best name first
    patterns: tuple[str, ...]  # regular expressions for those names, whatever the release

    @property
    def name(self) -> str:
        return next(iter(self.addresses))


@dataclass(frozen=True)
class Source:
    """Files that are always read together, or a generator that needs none."""

    name: str
    title: str
    credit: str = ""
    parser: str = ""
    generator: str = ""
    parts: tuple[Part, ...] = ()
    options: dict[str, Any] = field(default_factory=dict)
    sha256: str = ""  # a download must have this hash
    agent: str = "factorworks"  # the user agent to try first
    label: str = ""  # shown on every exhibit that uses the source
    paths: dict[str, Path] = field(default_factory=dict)  # a user's own files, by part

    @property
    def downloadable(self) -> bool:
        return any(urls for part in self.parts for urls in part.addresses.values())


def declared(name: str, entry: Mapping[str, Any]) -> Source:
    """A source from its entry in sources.yaml."""
    settings = dict(entry)
    files, releases = settings.pop("files", {}), settings.pop("releases", [""])
    parts = settings.pop("parts", [""] if files else [])
    if not isinstance(parts, Mapping):
        parts = {part: part for part in parts}
    built = [_part(key, value, files, releases) for key, value in parts.items()]
    built += [own_part(key, path) for key, path in settings.get("paths", {}).items()]
    return Source(name, parts=tuple(built), **settings)


def own_part(key: str, path: Path) -> Part:
    return Part(key, {path.name: []}, (re.escape(path.name),))


def _part(key: str, value: str, files: Mapping[str, list[str]], releases: list[Any]) -> Part:
    addresses, patterns = {}, []
    for template, urls in files.items():
        template = template.replace("{part}", value)
        patterns.append(r"\d{4}[a-z]?".join(map(re.escape, template.split("{release}"))))
        for release in releases:
            name = template.replace("{release}", str(release))
            addresses[name] = [url.replace("{part}", value).replace("{name}", name) for url in urls]
    return Part(key, addresses, tuple(patterns))
