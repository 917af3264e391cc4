"""Bring .venv to a working state with the pinned packages: `python envs/install.py [dev|bench]`.

It does nothing when all is well. It uses the standard library alone and starts under Python 3.8,
so that an old Python can find a newer one.
"""

from __future__ import annotations

import argparse
import hashlib
import json
import os
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
VENV_PYTHON = str(VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))
RECORD = VENV / "installed.json"
# Each set holds those before it.
PINS = {"run": "requirements.txt", "dev": "requirements-dev.txt", "bench": "requirements-bench.txt"}
OLDEST = (3, 11)
WITH_WHEELS = [(3, 13), (3, 12), (3, 11)]  # under these, no pinned package needs a compiler

DESCRIBE = """
import importlib.util, json, os, sys
has = [bool(importlib.util.find_spec(name)) for name in ("pip", "ensurepip")]
print(json.dumps([sys.version_info[:2], os.path.realpath(sys.base_prefix), *has]))
"""


class Python(NamedTuple):
    command: list[str]
    version: tuple[int, int]
    home: str  # a virtual environment has that of the Python that made it
    has_pip: bool
    has_ensurepip: bool

    @property
    def name(self) -> str:
        return "Python {}.{}".format(*self.version)


def find(*command: str) -> Python | None:
    """The Python that a command starts, if it starts one."""
    try:
        answer = subprocess.run([*command, "-c", DESCRIBE], capture_output=True, check=True)
        version, *rest = json.loads(answer.stdout)
    except (OSError, ValueError, subprocess.CalledProcessError):
        return None
    return Python(list(command), tuple(version), *rest)


def choose(only_this: bool) -> Python:
    """This Python or, if the pins have no wheels for it, another that is installed."""
    this = find(sys.executable)
    assert this
    if not only_this and this.version not in WITH_WHEELS:
        for major, minor in WITH_WHEELS:
            other = find(f"python{major}.{minor}") or find("py", f"-{major}.{minor}")
            if other:
                return other
    if this.version < OLDEST:
        sys.exit(f"factorworks needs Python 3.11 or later, not {this.name}. See docs/install.md.")
    return this


def create(python: Python, afresh: bool) -> None:
    """Make .venv, or give it the pip that it lacks."""
    if not (python.has_ensurepip or python.has_pip):
        package = "python{}.{}-venv".format(*python.version)
        sys.exit(
            f"{python.name} has no pip to put in .venv. On Debian or Ubuntu, run "
            f"`sudo apt install {package}`, and then this command again."
        )
    print(f"Setting up .venv with {python.name}.", flush=True)
    options = ["--clear"] if afresh else []
    if python.has_ensurepip:
        run(*python.command, "-m", "venv", *options, str(VENV))
    else:
        run(*python.command, "-m", "venv", "--without-pip", *options, str(VENV))
        run(*python.command, "-m", "pip", "--python", VENV_PYTHON, "install", "--quiet", "pip")


def prepare(only_this: bool) -> Python:
    """The Python of a .venv that works, has pip, and is of the Python that was asked for."""
    present, record = find(VENV_PYTHON), read_record()
    # An environment's commands hold its path, so one that was moved or copied is broken.
    if record and record["folder"] != str(VENV.resolve()):
        present = None
    if present and present.has_pip and not only_this and (record or present.version in WITH_WHEELS):
        return present
    wanted = choose(only_this)
    same = present is not None and (present.version, present.home) == (wanted.version, wanted.home)
    if not (present and same and present.has_pip):
        create(wanted, afresh=not same)
    return wanted


def install(python: Python, pins: str) -> None:
    """Install a set of pins and the project, unless that was done since they last changed."""
    files = [ROOT / "pyproject.toml", *(ROOT / "envs" / name for name in PINS.values())]
    digest = hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()
    record, sets = read_record(), list(PINS)
    if record.get("digest") == digest and sets.index(record["pins"]) >= sets.index(pins):
        return
    print(f"Installing envs/{PINS[pins]}. The first time takes a few minutes.", flush=True)
    advice = ""
    if python.version not in WITH_WHEELS:
        advice = (
            f" Under {python.name} some packages need a C compiler and Python's headers. "
            "Install those, or Python 3.13, and run this command again. See docs/install.md."
        )
    pip = [VENV_PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    run(*pip, "-r", f"envs/{PINS[pins]}", advice=advice)
    run(*pip, "--no-deps", "-e", ".")
    # Compiling the package spares each of the workflow's jobs that work.
    run(VENV_PYTHON, "-m", "compileall", "-q", "workflow/factorworks")
    record = {"folder": str(VENV.resolve()), "digest": digest, "pins": pins}
    RECORD.write_text(json.dumps(record), encoding="utf-8")


def read_record() -> dict[str, str]:
    """What the last finished installation was, if there was one."""
    try:
        return json.loads(RECORD.read_bytes())
    except (OSError, ValueError):
        return {}


def run(*command: str, advice: str = "") -> None:
    if subprocess.run(command, cwd=ROOT).returncode:
        sys.exit(f"The set-up failed at: {' '.join(command)}.{advice}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pins", nargs="?", choices=list(PINS), default="run")
    parser.add_argument(
        "--this-python", action="store_true", help="make .venv anew if it is of another Python"
    )
    arguments = parser.parse_args()
    install(prepare(arguments.this_python), arguments.pins)
