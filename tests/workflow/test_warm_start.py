"""A job that starts as a copy of a warm process behaves as one that starts afresh."""

import json
import sys

import pytest

from factorworks.home import PACKAGE
from support import snakemake

SNAKEFILE = f"""
import sys
sys.path.insert(0, {str(PACKAGE.parent)!r})
from factorworks.runtime.warm_start import start_jobs_warm

onstart:
    start_jobs_warm([])

rule job:
    output: "{{name}}.json"
    script: "scripts/job.py"
"""
SCRIPT = """
import json, os, pathlib, signal, sys
warm = "pandas" in sys.modules
import pandas, threadpoolctl

threads = {pool["num_threads"] for pool in threadpoolctl.threadpool_info()}
seen = {"warm": warm, "threads": list(threads), "left": hasattr(pandas, "left"), "pid": os.getpid()}
pandas.left = True
pathlib.Path(snakemake.output[0]).write_text(json.dumps(seen))
if snakemake.wildcards.name == "raises":
    raise ValueError("no such factor")
if snakemake.wildcards.name == "killed":
    os.kill(os.getpid(), signal.SIGKILL)
"""
pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="other systems start jobs afresh")


def build(folder, names, **options):
    (folder / "scripts").mkdir()
    (folder / "scripts/job.py").write_text(SCRIPT)
    (folder / "Snakefile").write_text(SNAKEFILE)
    targets = [f"{name}.json" for name in names]
    output = snakemake(folder, *targets, "--keep-going", **options)
    return output, {path.stem: json.loads(path.read_text()) for path in folder.glob("*.json")}


def test_jobs_share_nothing_have_one_thread_and_fail_alone(tmp_path, monkeypatch):
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "2")
    (tmp_path / "scipy.py").write_text("import os; os._exit(1)")
    good = [f"job{number}" for number in range(20)]
    output, seen = build(tmp_path, [*good, "raises", "killed"], ok=False)
    assert "ValueError: no such factor" in output
    assert sorted(seen) == sorted(good)
    assert len({job.pop("pid") for job in seen.values()}) == len(good)
    assert all(job == {"warm": True, "threads": [1], "left": False} for job in seen.values())


def test_a_variable_starts_jobs_afresh(tmp_path):
    _, seen = build(tmp_path, ["job"], fresh_jobs=1)
    assert not seen["job"]["warm"]


def test_a_temporary_folder_too_long_for_a_socket_does_not_stop_the_run(tmp_path, monkeypatch):
    deep = tmp_path / ("x" * 120)
    deep.mkdir()
    monkeypatch.setenv("TMPDIR", str(deep))
    _, seen = build(tmp_path, ["job"])
    assert seen["job"]["threads"] == [1]
