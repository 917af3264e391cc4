"""Checks against results that other authors published from the same kind of data."""

from collections.abc import Iterator

import numpy as np

from factorworks.frames.align import align, span
from factorworks.fusing.construction import Recipe
from factorworks.fusing.walkforward import REAL_TIME, Schedule, walk
from factorworks.papers.fusing.evidence import Evidence, Line

# Lettau and Pelger (2020, Review of Financial Studies 33), Table 2, N = 74, out of sample.
LETTAU_PELGER = {
    ("rp-pca", 3): (0.31, 0.22, 15.33),
    ("pca", 3): (0.10, 0.26, 15.82),
    ("rp-pca", 5): (0.50, 0.15, 12.04),
    ("pca", 5): (0.24, 0.19, 11.95),
}
MEASURES = {
    "SR": ("sharpe", 0.01),
    "RMSE α": ("rmse_alpha", 0.01),
    "unexplained": ("unexplained", 0.1),
}
# The correlations that our RX and HML have with Lustig, Roussanov and Verdelhan's, within 0.01.
DEALER_FACTORS = {"RX": ("RX = Mean", 0.98), "HML": ("HML = P5 - P1", 0.90)}


def outside(evidence: Evidence) -> Iterator[Line]:
    """`other` is how far ours may lie from the outside value."""
    if evidence.has("lp-74"):
        (returns,) = align({"lp-74": evidence.data["lp-74"]["table"]}, "1963-11", "2017-12")
        runs = [(Recipe(method), REAL_TIME) for method in ("rp-pca", "pca")]
        records = walk(returns, runs, np.array([10.0]), [3, 5], Schedule(240, rolling=True))
        for (method, k), printed in LETTAU_PELGER.items():
            record = records[Recipe(method), REAL_TIME, k]
            for (name, (measure, allowed)), value in zip(MEASURES.items(), printed, strict=True):
                yield Line(
                    "Lettau and Pelger (2020), Table 2: rolling 240 months, γ = 10",
                    f"{method.upper()}, K = {k}, {name}",
                    value,
                    getattr(record, measure),
                    allowed,
                    span(record.returns.index),
                )
    if evidence.has("fx-USD", "lustig-roussanov-verdelhan"):
        theirs = evidence.data["lustig-roussanov-verdelhan"]["table"]
        ours, theirs = align({"ours": evidence.currencies("USD", "factors"), "theirs": theirs})
        for factor, (column, expected) in DEALER_FACTORS.items():
            topic = "Lustig, Roussanov and Verdelhan's developed-currency factors"
            correlation = ours[factor].corr(theirs[column])
            yield Line(
                topic, f"Correlation of {factor}", expected, correlation, 0.01, span(ours.index)
            )
