"""What a newcomer sees, from an environment in an awkward folder."""

import os
import re
import subprocess
import sys
import venv

from support import ROOT


def test_python_may_have_a_space_in_its_path_and_each_step_takes_one_line(tmp_path):
    folder = tmp_path / "Ann's Project (new)" / ".venv"
    venv.create(folder, symlinks=os.name != "nt")
    packages = "\n".join([str(ROOT / "workflow"), *sys.path])
    (next(folder.rglob("site-packages")) / "outer.pth").write_text(packages)
    python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    target = "results/work/data/excess_returns/sample-sorts.parquet"
    command = [python, "-m", "factorworks", "replicate", target]
    done = subprocess.run(command, cwd=folder.parent, capture_output=True, text=True)
    assert done.returncode == 0 and (folder.parent / target).exists(), done.stderr
    steps = re.findall(r"^\[.*", done.stderr, re.MULTILINE)
    assert steps == ["[1/2] parse linearmodels", "[2/2] excess_returns sample-sorts"]
    assert len(done.stderr.splitlines()) <= 4
    (log,) = folder.parent.glob(".snakemake/log/*.log")
    assert f"output: {target}" in log.read_text()
