# The config, the data at hand, and the start and the end of a run.
# The short functions that give rules their inputs and params are in inputs/.

import sys
import time
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path

sys.path.insert(0, f"{workflow.basedir}/workflow")

from factorworks import __version__
from factorworks.config.files import read_yaml
from factorworks.errors import InputError, require_known
from factorworks.exhibits.kinds import KINDS
from factorworks.fusing.methods import PAPERS_METHODS
from factorworks.names import distinct
from factorworks.runtime.code_hash import code_hash, package_hash, versions
from factorworks.runtime.exhibits import (
    contents_of,
    exhibit_files,
    exhibits_of,
    figure_names,
    layout_file,
    wanted,
)
from factorworks.runtime.inventory import Inventory
from factorworks.runtime.manifest import describe_missing, describe_source
from factorworks.runtime.reported import exhibits_lacking, report_entries, report_titles
from factorworks.runtime.results_folder import refuse_inputs_among_outputs, remove_stale_exhibits
from factorworks.runtime.summary import download_failure, job_errors, missing_data, summary
from factorworks.runtime.warm_start import start_jobs_warm
from factorworks.sources.locate import offline, run_locator, sha256
from factorworks.sources.publishers import parser_modules
from factorworks.startup import collect_seldom, make_python_safe_for_shells

collect_seldom()
make_python_safe_for_shells()
# Ctrl-C would show a traceback in a job that is still starting. scripts/_job.py lets it in again.
shell.prefix("set -euo pipefail; trap '' INT; ")

STARTED = time.time()
RESOURCES = Path(workflow.basedir, "resources")


wildcard_constraints:
    source="[^/]+",
    assets="[^/]+",
    methods="[^/]+",
    study="[^/.]+",
    exhibit="[^/.]+",
    folder="([^/]+/)?",


# ---- The config and the data at hand


@contextmanager
def plain_errors():
    """Snakemake would show any exception with a traceback."""
    try:
        yield
    except InputError as error:
        sys.exit(f"Error: {error}")


def may_download(source):
    return source.downloadable and not offline() and workflow.is_main_process


def runs_jobs():
    """False for --dry-run, --summary, --rulegraph and the like."""
    return workflow.execution_settings is not None and not workflow.dryrun


def obtain(source):
    """A run downloads a source before giving it up. A dry run counts on it, unless it has failed."""
    if not may_download(source):
        return False
    if not runs_jobs():
        return not download_failure(source.name)
    checkpoints.download.get(source=source.name)
    return False


@plain_errors()
def take_inventory():
    locator = run_locator(changed_folder=bool(workflow.overwrite_workdir))
    # The paths of a user's files start from the folder of the config file that names them.
    files = workflow.overwrite_configfiles or []
    own = [file for file in files if {"study", "own_data"} & set(read_yaml(file))]
    found = Inventory(config, own[-1].parent if own else Path.cwd(), locator, obtain)
    refuse_inputs_among_outputs(found)
    return found


inventory = take_inventory()
settings = inventory.config


def stop_for_lack_of(sources):
    noun = "sources" if len(sources) > 1 else "source"
    sys.exit(f"Error: missing {noun} {', '.join(sources)}.\n{missing_data(inventory, sources)}")


def at_hand(tables):
    return [name for name in tables if not inventory.missing([name])]


# ---- The start and the end of a run


def start_run():
    from filelock import FileLock, Timeout

    global LOCK
    LOCK = FileLock(".snakemake/factorworks.lock", thread_local=False)
    try:
        LOCK.acquire(timeout=0)
    except Timeout:
        sys.exit("Error: another run is working in this folder.")
    for path in remove_stale_exhibits(inventory):
        print(f"Removed {path}, which the study no longer has.", file=sys.stderr)
    # Snakemake's default limit, 100 jobs a second, makes every run wait a second before it ends.
    limit = workflow.scheduling_settings.max_jobs_per_timespan
    if workflow.local_exec and limit and (limit.max_jobs, limit.timespan) == (100, 1):
        workflow.scheduler.job_rate_limiter = None
    start_jobs_warm({job.rule.name for job in workflow.dag.needrun_jobs()})


def print_summary():
    if ASKED_FOR_EVERYTHING:
        print(summary(inventory, exhibits_of(inventory, settings.run)), file=sys.stderr)
