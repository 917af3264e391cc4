"""The policy rates of the Bank for International Settlements."""

import io
import re
from collections.abc import Mapping
from pathlib import Path

import pandas as pd

from factorworks.sources.archives import open_member
from factorworks.sources.months import from_cells


def bis(path: Path, part: str, areas: Mapping[str, str]) -> pd.DataFrame:
    """Monthly policy rates in percent per year. The file is streamed: most of it is daily."""
    with open_member(path, "*.csv") as member:
        lines = io.BufferedReader(member, 1 << 20)  # type: ignore[type-var]
        kept = [lines.readline(), *(line for line in lines if b"M: Monthly" in line)]
    table = pd.read_csv(io.BytesIO(b"".join(kept)), dtype=str)
    if table.empty:
        return table
    table.columns = [re.split(":", name)[0] for name in table.columns]
    table = table[table["FREQ"] == "M: Monthly"].assign(area=table["REF_AREA"].str[:2])
    rates = table.pivot(index="TIME_PERIOD", columns="area", values="OBS_VALUE")
    values = rates[list(areas.values())].to_numpy(float)
    return pd.DataFrame(values, from_cells(rates.index, "%Y-%m"), list(areas))
