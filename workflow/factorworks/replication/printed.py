"""The numbers that the papers print."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import pandas as pd

from factorworks.exhibits.table import KEY


def read_printed(path: str | Path) -> pd.DataFrame:
    """`published` stays text, since its digits tell how it was rounded; `printed` is the number."""
    table = pd.read_csv(path, dtype=str, keep_default_na=False)
    return table.assign(printed=table["published"].astype(float))


def lookup(table: pd.DataFrame, column: str) -> dict[tuple[str, ...], float]:
    """One column of a table of cells, by KEY."""
    return dict(zip(map(tuple, table[KEY].to_numpy()), table[column], strict=True))


def cell_name(row: Mapping[Any, Any]) -> str:
    return "/".join(row[key] for key in KEY)
