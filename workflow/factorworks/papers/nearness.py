"""How near the print our numbers come where they rest on stand-in data."""

import pandas as pd

# A rank correlation needs a few models or methods to say anything.
FEWEST_RANKED = 4


def nearness(graded: pd.DataFrame, ranked_by: str) -> pd.DataFrame:
    """A row per panel whose cells are all stand-ins: the share within tolerance, and Spearman's
    correlation of its models or methods with the print, by the column `ranked_by`."""
    graded = graded.assign(
        printed=graded["published"].astype(float), stand_in=graded["status"] == "stand-in"
    )
    graded["within"] = (graded["replicated"] - graded["printed"]).abs() <= graded["tolerance"]
    rows = []
    for (exhibit, panel), cells in graded.groupby(["exhibit", "panel"], sort=False):
        if cells["stand_in"].all() and len(cells) > 1:
            ranked = (
                cells.loc[cells["column"] == ranked_by, ["printed", "replicated"]].dropna().rank()
            )
            correlation = float("nan")
            if len(ranked) >= FEWEST_RANKED and ranked.nunique().min() > 1:
                correlation = ranked["printed"].corr(ranked["replicated"])
            rows.append((exhibit, panel, len(cells), cells["within"].mean(), correlation))
    columns = ["exhibit", "panel", "cells", "share_within", "rank_correlation"]
    return pd.DataFrame(rows, columns=columns).assign(ranked_by=ranked_by)
