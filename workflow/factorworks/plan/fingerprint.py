"""Hashes of the code behind a job. Snakemake does not follow imports, so these go in `params`."""

import hashlib
import re
from functools import cache
from importlib.metadata import version
from pathlib import Path

from factorworks.home import PACKAGE

IMPORT = re.compile(r"^\s*from (factorworks(?:\.\w+)*) import", re.MULTILINE)
LIBRARIES = ("numpy", "scipy", "pandas", "matplotlib", "linearmodels", "snakemake")


@cache
def versions() -> dict[str, str]:
    return {name: version(name) for name in LIBRARIES}


@cache
def _read(module: str) -> tuple[str, list[str]]:
    """The hash of a module and of any template beside it, and the modules that it imports."""
    path = PACKAGE.joinpath(*module.split(".")[1:])
    path = path / "__init__.py" if path.is_dir() else path.with_suffix(".py")
    text = b"".join(map(Path.read_bytes, sorted(path.parent.glob(f"{path.stem}.*"))))
    return hashlib.sha256(text).hexdigest(), IMPORT.findall(text.decode())


def code_hash(*modules: str) -> str:
    """One hash of these modules, all that they import of the package, and library versions."""
    seen, waiting = {}, list(modules)
    while waiting:
        module = waiting.pop()
        if module not in seen:
            seen[module], imports = _read(module)
            waiting += imports
    return hashlib.sha256(repr((sorted(seen.items()), versions())).encode()).hexdigest()[:16]


def package_hash() -> str:
    """One hash of all the code that the workflow runs."""
    modules = [
        path for folder in ("plan", "stages", "exhibits") for path in PACKAGE.glob(f"{folder}/*.py")
    ]
    return code_hash(*(f"factorworks.{path.parent.name}.{path.stem}" for path in modules))
