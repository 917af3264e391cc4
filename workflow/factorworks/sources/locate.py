"""Finding a source's files on disk: in the download cache, then in each mirror.

Mirrors are read in place and never copied into the cache, so that naming another mirror
changes the data.
"""

import hashlib
import json
import os
import re
import zipfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from pathlib import Path

from factorworks.errors import InputError
from factorworks.sources.registry import Part, Source, own_part

CACHE = Path("resources/raw")
EARLIER = "earlier"  # where the cache and a frozen folder keep their other vintages
FROZEN = "frozen.json"  # marks a mirror as the exact inputs of one run


def offline() -> bool:
    return os.environ.get("FACTORWORKS_OFFLINE", "").lower() not in ("", "0", "false", "no")


def mirrors(start: str = ".") -> list[Path]:
    """FACTORWORKS_MIRROR's folders. A relative one is sought from `start`, then from here."""
    named = filter(None, os.environ.get("FACTORWORKS_MIRROR", "").split(os.pathsep))
    places = (
        (Path(start, folder), folder) for folder in (Path(name).expanduser() for name in named)
    )
    return [(first if first.is_dir() else second).resolve() for first, second in places]


def sha256(path: Path) -> str:
    status = path.stat()
    return _sha256(path, status.st_ino, status.st_size, status.st_ctime_ns)


@lru_cache(maxsize=1024)
def _sha256(path: Path, *version: int) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def not_data(path: Path) -> str:
    """Why a file plainly is not the data that its name promises, or "" if it may be."""
    with path.open("rb") as file:
        head = file.read(256).lstrip(b"\xef\xbb\xbf \r\n\t")
    if not head:
        return "is empty"
    if head.lower().startswith((b"<!doctype", b"<html", b"<?xml", b"<head")):
        return "is a web page"
    if head.startswith(b"version https://git-lfs"):
        return "is a Git LFS pointer"
    if path.suffix in (".zip", ".xlsx") and not zipfile.is_zipfile(path):
        return "is not a whole zip archive"
    return ""


@dataclass
class Locator:
    """Searches folders in order. With `second`, it prefers each file's next different copy."""

    cache: Path = CACHE
    mirrors: Sequence[Path] = ()
    second: bool = False
    skipped: dict[Path, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.frozen = [folder for folder in self.mirrors if (folder / FROZEN).is_file()]
        self.folders = list(dict.fromkeys([*self.frozen, self.cache, *self.mirrors]))
        self.skipped |= {
            folder: "is not a folder" for folder in self.mirrors if not folder.is_dir()
        }

    @cached_property
    def withheld(self) -> set[str]:
        """Sources that a frozen run did without, and that its reproduction must do without."""
        marks = [folder / FROZEN for folder in self.frozen]
        return {name for mark in marks for name in json.loads(mark.read_bytes())["missing"]}

    def find(self, source: Source, part: Part) -> Path | None:
        if source.name in self.withheld:
            return None
        if part.key in source.paths:
            return self.own(source.paths[part.key])
        first = next(self._copies(part, self.folders), None)
        if first is None or not self.second:
            return first
        earlier = sorted((self.cache / EARLIER).glob("*"), reverse=True)
        frozen = [folder / EARLIER for folder in self.frozen]
        others = self._copies(part, [*frozen, *self.folders, *earlier])
        return next((path for path in others if sha256(path) != sha256(first)), first)

    def lacking(self, source: Source) -> list[Part]:
        return [part for part in source.parts if self.find(source, part) is None]

    def own(self, path: Path) -> Path:
        """A user's file is where the config says or, for a co-author, in a frozen folder."""
        found = (
            path if path.is_file() else next(self._copies(own_part("", path), self.frozen), None)
        )
        if found is None:
            raise InputError(f"{path}: no such file. Paths start from the config file's folder.")
        return found

    def _copies(self, part: Part, folders: Sequence[Path]) -> Iterator[Path]:
        for folder in folders:
            names = sorted(os.listdir(folder), reverse=True) if folder.is_dir() else []  # noqa: PTH208
            for pattern in part.patterns:
                for name in filter(re.compile(pattern).fullmatch, names):
                    path = folder / name
                    if problem := not_data(path) if path.is_file() else "is not a file":
                        self.skipped[path] = problem
                    else:
                        yield path


def run_locator(changed_folder: bool) -> Locator:
    """The locator of a Snakemake run. Its jobs inherit the mirrors as absolute paths."""
    # After --directory, only the shell's variable says where the command was typed.
    found = mirrors(os.environ.get("PWD", ".") if changed_folder else ".")
    os.environ["FACTORWORKS_MIRROR"] = os.pathsep.join(map(str, found))
    return Locator(mirrors=found)
