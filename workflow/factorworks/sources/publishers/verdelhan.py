"""Adrien Verdelhan's exchange rates and interest differentials."""

from collections.abc import Mapping
from pathlib import Path

import pandas as pd

from factorworks.sources.months import from_cells


def verdelhan(path: Path, part: str, countries: Mapping[str, str]) -> pd.DataFrame:
    """`change/<code>`, in log units per USD, and `differential/<code>`: monthly decimals."""
    kinds = {"change": "Changes in Exchange Rates", "differential": "Interest Rate Differences"}
    sheets = pd.read_excel(path, list(kinds.values()), index_col=0, engine="calamine")
    series = {
        f"{kind}/{code}": sheets[sheet][country].astype(float)
        for kind, sheet in kinds.items()
        for code, country in countries.items()
    }
    table = pd.DataFrame(series)
    return table.set_axis(from_cells(table.index, "%Y-%m-%d"))
