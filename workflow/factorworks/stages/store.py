"""Intermediate results: a folder of named tables, as Parquet files."""

import json
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import pandas as pd

Spec = dict[str, Any]
Tables = dict[str, pd.DataFrame]


class Stored(Mapping[str, pd.DataFrame]):
    """One job's output. A table is read when it is first asked for."""

    def __init__(self, path: str | Path) -> None:
        self.path = Path(path)
        self._read: Tables = {}

    def __getitem__(self, name: str) -> pd.DataFrame:
        if name not in self._read:
            if not (self.path / f"{name}.parquet").is_file():
                raise KeyError(name)
            from pyarrow.parquet import ParquetFile

            # pandas' own reader imports Arrow's dataset layer, which doubles a small job's work.
            with ParquetFile(self.path / f"{name}.parquet") as file:
                table = file.read(use_threads=False).to_pandas(use_threads=False)
            self._read[name] = _with_periods(table)
        return self._read[name]

    def json(self) -> Spec:
        """For the jobs whose output is one JSON file."""
        return json.loads(self.path.read_bytes())

    def __iter__(self) -> Iterator[str]:
        return (file.stem for file in sorted(self.path.glob("*.parquet")))

    def __len__(self) -> int:
        return len(list(iter(self)))


Inputs = dict[str, Stored]


def save(tables: Tables, folder: Path) -> None:
    import pyarrow as pa
    from pyarrow.parquet import write_table

    folder.mkdir(parents=True, exist_ok=True)
    for name, table in tables.items():
        if isinstance(table.index, pd.PeriodIndex):
            label = f"period {table.index.freqstr}"
            table = table.set_axis(pd.Index(table.index.astype("int64"), name=label))
        write_table(
            pa.Table.from_pandas(table, nthreads=1),
            folder / f"{name}.parquet",
            use_dictionary=False,
        )


def _with_periods(table: pd.DataFrame) -> pd.DataFrame:
    kind, _, frequency = str(table.index.name).partition(" ")
    if kind != "period":
        return table
    return table.set_axis(pd.PeriodIndex.from_ordinals(table.index.to_numpy(), freq=frequency))
