"""Checks against results that other authors published from the same kind of data."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np
import pandas as pd

from factorworks.frames.align import align, span
from factorworks.fusing.construction import Recipe
from factorworks.fusing.walkforward import REAL_TIME, Schedule, walk

# Lettau and Pelger (2020, Review of Financial Studies 33), Table 2, N = 74, out of sample:
# SR, RMSE α and unexplained variation.
LETTAU_PELGER = {
    ("rp-pca", 3): (0.31, 0.22, 15.33),
    ("pca", 3): (0.10, 0.26, 15.82),
    ("rp-pca", 5): (0.50, 0.15, 12.04),
    ("pca", 5): (0.24, 0.19, 11.95),
}
ALLOWED = {"SR": 0.01, "RMSE α": 0.01, "unexplained": 0.1}
# The correlations that our RX and HML have with Lustig, Roussanov and Verdelhan's, within 0.01.
DEALER_FACTORS = {"RX": ("RX = Mean", 0.98), "HML": ("HML = P5 - P1", 0.90)}


class Comparison(NamedTuple):
    topic: str
    what: str
    printed: float
    ours: float
    other: float  # how far ours may lie from the outside value
    sample: str


def outside_checks(tables: Mapping[str, pd.DataFrame], rx_hml: pd.DataFrame | None) -> pd.DataFrame:
    """As far as the `tables` at hand, and the dollar's RX and HML, allow."""
    rows: list[Comparison] = []
    if "lp-74" in tables:
        rows += _lettau_pelger(tables["lp-74"])
    if rx_hml is not None and "lustig-roussanov-verdelhan" in tables:
        rows += _dealer_factors(rx_hml, tables["lustig-roussanov-verdelhan"])
    return pd.DataFrame(rows, columns=Comparison._fields)


def _lettau_pelger(portfolios: pd.DataFrame) -> Iterator[Comparison]:
    topic = "Lettau and Pelger (2020), Table 2: rolling 240 months, γ = 10"
    (returns,) = align({"lp-74": portfolios}, "1963-11", "2017-12")
    runs = [(Recipe(method), REAL_TIME) for method in ("rp-pca", "pca")]
    records = walk(returns, runs, np.array([10.0]), [3, 5], Schedule(240, rolling=True))
    for (method, k), printed in LETTAU_PELGER.items():
        record = records[Recipe(method), REAL_TIME, k]
        ours, sample = (
            (record.sharpe, record.rmse_alpha, record.unexplained),
            span(record.returns.index),
        )
        for name, theirs, own in zip(ALLOWED, printed, ours, strict=True):
            yield Comparison(
                topic, f"{method.upper()}, K = {k}, {name}", theirs, own, ALLOWED[name], sample
            )


def _dealer_factors(rx_hml: pd.DataFrame, dealers: pd.DataFrame) -> Iterator[Comparison]:
    topic = "Lustig, Roussanov and Verdelhan's developed-currency factors"
    ours, theirs = align({"ours": rx_hml, "theirs": dealers}, "1985-01", "2025-10")
    for factor, (column, expected) in DEALER_FACTORS.items():
        correlation = ours[factor].corr(theirs[column])
        yield Comparison(
            topic, f"Correlation of {factor}", expected, correlation, 0.01, span(ours.index)
        )
