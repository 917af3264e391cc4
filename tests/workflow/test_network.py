"""The workflow against a loopback server."""

import os
import signal
import subprocess
import sys
import threading

import pandas as pd
import pytest
import yaml

from support import (
    ROOT,
    environment,
    french_mirror,
    jobs,
    on_loopback,
    run,
    server,
    serving,
    snakemake,
)

TARGET = "results/net/models.csv"
MOMENTUM = "F-F_Momentum_Factor_CSV.zip"
STUDY = {
    "title": "Online",
    "assets": ["size-mom-25"],
    "models": ["CAPM", "FF6"],
    "common_sample": False,
    "exhibits": {"models": {"kind": "models", "title": "Models"}},
}
CONFIG = ["--configfile", "net.yaml"]


def configure(folder, address):
    config = on_loopback(address) | {"run": ["net"], "studies": {"net": STUDY}}
    (folder / "net.yaml").write_text(yaml.safe_dump(config))


def distances(folder):
    return pd.read_csv(folder / TARGET).query("column == 'AD'").set_index("row")["value"]


def test_a_dead_link_is_tried_in_every_run_and_reruns_nothing_until_it_answers(tmp_path):
    site = french_mirror(tmp_path / "site")
    (site / MOMENTUM).rename(tmp_path / MOMENTUM)
    with server(serving(site)) as (address, seen):
        configure(tmp_path, address)
        output = snakemake(tmp_path, *CONFIG, offline="")
        assert f"the download failed: {address}/{MOMENTUM} (HTTP 404)" in output
        assert distances(tmp_path).isna().to_dict() == {"CAPM": False, "FF6": True}

        seen.clear()
        assert jobs(snakemake(tmp_path, *CONFIG, offline="")) == {"download/french-momentum"}
        assert [request.path for request in seen] == [f"/{MOMENTUM}"]

        seen.clear()
        whole = {
            "--dry-run --forceall": "rule regress:",
            "--summary": TARGET,
            "--rulegraph": "regress",
            "--delete-all-output --dry-run": TARGET,
        }
        for options, expected in whole.items():
            assert expected in snakemake(tmp_path, *CONFIG, *options.split(), offline="")
        snakemake(tmp_path, *CONFIG, "--report", "own.html", offline="")
        assert "models.csv" in (tmp_path / "own.html").read_text(encoding="utf-8") and not seen

        (tmp_path / MOMENTUM).rename(site / MOMENTUM)
        snakemake(tmp_path, *CONFIG, offline="")
        assert distances(tmp_path).notna().all()

        seen.clear()
        french_mirror(site, seed=1)
        assert "Nothing to be done" in snakemake(tmp_path, *CONFIG, offline="") and not seen
        output = run(tmp_path, "factorworks", "refresh", "french-momentum", *CONFIG, offline="")
        assert "values revised" in output and "resources/raw/earlier" in output


def test_the_list_of_sources_says_what_is_on_disk_and_which_links_are_dead(tmp_path):
    site = french_mirror(tmp_path / "site")
    (site / MOMENTUM).rename(tmp_path / MOMENTUM)
    with server(serving(site)) as (address, _):
        configure(tmp_path, address)
        command = ["factorworks", "sources", "french-5", "french-momentum", "aqr", *CONFIG]
        listed = run(tmp_path, *command, mirror=tmp_path)
        probed = run(tmp_path, *command, "--probe", ok=False, offline="")
    assert [line.strip() for line in listed.splitlines()] == [
        "french-5: Five factors",
        "on disk: no",
        "used by: CAPM, FF6; net/models",
        "french-momentum: Momentum factor",
        f"on disk: {tmp_path}",
        "vintage: 1960-01 to 2019-12, 202001 CRSP",
        "used by: FF6; net/models",
        "aqr: Monthly updated value factor",
        "on disk: no",
        "used by: nothing in this run",
    ]
    assert f"works: {address}/F-F_Research_Data_5_Factors_2x3_CSV.zip (1960-01 to" in probed
    assert f"FAILS: {address}/{MOMENTUM} (HTTP 404)" in probed
    assert "no address gives: french-momentum, aqr." in probed
    assert not (tmp_path / "resources").exists()


@pytest.mark.skipif(sys.platform == "win32", reason="it kills a process group")
def test_after_a_kill_in_mid_download_the_next_run_finishes(tmp_path):
    site, stalled, released = french_mirror(tmp_path / "site"), threading.Event(), threading.Event()

    def answer(request):
        if MOMENTUM not in request.path or released.is_set():
            return serving(site)(request)
        request.reply(200, (site / MOMENTUM).read_bytes()[:100], length=10_000)
        stalled.set()
        return released.wait(120)

    with server(answer) as (address, _):
        configure(tmp_path, address)
        command = [
            sys.executable,
            "-m",
            "snakemake",
            TARGET,
            "-c",
            "2",
            "-s",
            ROOT / "Snakefile",
            *CONFIG,
        ]
        options = {"cwd": tmp_path, "env": environment(offline=""), "stderr": subprocess.DEVNULL}
        with subprocess.Popen(command, start_new_session=True, **options) as process:
            try:
                assert stalled.wait(120)
                assert "another run is working" in snakemake(
                    tmp_path, TARGET, *CONFIG, ok=False, offline=""
                )
            finally:
                os.killpg(process.pid, signal.SIGKILL)
                released.set()
        cached = list((tmp_path / "resources/raw").glob("*.zip"))
        assert MOMENTUM not in [path.name for path in cached]
        assert all(path.read_bytes() == (site / path.name).read_bytes() for path in cached)
        snakemake(tmp_path, TARGET, *CONFIG, offline="")
    assert distances(tmp_path).notna().all()
