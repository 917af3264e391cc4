"""Where data comes from. Only exhibits and the manifest read this, never an analysis."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path


@dataclass(frozen=True)
class Provenance:
    """What a set of test assets, a model or a whole exhibit rests on."""

    name: str = ""
    title: str = ""
    sources: list[str] = field(default_factory=list)
    stand_ins: list[str] = field(default_factory=list)  # substitute or simulated data, in words
    notes: list[str] = field(default_factory=list)  # lesser caveats
    missing: list[str] = field(default_factory=list)  # the sources without which it is not built
    files_hash: str = ""  # of the raw files, for the check on drift

    @property
    def why_missing(self) -> str:
        if not self.missing:
            return ""
        noun = "sources" if len(self.missing) > 1 else "source"
        return f"missing {noun} {', '.join(self.missing)}"


@dataclass(frozen=True)
class RawFile:
    """One file of a source, as the `parse` rule found it."""

    part: str
    file: str
    sha256: str
    vintage: str  # as the file states it
    periods: str


def read_raw_files(paths: Iterable[str | Path]) -> dict[str, list[RawFile]]:
    """By source."""
    return {
        path.stem: [RawFile(**entry) for entry in json.loads(path.read_bytes())]
        for path in map(Path, paths)
    }
