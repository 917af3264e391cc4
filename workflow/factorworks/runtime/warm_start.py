"""Start each local job as a copy of a process that has imported the libraries already.

Importing pandas takes longer than most jobs' work. A job is still a process of its own that runs
its rule's script. Snakemake has no setting for how a script's process starts, so this replaces
the method that starts it.
"""

import multiprocessing.connection
import multiprocessing.forkserver
import os
import runpy
import signal
import sys
import threading
from collections.abc import Collection
from importlib.machinery import ModuleSpec
from subprocess import CalledProcessError
from typing import Any

# Never a module of this package: a job imports those itself, from the code that was hashed.
LIBRARIES = [
    "snakemake.io",
    "snakemake.iocontainers",
    "snakemake.logging",
    "runpy",
    "pandas",
    "pandas.core.arrays.arrow.extension_types",
    "pyarrow.parquet",
    "pyarrow.pandas_compat",
    "scipy.special",
    "scipy.linalg",
]
FIGURE_LIBRARIES = [
    "matplotlib.figure",
    "matplotlib.backends.backend_agg",
    "matplotlib.backends.backend_pdf",
    "fontTools.subset",
]
# Snakemake sets these for each job, but the libraries read them when they are imported.
THREAD_COUNTS = ("OMP", "GOTO", "OPENBLAS", "MKL", "NUMEXPR")
# `multiprocessing` loses an exit status if two threads look for it at once.
_ONE_AT_A_TIME = threading.Lock()


def start_jobs_warm(rules: Collection[str]) -> None:
    """For a run of these rules. Only Linux copies a process safely once the libraries are in it."""
    if sys.platform != "linux" or os.environ.get("FACTORWORKS_FRESH_JOBS") == "1":
        return
    from snakemake.script import PythonScript

    try:
        _start_server([*LIBRARIES, *FIGURE_LIBRARIES] if "figure" in rules else LIBRARIES)
    except OSError:  # no socket can be made in the temporary folder
        return
    start_fresh = PythonScript.execute_script

    def execute_script(job: Any, path: str, edit: bool = False) -> None:
        elsewhere = job.conda_env or job.container_img or job.env_modules
        if elsewhere or job.bench_record is not None or job.threads != 1:
            start_fresh(job, path, edit)
        else:
            _run_in_copy(path, job.resources.get("tmpdir"))

    PythonScript.execute_script = execute_script


def _start_server(libraries: list[str]) -> None:
    os.environ.update({f"{name}_NUM_THREADS": "1" for name in THREAD_COUNTS})
    # Else a user's own `random.py` in the working folder would be imported.
    os.environ["PYTHONSAFEPATH"] = "1"
    # Else every job would import Snakemake's command line again.
    sys.modules["__main__"].__spec__ = ModuleSpec("__main__", None)
    multiprocessing.forkserver.set_forkserver_preload(libraries)
    # The server inherits this, so Ctrl-C shows no traceback. scripts/_job.py lets it in again.
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        multiprocessing.forkserver.ensure_running()
    finally:
        signal.signal(signal.SIGINT, handler)


def _run_in_copy(path: str, temporary: str | None) -> None:
    process = multiprocessing.get_context("forkserver").Process(
        target=_run_script, args=(path, temporary)
    )
    with _ONE_AT_A_TIME:
        process.start()
    multiprocessing.connection.wait([process.sentinel])
    with _ONE_AT_A_TIME:
        process.join()
    if process.exitcode:
        raise CalledProcessError(process.exitcode, path)


def _run_script(path: str, temporary: str | None) -> None:
    """What `python path` does."""
    if temporary:
        os.environ["TMPDIR"] = temporary
    try:
        runpy.run_path(path, run_name="__main__")
    except (Exception, KeyboardInterrupt) as error:
        sys.excepthook(type(error), error, error.__traceback__)
        sys.exit(1)
