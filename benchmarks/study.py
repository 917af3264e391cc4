"""A study with every section on five sets of assets, against the same work in one process."""

import runpy
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from factorworks.home import HOME
from timing import command, header, row, seconds

STUDY = """
study:
  name: everything
  start: 1972-07
  assets: [ff-25, size-mom-25, ff-15, ff-150, lp-74]
  published_models: all
  models: {Carhart: [MKT, SMB, HML, UMD]}
  describe:
  scorecard:
  compare_sharpe:
  alpha_test:
  risk_premia:
  hj_distance:
  model_probabilities: {forced: [MKT]}
  subsamples: {first-half: {half: first, exhibits: [scorecard]}}
  priors: {benchmarks: [FF6]}
  bootstrap:
  search:
  history: {after: 2005-12}
  spanning: {candidates: [UMD], models: [FF5]}
  fusing: {benchmark: MKT}
"""


def main(only: str) -> None:
    header("a study with every section", "jobs", "workflow", "one process", "ratio")
    for cores in ("8", "1"):
        with TemporaryDirectory() as name:
            folder = Path(name)
            (folder / "study.yaml").write_text(STUDY)
            words = ["--snakefile", HOME / "Snakefile", "--configfile", "study.yaml"]
            words += ["--cores", cores, "--skip-script-cleanup"]
            workflow = command(folder, "-m", "snakemake", *words)[0]
            start = f"import sys; sys.path[:0] = {sys.path!r}; import study; study.replay()"
            alone = command(folder, "-c", start)[0]
            times = [seconds(workflow), seconds(alone), f"{workflow / alone:.2f}×"]
            row(f"`--cores {cores}`", len(scripts(folder)), *times)


def scripts(folder: Path) -> list[Path]:
    """The scripts that Snakemake wrote for the jobs, in the order in which it started them."""
    return sorted(folder.glob(".snakemake/scripts/*.py"), key=lambda path: path.stat().st_mtime_ns)


def replay() -> None:
    for script in scripts(Path()):
        sys.modules.pop("_job", None)
        runpy.run_path(str(script), run_name="__main__")
