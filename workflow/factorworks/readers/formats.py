"""Open a user's file by what its first bytes say it is, whatever its name."""

import bz2
import gzip
import io
import lzma
import zlib
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import IO, Any, NamedTuple

import pandas as pd

from factorworks.errors import InputError
from factorworks.frames import limits
from factorworks.readers.grids import Grid
from factorworks.readers.text import TextGrid, decode
from factorworks.readers.workbooks import read_sheets
from factorworks.sources.archives import SEVEN_ZIP, first_bytes, member_sizes, read_members

ZIP, OLD_EXCEL = b"PK\x03", b"\xd0\xcf\x11\xe0"
WORKBOOK_PARTS = {"[Content_Types].xml", "content.xml"}
COMPRESSIONS: dict[bytes, Callable[[Path], Any]] = {
    b"\x1f\x8b": gzip.open,
    b"BZh9": bz2.open,
    b"\xfd7zXZ": lzma.open,
}
# Formats that name and type their own columns.
TYPED = {
    b"PAR1": "Parquet",
    b"ARROW1": "Feather",
    b"<stata_dta>": "Stata",
    bytes(12) + b"\xc2\xea\x81\x60": "SAS",
    b"HEADER RECORD*******LIB": "SAS transport",
}
UNSUPPORTED = {
    "a MATLAB file": (b"MATLAB",),
    "an HDF5 file": (b"\x89HDF",),
    "an R data file": (b"RDX", b"RDA2", b"RDA3", b"X\n\0\0"),
    "an SPSS file": (b"$FL2", b"$FL3"),
    "a NumPy file": (b"\x93NUMPY",),
    "a pickle": (b"\x80\x02", b"\x80\x03", b"\x80\x04", b"\x80\x05"),
    "an SQLite database": (b"SQLite format",),
    "a PDF": (b"%PDF",),
    "JSON": (b'{"', b"[{", b"{\n", b"[\n", b"{\r", b"[\r"),
    "a web page or XML": (b"<!DOCTYPE", b"<!doctype", b"<html", b"<HTML", b"<?xml", b"<table"),
}


class Opened(NamedTuple):
    """A file's format in words, and its contents by sheet. Other files have one sheet, ''."""

    format: str
    sheets: dict[str, Grid | pd.DataFrame]


def open_file(path: Path, sheets: Sequence[str], encoding: str | None) -> Opened:
    """A file's contents. Of a workbook, the named sheets, or else all that are visible."""
    start = first_bytes(path)
    members = member_sizes(path) if start.startswith(ZIP) else {}
    limits.check_bytes(path.name, sum(members.values()))
    if WORKBOOK_PARTS & members.keys():
        return Opened("workbook", {**read_sheets(path.read_bytes(), path.name, sheets)})
    content = _unpacked(path, start)
    if content.startswith((ZIP, OLD_EXCEL)):
        return Opened("workbook", {**read_sheets(content, path.name, sheets)})
    kind = next((kind for magic, kind in TYPED.items() if content.startswith(magic)), None)
    if kind or ".dta" in path.name.lower():  # Stata's older formats have no signature
        return Opened(kind or "Stata", {"": _read_typed(content, kind or "Stata", path.name)})
    _refuse_unsupported(content[:100].lstrip(), path.name)
    text, encoding = decode(content, path.name, encoding)
    grid = TextGrid(text, path.name)
    return Opened(f"text in {encoding}, separated by {grid.separator}", {"": grid})


def _unpacked(path: Path, start: bytes) -> bytes:
    if start.startswith((ZIP, SEVEN_ZIP)):
        return read_members(path, ["*"])[0]
    for magic, opener in COMPRESSIONS.items():
        if start.startswith(magic):
            try:
                with opener(path) as stream:
                    return _within_limit(stream, path.name)
            except (OSError, EOFError, zlib.error, lzma.LZMAError) as error:
                raise InputError(f"{path.name} is not a complete archive: {error}.") from None
    return path.read_bytes()


def _within_limit(stream: IO[bytes], name: str) -> bytes:
    content = io.BytesIO()
    while piece := stream.read(2**22):
        content.write(piece)
        limits.check_bytes(name, content.tell())
    return content.getvalue()


def _refuse_unsupported(start: bytes, name: str) -> None:
    if start.startswith(b"version https://git-lfs"):
        raise InputError(f"{name} is a Git LFS pointer, not the data. Fetch it with git lfs pull.")
    for kind, signatures in UNSUPPORTED.items():
        if start.startswith(signatures):
            raise InputError(f"{name} is {kind}, which is not supported. Save the data as CSV.")


def _read_typed(content: bytes, kind: str, name: str) -> pd.DataFrame:
    file = io.BytesIO(content)
    try:
        if kind == "Parquet":
            from pyarrow.parquet import read_metadata

            size = read_metadata(file)
            limits.check_cells(name, size.num_rows * size.num_columns)
            return pd.read_parquet(file)
        if kind == "Feather":
            return pd.read_feather(file)
        if kind == "Stata":
            return pd.read_stata(file)
        if kind == "SAS":
            return pd.read_sas(file, format="sas7bdat", encoding="infer")
        return pd.read_sas(file, format="xport", encoding="latin-1")
    except InputError:
        raise
    except Exception as error:  # a damaged file raises whatever the parser trips over
        raise InputError(f"{name} is not a readable {kind} file: {error}") from None
