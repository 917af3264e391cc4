"""Measure how far each kind of statistic moves between two vintages of French's files.

    python benchmarks/tolerances.py OLDER_FOLDER MIRROR

It builds the papers' tables on the mirror, and again with the older folder in front, with ff-25
cut to months that both have. It never looks at a printed value.
"""

import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd

from factorworks.home import HOME
from factorworks.papers.paper import load_paper

TABLES = [f"distance/table{n}" for n in (2, 3, 4, 5, 7)] + ["fusing/table6"]
ALLOWANCES = {
    f"{paper}/{column}": allowance
    for paper in ("distance", "fusing")
    for column, allowance in load_paper(paper).allowances.items()
}
COMMON_MONTHS = "studies: {fusing: {fusing: {assets: {ff-25: {end: 2019-12}}}}}"


def tables(*mirrors: str) -> pd.DataFrame:
    with TemporaryDirectory() as folder:
        Path(folder, "months.yaml").write_text(COMMON_MONTHS)
        command = [sys.executable, "-m", "snakemake", *(f"results/{name}.csv" for name in TABLES)]
        command += ["-s", str(HOME / "Snakefile"), "--cores", "2", "--configfile", "months.yaml"]
        search = os.pathsep.join(str(Path(mirror).resolve()) for mirror in mirrors)
        settings = {"FACTORWORKS_MIRROR": search, "FACTORWORKS_OFFLINE": "1"}
        subprocess.run(
            command, cwd=folder, env=os.environ | settings, check=True, capture_output=True
        )
        cells = pd.concat({name: pd.read_csv(f"{folder}/results/{name}.csv") for name in TABLES})
    cells = cells.reset_index(names=["table", "line"]).query(
        "convention.isna() or convention == 'published'"
    )
    # French's test assets with exact factors; σ* is computed on the stand-in for ghz-85 only.
    return cells[cells["stand_in"].isna() | (cells["column"] == "sigma_star")]


def main(older: str, mirror: str) -> None:
    new, old = tables(mirror), tables(older, mirror)
    cells = new.merge(old, on=["table", "panel", "row", "column"], suffixes=("", "_old"))
    cells["kind"] = (cells["table"].str.partition("/")[0] + "/" + cells["column"]).map(
        {key: allowance.kind for key, allowance in ALLOWANCES.items()}
    )
    print(
        "| allowance | cells | median move | 95% within | in use |\n| --- | --- | --- | --- | --- |"
    )
    for name, allowance in {each.kind: each for each in ALLOWANCES.values()}.items():
        own = cells[cells["kind"] == name]
        moves = (own["value"] - own["value_old"]).abs() / (
            own["value_old"].abs() if allowance.relative else 1
        )
        sizes = moves.median(), moves.quantile(0.95), allowance.size
        texts = [f"{size:.1%}" if allowance.relative else f"{size:.4f}" for size in sizes]
        print(f"| {name} | {len(own)} | {' | '.join(texts)} |")


if __name__ == "__main__":
    main(*sys.argv[1:])
