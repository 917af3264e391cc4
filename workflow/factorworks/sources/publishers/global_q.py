"""Hou, Xue and Zhang's factors and portfolios."""

import io
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from factorworks.sources.archives import read_members
from factorworks.sources.months import from_year_and_month


def q_factors(path: Path, part: str) -> pd.DataFrame:
    table = pd.read_csv(path)
    factors = table[["R_ME", "R_IA", "R_ROE", "R_EG"]].astype(float)
    return factors.set_axis(from_year_and_month(table["year"], table["month"]))


def hxz(
    path: Path, part: str, anomalies: Mapping[str, Sequence[str]], by_size: bool = False
) -> pd.DataFrame:
    """Deciles, or 3 × 5 sorts named `<anomaly>/<size group>/<quintile>`."""
    names, prefix = anomalies[part], "portf_me" if by_size else "portf"
    members = read_members(path, [f"{prefix}_{name}_monthly_*.csv" for name in names])
    sorts = []
    for name, member in zip(names, members, strict=True):
        table = pd.read_csv(io.BytesIO(member))
        ranks = [c for c in table.columns if c.startswith("rank_") and c != "rank_ME"]
        table.index = from_year_and_month(table["year"], table["month"])
        sorted_on = ["rank_ME", *ranks] if by_size else ranks
        wide = table.pivot(columns=sorted_on, values="ret_vw").sort_index(axis=1)
        labels = ["/".join(map(str, [name, *np.atleast_1d(key)])) for key in wide.columns]
        sorts.append(wide.astype(float).set_axis(labels, axis=1))
    return pd.concat(sorts, axis=1)
