"""Reading large text files, against pandas.read_csv with the same date parsing and pivot.

Times are the CPU time of the fastest of five calls. factorworks also checks every value.
"""

import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
import pandas as pd

from factorworks.readers.files import read_returns
from timing import header, row, seconds


def cpu_time(call: Callable[[], pd.DataFrame]) -> tuple[float, pd.DataFrame]:
    times = []
    for _ in range(5):
        start = time.process_time()
        answer = call()
        times.append(time.process_time() - start)
    return min(times), answer


def returns(periods: int, series: int, frequency: str) -> pd.DataFrame:
    values = np.random.default_rng(0).normal(0.5, 4, (periods, series)).round(4)
    dates = pd.date_range("1960", periods=periods, freq=frequency, name="date")
    return pd.DataFrame(values, dates).add_prefix("P")


def files(path: Path) -> Iterator[tuple[str, Callable[[], pd.DataFrame]]]:
    """Write each kind of file to `path` in turn, and give the pandas call that reads it."""

    def wide(date_format: str = "%Y-%m-%d", **options: str) -> Callable[[], pd.DataFrame]:
        return lambda: pd.read_csv(
            path, index_col=0, parse_dates=True, date_format=date_format, **options
        )

    def long() -> pd.DataFrame:
        rows = pd.read_csv(path, parse_dates=["date"], date_format="%Y-%m-%d")
        return rows.pivot(index="date", columns="asset", values="ret")

    monthly, daily = returns(720, 2000, "ME"), returns(15_000, 100, "B")
    monthly.to_csv(path)
    yield "wide, 720 months × 2,000", wide()
    daily.to_csv(path)
    yield "wide, 15,000 days × 100", wide()
    daily.mask(daily.index.to_series().dt.year < 1980, axis=0).assign(P0=daily["P0"]).to_csv(
        path, na_rep="NA", date_format="%m/%d/%Y"
    )
    yield "the same with NA and US dates", wide("%m/%d/%Y")
    daily.to_csv(path, sep=";", decimal=",")
    yield "the same with decimal commas", wide(sep=";", decimal=",")
    daily.to_csv(path, sep=" ")
    yield "the same with spaces", wide(sep=r"\s+")
    monthly.rename_axis(columns="asset").stack().rename("ret").to_csv(path)
    yield "long, 1,440,000 rows", long


def main(only: str) -> None:
    header("file", "factorworks", "pandas", "ratio")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "returns.csv")
        for name, with_pandas in files(path):
            if only not in name:
                continue
            ours, frame = cpu_time(lambda: read_returns(path, "percent"))
            theirs, expected = cpu_time(with_pandas)
            np.testing.assert_allclose(frame, expected[frame.columns], rtol=1e-12)
            row(name, seconds(ours), seconds(theirs), f"{ours / theirs:.2f}")
