"""Time and peak memory when the assets, the periods or the models grow tenfold."""

import sys
from pathlib import Path

import numpy as np
import pandas as pd

import factorworks as fw
from factorworks.analyses.protocols import (
    REAL_TIME_PROTOCOLS,
    Design,
    Panel,
    fusing_tables,
    outcomes,
)
from factorworks.analyses.sample import load_sample
from simulated import Size, simulated
from timing import command, header, row, seconds

SIZES = [
    Size(370, 700, 20),
    Size(3700, 700, 20),
    Size(370, 1500, 20),
    Size(370, 15_000, 20),
    Size(370, 700, 200),
]
JOBS = {
    "the data alone": lambda x, f, models: None,
    "compare": fw.compare,
    "AD at 101 σ": lambda x, f, models: fw.average_distance(x, f, np.linspace(0, 1, 101)),
    "bootstrap": fw.bootstrap,
    "search": lambda x, f, models: fw.search_models(x, f),
    "describe": lambda x, f, models: fw.describe(x),
    "compare_sharpe": lambda x, f, models: fw.compare_sharpe(f, models),
    "risk_premia": lambda x, f, models: fw.risk_premia(x, f).note,
    "hj_distance": lambda x, f, models: fw.hj_distance(x, f),
    "alpha_test": lambda x, f, models: fw.alpha_test(x, f),
    "scorecard": fw.scorecard,
    "walk-forward sr-pca": lambda x, f, models: fw.walk_forward(x, "sr-pca"),
    "walk-forward isr-pca": lambda x, f, models: fw.walk_forward(x, "isr-pca"),
    "baselines": lambda x, f, models: fw.baselines(x),
    "six records in one pass": lambda x, f, models: six_records(x),
}


def six_records(returns: pd.DataFrame) -> None:
    """What a study's fusing job does, for three methods and two numbers of factors."""
    sample, design = load_sample(returns), Design(["pca", "rp-pca", "corr-pca"], [3, 5], [0, 10])
    fusing_tables(sample, design, outcomes(Panel(sample.returns), design, REAL_TIME_PROTOCOLS[:1]))


def main(only: str) -> None:
    """Each cell is a process of its own, start-up and simulation included."""
    header("assets × periods", *map(str, SIZES))
    here = Path(__file__).parent
    for job in (job for job in JOBS if only in job):
        start = f"import sys; sys.path[:0] = {sys.path!r}; import scale; scale.cell({job!r}, %d)"
        cells = [command(here, "-c", start.replace("%d", str(i))) for i in range(len(SIZES))]
        row(job, *(f"{seconds(elapsed)}, {peak:.0f} MB" for elapsed, peak in cells))


def cell(job: str, size: int) -> None:
    JOBS[job](*simulated(SIZES[size]))
