"""Read members of zip and 7z archives by base name. Nothing is ever unpacked to disk."""

import lzma
import zipfile
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from fnmatch import fnmatchcase
from pathlib import Path, PurePosixPath
from typing import IO

from factorworks.errors import InputError
from factorworks.frames.limits import check_bytes

SEVEN_ZIP = b"7z\xbc\xaf\x27\x1c"
DAMAGE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError)


@contextmanager
def open_member(path: Path, pattern: str) -> Iterator[IO[bytes]]:
    """Stream the one member of a zip whose base name matches a glob, in any case."""
    with _open_zip(path) as archive:
        [name] = _select(path, _zip_sizes(archive), [pattern])
        with _open_zipped(path, archive, name) as member:
            yield member


def read_members(path: Path, patterns: Sequence[str]) -> list[bytes]:
    """The contents of the one member that matches each glob, from a zip or 7z archive."""
    if first_bytes(path).startswith(SEVEN_ZIP):
        return _read_7z(path, patterns)
    with _open_zip(path) as archive:
        contents = []
        for name in _select(path, _zip_sizes(archive), patterns):
            with _open_zipped(path, archive, name) as member:
                contents.append(member.read())
        return contents


def member_sizes(path: Path) -> dict[str, int]:
    """The unpacked size of each file in a zip, by its full name."""
    with _open_zip(path) as archive:
        return _zip_sizes(archive)


def first_bytes(path: Path) -> bytes:
    """The start of a file, which tells its format. Refuses a file that is absent or too large."""
    try:
        check_bytes(path.name, path.stat().st_size)
        with path.open("rb") as file:
            return file.read(512)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None


@contextmanager
def _open_zip(path: Path) -> Iterator[zipfile.ZipFile]:
    """A zip whose damage, even when found while streaming, is an InputError."""
    first_bytes(path)
    try:
        with zipfile.ZipFile(path) as archive:
            yield archive
    except DAMAGE as error:
        raise InputError(f"{path.name} is not a complete zip archive: {error}.") from None


def _open_zipped(path: Path, archive: zipfile.ZipFile, name: str) -> IO[bytes]:
    try:
        return archive.open(name)
    except RuntimeError as error:  # a password, or an unknown compression
        raise InputError(f"Cannot unpack {path.name}: {error}.") from None


def _zip_sizes(archive: zipfile.ZipFile) -> dict[str, int]:
    """The declared sizes, which zipfile never reads beyond."""
    return {info.filename: info.file_size for info in archive.infolist() if not info.is_dir()}


def _read_7z(path: Path, patterns: Sequence[str]) -> list[bytes]:
    import py7zr
    from py7zr.exceptions import ArchiveError, PasswordRequired
    from py7zr.io import BytesIOFactory

    try:
        with py7zr.SevenZipFile(path) as archive:
            sizes = {i.filename: i.uncompressed for i in archive.list() if not i.is_directory}
            # A solid archive is unpacked from its start, whichever members are wanted.
            check_bytes(path.name, sum(sizes.values()))
            names = _select(path, sizes, patterns)
            memory = BytesIOFactory(limit=max(sizes.values(), default=0) + 1)
            archive.extract(targets=names, factory=memory)
    except InputError:
        raise
    except (ArchiveError, PasswordRequired, OSError, *DAMAGE) as error:
        raise InputError(f"{path.name} is not a complete 7z archive: {error}.") from None
    contents = {}
    for name in set(names):
        member = memory.get(name)
        member.seek(0)
        contents[name] = member.read()
    return [contents[name] for name in names]


def _select(path: Path, sizes: Mapping[str, int], patterns: Sequence[str]) -> list[str]:
    """The full name of the one member that each pattern matches."""
    members = {name: PurePosixPath(name.replace("\\", "/").lower()) for name in sizes}
    bases = {
        name: member.name
        for name, member in members.items()
        if "__macosx" not in member.parts and not member.name.startswith("._")
    }
    names = []
    for pattern in patterns:
        found = [name for name, base in bases.items() if fnmatchcase(base, pattern.lower())]
        if not found:
            raise InputError(f"{path.name} has no member named {pattern}.")
        if len(found) > 1:
            raise InputError(f"{path.name} has several files where one is expected: {found[:3]}.")
        names += found
    check_bytes(path.name, sum(sizes[name] for name in names))
    return names
