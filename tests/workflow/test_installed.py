"""The built wheel, used from outside the checkout, and the manual's worked examples."""

import os
import re
import shlex
import zipfile

import pandas as pd

import factorworks as fw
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


def test_the_guides_examples_run_and_print_what_it_shows(tmp_path, mirror, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("FACTORWORKS_MIRROR", str(mirror))
    monkeypatch.setenv("MPLBACKEND", "agg")
    same_vintage = str(fw.load("FF3").index[-1]) == "2026-05"
    guide = (ROOT / "docs/guide.md").read_text(encoding="utf-8")
    blocks, names, printed = re.findall(r"```(\w+)\n(.*?)```", guide, re.DOTALL), {}, ""
    assert {kind for kind, _ in blocks} == {"python", "sh", "yaml", "text"}
    for kind, code in blocks:
        if kind == "python":
            exec(code, names)
            printed = capsys.readouterr().out
        elif kind == "yaml":
            (tmp_path / "study.yaml").write_text(code)
        elif kind == "sh":
            for line in code.replace("\\\n", "").splitlines():
                command, _, target = line.partition(" > ")
                printed = run(tmp_path, *shlex.split(command))
                if target:
                    (tmp_path / target).write_text(printed)
        elif same_vintage:
            assert " ".join(code.split()) in " ".join(printed.split())
    assert (tmp_path / "results/reversal/report.html").exists()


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
