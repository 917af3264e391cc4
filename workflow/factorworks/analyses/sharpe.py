"""Intervals and paired tests for the methods' real-time Sharpe ratios."""

import math

import pandas as pd

from factorworks.fusing.methods import RX_HML
from factorworks.fusing.sharpe_tests import sharpe_difference, sharpe_interval

BENCHMARKS = ("RP-PCA", RX_HML)


def sharpe_tests(measures: pd.DataFrame, paths: pd.DataFrame) -> pd.DataFrame:
    """A row per number of factors and method, with Sharpe ratios per year."""
    paths = paths[paths["protocol"] == "real-time"]
    returns = {key: path["returns"].to_numpy() for key, path in paths.groupby(["K", "method"])}
    tested = measures.query("protocol == 'real-time' and part == 'out-of-sample'")
    rows = []
    for row in tested.sort_values("K", kind="stable").to_dict("records"):
        own, yearly = returns[row["K"], row["method"]], math.sqrt(row["per_year"])
        _, low, high = sharpe_interval(own)
        row |= {"SR_low": yearly * low, "SR_high": yearly * high}
        for benchmark in BENCHMARKS:
            if (row["K"], benchmark) in returns and benchmark != row["method"]:
                test = sharpe_difference(own, returns[row["K"], benchmark])
                row[f"difference vs {benchmark}"] = yearly * test.difference
                row[f"p vs {benchmark}"] = test.p
        rows.append(row)
    return pd.DataFrame(rows)
