"""Hashes of the code behind a job. Snakemake does not follow imports, so these go in `params`."""

import hashlib
import re
from functools import cache
from importlib.metadata import version
from pathlib import Path

from factorworks.home import PACKAGE

LIBRARIES = (
    *("numpy", "scipy", "pandas", "pyarrow", "python-calamine", "charset-normalizer", "py7zr"),
    *("matplotlib", "jinja2", "linearmodels", "snakemake"),
)
# Files of a module's name that belong to it: the list of public names, and a page's template.
COMPANIONS = (".pyi", ".html", ".css", ".js")
IMPORT = re.compile(r"^\s*import (factorworks[\w.]*)", re.MULTILINE)
FROM_IMPORT = re.compile(r"^\s*from (factorworks[\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)


@cache
def versions() -> dict[str, str]:
    return {name: version(name) for name in LIBRARIES}


@cache
def code_hash(*modules: str) -> str:
    """One hash of modules such as "analyses.priors", all that they import, and library versions."""
    paths = with_imports({_path(f"factorworks.{module}") for module in modules})
    hashes = sorted((path.relative_to(PACKAGE).as_posix(), _read(path)[0]) for path in paths)
    return hashlib.sha256(repr((hashes, versions())).encode()).hexdigest()[:16]


def package_hash() -> str:
    """One hash of the whole package."""
    paths = sorted(
        path
        for path in PACKAGE.rglob("[a-z_]*.py")
        if "bundle" not in path.relative_to(PACKAGE).parts
    )
    return hashlib.sha256(repr([_read(path)[0] for path in paths]).encode()).hexdigest()[:16]


def with_imports(paths: set[Path]) -> set[Path]:
    """Some files of Python code, and the modules of the package that they import at any depth."""
    found, waiting = set(), list(paths)
    while waiting:
        path = waiting.pop()
        if path not in found:
            found.add(path)
            waiting += _read(path)[1]
    return found


def _path(module: str) -> Path:
    path = PACKAGE.joinpath(*module.split(".")[1:])
    return path / "__init__.py" if path.is_dir() else path.with_name(f"{path.name}.py")


@cache
def _read(path: Path) -> tuple[str, list[Path]]:
    """A module's hash, and the modules that it imports."""
    files = [path, *filter(Path.is_file, map(path.with_suffix, COMPANIONS))]
    text = "\n".join(file.read_text(encoding="utf-8") for file in files)
    modules = IMPORT.findall(text)
    for module, names in FROM_IMPORT.findall(text):
        modules += [module, *(f"{module}.{name}" for name in re.findall(r"\w+", names))]
    imported = [path for path in map(_path, dict.fromkeys(modules)) if path.is_file()]
    return hashlib.sha256(text.encode()).hexdigest(), imported
