"""The whole cold run against the same run with the literal algorithms in its jobs.

Only the kernels are swapped. The literal run still shares each eigendecomposition between
protocols, blends and numbers of factors, which flatters it.
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd

from factorworks.papers.grading import KEY
from support import checkout
from timing import command, header, row, seconds

AGREEMENT = 1e-8
# These rest on ISR-PCA, whose matrix costs `eigh` its digits where a mean is near zero.
ILL_CONDITIONED = r"ISR|EW|OW"


def main(only: str) -> None:
    with TemporaryDirectory() as first, TemporaryDirectory() as second:
        fast, slow = checkout(Path(first)), checkout(Path(second))
        script, paths = (
            slow / "workflow/scripts/_job.py",
            [str(Path(p).resolve()) for p in sys.path],
        )
        swap = (
            f"sys.path += {paths!r}\nimport literal_kernels\nliteral_kernels.swap(snakemake.rule)\n"
        )
        script.write_text(script.read_text() + swap)
        times = [command(folder, "-m", "snakemake", "--cores", "1")[0] for folder in (fast, slow)]
        ours, theirs = _cells(fast), _cells(slow)
    assert ours[KEY[1:]].equals(theirs[KEY[1:]])
    gaps = (ours["value"] - theirs["value"]).abs() / theirs["value"].abs().clip(lower=1)
    gaps = gaps.fillna((ours["value"].isna() != theirs["value"].isna()).astype(float))
    ill = (ours["row"] + ours["column"]).str.contains(ILL_CONDITIONED)
    header("job", "ours", "literal", "ratio", "cells", "largest gap", "with ISR-PCA", "largest gap")
    agreement = [x for part in (gaps[~ill], gaps[ill]) for x in (len(part), f"{part.max():.0e}")]
    row("cold run, `--cores 1`", *map(seconds, times), f"{times[1] / times[0]:.1f}×", *agreement)
    apart = ours.assign(literal=theirs["value"], gap=gaps)[gaps > AGREEMENT]
    print(f"\n{len(apart)} cells are more than {AGREEMENT:g} apart. The furthest:\n")
    print(apart.nlargest(10, "gap")[[*KEY[1:], "convention", "value", "literal"]].to_string())
    if not gaps[~ill].max() <= AGREEMENT:
        sys.exit(f"The two runs disagree:\n{apart[~ill[apart.index]].to_string()}")


def _cells(folder: Path) -> pd.DataFrame:
    files = sorted(folder.glob("results/*/*.csv"))
    return pd.concat(
        {f"{f.parent.name}/{f.stem}": pd.read_csv(f, dtype={"row": str}) for f in files}
    )
