"""Intermediate files. Each is a Parquet table that opens in `pandas.read_parquet`."""

import json
from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa
from pyarrow.parquet import ParquetFile, write_table

from factorworks.errors import InputError
from factorworks.frames.named import NamedTable
from factorworks.provenance import RawFile

ATTRS = b"PANDAS_ATTRS"  # where pandas looks for a frame's `attrs`
FRAME_ATTRS = ("french", "skip_checks")  # what later checks need to know of a user's file


def save(table: pd.DataFrame, path: str | Path, attrs: dict[str, Any] | None = None) -> None:
    arrow = pa.Table.from_pandas(table, nthreads=1)
    metadata = arrow.schema.metadata | {ATTRS: json.dumps(attrs or {}).encode()}
    write_table(arrow.replace_schema_metadata(metadata), path, use_dictionary=False)


def save_all(tables: Any, outputs: Any) -> None:
    """Each field of a named tuple of tables, to the rule's output of the same name."""
    for name, table in tables._asdict().items():
        save(table, outputs[name])


def read(path: str | Path) -> pd.DataFrame:
    # pandas' own reader imports Arrow's dataset layer, which doubles a small job's work.
    with ParquetFile(path) as file:
        table = file.read(use_threads=False).to_pandas(use_threads=False)
        table.attrs = json.loads(file.schema_arrow.metadata[ATTRS])
    return table


def read_all(paths: Iterable[str | Path]) -> pd.DataFrame:
    return pd.concat(map(read, paths), ignore_index=True)


def save_returns(table: NamedTable, path: str | Path) -> None:
    """A dated frame, with each period's last day as its `date`."""
    periods = pd.PeriodIndex(table.frame.index)
    dates = periods.asfreq("D", "END").to_timestamp().rename("date")
    attrs = {"frequency": periods.freqstr, "origin": table.origin, "risk_free": table.risk_free}
    attrs |= {key: value for key, value in table.frame.attrs.items() if key in FRAME_ATTRS}
    save(table.frame.set_axis(dates), path, attrs)


def read_returns(path: str | Path) -> NamedTable:
    stored = read(path)
    attrs, periods = (
        stored.attrs,
        pd.DatetimeIndex(stored.index).to_period(stored.attrs["frequency"]),
    )
    frame = pd.DataFrame(stored.to_numpy(), periods.rename(None), stored.columns)
    frame.attrs = {key: attrs[key] for key in FRAME_ATTRS if key in attrs}
    return NamedTable(frame, attrs["origin"], attrs["risk_free"])


def save_raw_files(files: list[RawFile], expected: dict[str, str], path: str | Path) -> None:
    """Refuses files whose hashes are not those that the run began with."""
    for file in files:
        if file.sha256 != expected.get(file.part, file.sha256):
            raise InputError(f"{file.file} changed while the workflow ran. Run it again.")
    Path(path).write_text(json.dumps(list(map(asdict, files)), indent=1), encoding="utf-8")


def read_tables(paths: Iterable[str]) -> dict[str, pd.DataFrame]:
    """The cells of some tables in results/work/<study>/tables/, by `<study>/<exhibit>`."""
    return {f"{path.parts[2]}/{Path(path.stem).stem}": read(path) for path in map(Path, paths)}
