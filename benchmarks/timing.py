"""Timing calls and commands, and printing the results."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from factorworks.home import HOME
from factorworks.sources.locate import mirrors

# The papers' data, wherever this checkout would find it.
DATA = [folder.resolve() for folder in [HOME / "resources/raw", *mirrors()] if folder.is_dir()]


def timed(call: Callable[[], Any], budget: float = 2.0) -> tuple[float, Any]:
    """The fastest of the calls that fit in `budget` seconds, at least one, and the answer."""
    times: list[float] = []
    while sum(times) < budget and len(times) < 200:
        start = time.perf_counter()
        answer = call()
        times.append(time.perf_counter() - start)
    return min(times), answer


def command(folder: Path, *words: object, mirror: list[Path] = DATA) -> tuple[float, float]:
    """Seconds of `python words`, and the peak memory in MB of its largest process."""
    variables = os.environ | {"FACTORWORKS_MIRROR": os.pathsep.join(map(str, mirror))}
    # A child's peak starts from its parent's size, so a small process stands in between.
    watcher = (
        "import resource, subprocess, sys, time; start = time.perf_counter(); "
        "subprocess.run(sys.argv[1:], check=True, stdout=sys.stderr); "
        "print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    line = [sys.executable, "-c", watcher, sys.executable, *map(str, words)]
    with tempfile.TemporaryFile("w+") as log:
        done = subprocess.run(line, cwd=folder, env=variables, stdout=subprocess.PIPE, stderr=log)
        if done.returncode:
            log.seek(0)
            sys.exit(log.read()[-3000:])
    elapsed, peak = map(float, done.stdout.split())
    return elapsed, peak / (1e6 if sys.platform == "darwin" else 1e3)


def seconds(value: float) -> str:
    return f"{value * 1000:.3g} ms" if value < 0.9995 else f"{value:.4g}"[:4].rstrip(".") + " s"


def header(*heads: str) -> None:
    row(*heads)
    row(*["---"] * len(heads))


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)
