"""The built wheel, used from outside the checkout, and the manual's worked examples."""

import os
import re
import shlex
import subprocess
import sys
import zipfile

import pandas as pd

from support import ROOT, french_mirror, run


def test_the_wheel_carries_the_workflow(tmp_path, monkeypatch):
    run(ROOT, "hatchling", "build", "--target", "wheel", "--directory", tmp_path)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "site"), prepend=os.pathsep)
    (tmp_path / "empty").mkdir()
    output = run(tmp_path / "empty", "factorworks", "replicate", "results/sample/models.csv")
    assert str(tmp_path / "site/factorworks/bundle") in output
    assert pd.read_csv(tmp_path / "empty/results/sample/models.csv")["value"].notna().all()
    assert "report" in run(tmp_path / "empty", "factorworks", "replicate", "--dry-run")


def test_the_guides_examples_run_and_print_what_it_shows(tmp_path):
    guide = (ROOT / "docs/guide.md").read_text(encoding="utf-8")
    blocks, printed = re.findall(r"```(\w+)\n(.*?)```", guide, re.DOTALL), ""
    assert {kind for kind, _ in blocks} == {"python", "sh", "yaml", "text"}
    for kind, code in blocks:
        if kind == "python":
            done = subprocess.run(
                [sys.executable, "-c", code], cwd=tmp_path, capture_output=True, text=True
            )
            assert done.returncode == 0, done.stderr
            printed = done.stdout
        elif kind == "yaml":
            (tmp_path / "study.yaml").write_text(code)
        elif kind == "sh":
            lines = code.replace("\\\n", "").splitlines()
            printed = "".join(run(tmp_path, *shlex.split(line, comments=True)) for line in lines)
        else:
            assert code in printed
    assert (tmp_path / "results/momentum/report.html").exists()


def test_vintages_shows_what_moves_between_two_mirrors(tmp_path):
    french_mirror(tmp_path / "new")
    french_mirror(tmp_path / "other", seed=1)
    (tmp_path / "old").mkdir()
    (tmp_path / "other/F-F_Momentum_Factor_CSV.zip").rename(
        tmp_path / "old/F-F_Momentum_Factor_CSV.zip"
    )
    assert "ranks move" in " ".join(run(tmp_path, "factorworks", "vintages", "old", "new").split())
    moves = pd.read_csv(tmp_path / "results/vintages/results/extensions/vintages.csv").query(
        "column == 'AD_change'"
    )
    assert list(moves.loc[moves["value"].abs() > 0, "row"]) == ["FF6"]
