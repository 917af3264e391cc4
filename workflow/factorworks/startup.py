"""Settings for the short-lived processes: a command, or one job of the workflow."""

import atexit
import gc
import os
import re
import sys


def collect_seldom() -> None:
    """Searching the imported libraries for garbage, while they load and again at exit, would
    take a fifth of a small job's time."""
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)


def make_python_safe_for_shells() -> None:
    """Snakemake puts `sys.executable` in a job's command without quotes (its issue 2645). So where
    the path has a space or the like, the same interpreter goes by its bare name, through PATH."""
    if re.search(r"[^\w/\\:.-]", sys.executable):
        folder, sys.executable = os.path.split(sys.executable)
        os.environ["PATH"] = os.pathsep.join([folder, os.environ.get("PATH", os.defpath)])
