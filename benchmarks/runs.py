"""`snakemake` on the papers' data against release 0.1.0: cold, idle, and after a changed file."""

import os
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from shutil import unpack_archive
from tempfile import TemporaryDirectory
from unittest.mock import patch

from factorworks.home import HOME
from timing import DATA, command, header, row, seconds

EARLIER = "b65bb00"
Run = Callable[[Path, Path], float]  # seconds, given a Snakefile and a folder to work in


def snakemake(snakefile: Path, folder: Path, *words: str) -> tuple[float, float]:
    folder.mkdir(exist_ok=True)
    return command(folder, "-m", "snakemake", "--cores", "8", "--snakefile", snakefile, *words)


def cold_papers(snakefile: Path, folder: Path) -> float:
    return snakemake(snakefile, folder / "papers", "--config", "run=[distance,fusing]")[0]


def cold_everything(snakefile: Path, folder: Path) -> float:
    return snakemake(snakefile, folder / "whole")[0]


def nothing_to_do(snakefile: Path, folder: Path) -> float:
    return min(snakemake(snakefile, folder / "whole")[0] for _ in range(5))


def one_changed_file(snakefile: Path, folder: Path) -> float:
    original = next(place / "M4.csv" for place in DATA if (place / "M4.csv").exists())
    copy = folder / "whole/resources/raw/M4.csv"
    copy.parent.mkdir(parents=True, exist_ok=True)
    times = []
    for blank_lines in range(1, 6):
        copy.write_bytes(original.read_bytes() + b"\n" * blank_lines)
        times.append(snakemake(snakefile, folder / "whole", "results/distance/table3.csv")[0])
    return min(times)


RUNS: dict[str, Run] = {
    "cold, both papers and the report": cold_papers,
    "cold, with the extensions and the sample": cold_everything,
    "nothing to do": nothing_to_do,
    "Table 3, after a change to one model's file": one_changed_file,
}


def earlier_release(folder: Path) -> Path:
    """Its Snakefile. It runs on the packages that are installed now."""
    subprocess.run(["git", "archive", "-o", folder / "code.zip", EARLIER], cwd=HOME, check=True)
    unpack_archive(folder / "code.zip", folder / "code")
    subprocess.run([sys.executable, "-m", "compileall", "-q", folder / "code"], check=True)
    return folder / "code/Snakefile"


def main(only: str) -> None:
    header("`snakemake --cores 8`", "now", "release 0.1.0", "ratio")
    with TemporaryDirectory() as first, TemporaryDirectory() as second:
        earlier = earlier_release(Path(second))
        for name, run in RUNS.items():
            if only in name:
                now, then = run(HOME / "Snakefile", Path(first)), run(earlier, Path(second))
                row(name, seconds(now), seconds(then), f"{then / now:.2f}×")
        if not only:
            # Only a job that starts afresh counts towards the peak that `command` reports.
            with patch.dict(os.environ, FACTORWORKS_FRESH_JOBS="1"):
                elapsed, peak = snakemake(HOME / "Snakefile", Path(first, "fresh"))
            print(f"\nEverything, with jobs that start afresh: {seconds(elapsed)}, {peak:.0f} MB")
