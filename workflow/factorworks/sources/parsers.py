"""Finding the parser that a source names, and running it. Each publisher has its own module."""

import inspect
import zlib
from collections.abc import Callable, Mapping
from importlib import import_module
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import pandas as pd

from factorworks.errors import InputError, located, require_known
from factorworks.frames.named import NamedTable
from factorworks.frames.periods import span
from factorworks.provenance import RawFile
from factorworks.sources.locate import not_data, sha256
from factorworks.sources.publishers import parser_modules

BROKEN = (ValueError, LookupError, TypeError, EOFError, BadZipFile, zlib.error)


def find_parser(name: str, options: Mapping[str, Any]) -> Callable[..., pd.DataFrame]:
    """Refuses options that the parser does not take, or lacks."""
    require_known("parser", [name], parser_modules())
    parser = getattr(import_module(f"factorworks.{parser_modules()[name]}"), name)
    parameters = inspect.signature(parser).parameters
    taken = [key for key in parameters if key not in ("path", "part")]
    with located(f"In the options of the parser {name}"):
        require_known("option", options, taken)
        for key in taken:
            if key not in options and parameters[key].default is inspect.Parameter.empty:
                raise InputError(f"{key!r} is required.")
    return parser


def parse(name: str, path: Path, part: str, options: Mapping[str, Any]) -> pd.DataFrame:
    """One file of a source. A file in any other layout is an InputError."""
    from python_calamine import CalamineError

    parser = find_parser(name, options)
    if problem := not_data(path):
        raise InputError(f"{path} {problem}")
    try:
        frame = parser(path, part, **options)
        if frame.empty:
            raise InputError(f"{path} has a header and no data")
        if frame.isna().all().any():
            raise ValueError("a series has no values")
        if frame.index.has_duplicates:
            raise ValueError(f"{frame.index[frame.index.duplicated()][0]} appears twice")
    except InputError as error:
        raise InputError(str(error) if path.name in str(error) else f"{path}: {error}") from None
    except (*BROKEN, CalamineError) as error:
        raise InputError(
            f"{path} is not in the layout that its source's parser and options expect: {error}"
        ) from None
    return frame.sort_index()


def parse_source(
    source: str, parser: str, paths: Mapping[str, Path], options: Mapping[str, Any]
) -> tuple[NamedTable, list[RawFile]]:
    """All the files of a source as one table. A source without files is generated."""
    if not paths:
        frame = find_parser(parser, options)(**options)
        return NamedTable(frame, source), [raw_file("", None, frame)]
    parts = {part: parse(parser, path, part, options) for part, path in paths.items()}
    files = [raw_file(part, paths[part], frame) for part, frame in parts.items()]
    frame = pd.concat(parts.values(), axis=1).sort_index()
    return NamedTable(frame, files[0].file if len(files) == 1 else source), files


def raw_file(part: str, path: Path | None, frame: pd.DataFrame) -> RawFile:
    return RawFile(
        part=part,
        file=path.name if path else "",
        sha256=sha256(path) if path else "",
        vintage=frame.attrs.get("vintage", ""),
        periods=span(frame.dropna(how="all").index),
    )
