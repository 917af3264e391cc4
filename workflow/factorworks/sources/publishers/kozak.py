"""Serhiy Kozak's deciles."""

import io
from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from factorworks.sources.archives import read_members
from factorworks.sources.months import from_cells


def kozak(path: Path, part: str, characteristics: Sequence[str]) -> pd.DataFrame:
    members = read_members(path, [f"ret10_{name}.csv" for name in characteristics])
    sorts = []
    for name, member in zip(characteristics, members, strict=True):
        table = pd.read_csv(io.BytesIO(member))
        deciles = table[[f"p{rank}" for rank in range(1, 11)]].to_numpy(float)
        labels = [f"{name}/{rank}" for rank in range(1, 11)]
        sorts.append(pd.DataFrame(100 * deciles, from_cells(table["date"], "%m/%Y"), labels))
    return pd.concat(sorts, axis=1)
