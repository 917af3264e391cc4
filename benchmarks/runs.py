"""`snakemake` on the papers' data: cold, with nothing to do, and after one changed file."""

from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from factorworks.home import HOME
from timing import DATA, command, header, row, seconds

SNAKEMAKE = ["-m", "snakemake", "--cores", "8", "--snakefile", HOME / "Snakefile"]


def main(only: str) -> None:
    header("`snakemake --cores 8`", "time", "largest process")
    with TemporaryDirectory() as papers, TemporaryDirectory() as whole:
        run = partial(_run, only, Path(whole))
        _run(
            only,
            Path(papers),
            "cold, both papers and the report",
            "--config",
            "run=[distance,fusing]",
        )
        run("cold, with the extensions and the sample")
        run("nothing to do")
        run("`check`, after that", "check")
        original = next(folder / "M4.csv" for folder in DATA if (folder / "M4.csv").exists())
        Path(whole, "resources/raw").mkdir(parents=True, exist_ok=True)
        Path(whole, "resources/raw/M4.csv").write_bytes(original.read_bytes() + b"\n")
        run("Table 3, after a change to one model's file", "results/distance/table3.csv")


def _run(only: str, folder: Path, name: str, *words: str) -> None:
    if only in name:
        elapsed, peak = command(folder, *SNAKEMAKE, *words)
        row(name, seconds(elapsed), f"{peak:.0f} MB")
