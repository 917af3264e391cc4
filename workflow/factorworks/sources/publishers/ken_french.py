"""Ken French's data library."""

from pathlib import Path

import pandas as pd

from factorworks.sources.french import read_french


def french(path: Path, part: str) -> pd.DataFrame:
    return read_french(path)


def french_grid(path: Path, part: str) -> pd.DataFrame:
    """A 5 × 5 sort, with portfolios named (size, characteristic)."""
    names = [f"({i},{j})" for i in range(1, 6) for j in range(1, 6)]
    return read_french(path).set_axis(names, axis=1)


def french_deciles(path: Path, part: str) -> pd.DataFrame:
    deciles = read_french(path).iloc[:, -10:]
    if not (deciles.columns[0].startswith("Lo") and deciles.columns[-1].startswith("Hi")):
        raise ValueError("its last ten columns are not deciles")
    return deciles.set_axis([f"{part}/{rank}" for rank in range(1, 11)], axis=1)
