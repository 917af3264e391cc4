"""Printed numbers recomputed as the text says, and under the convention that reproduces them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd

from factorworks.frames.align import align, span
from factorworks.fusing.construction import Recipe
from factorworks.fusing.insample import Fit, fit
from factorworks.fusing.record import Record
from factorworks.fusing.walkforward import Schedule, Timing, walk
from factorworks.pricing.distance import distance_metrics
from factorworks.pricing.regression import regress

NUMERAIRES = ("USD", "JPY", "AUD", "GBP")
PEEKING = Timing(test_period_in_window=True)


class Line(NamedTuple):
    topic: str
    what: str
    printed: float
    ours: float
    other: float
    sample: str = ""


@dataclass(frozen=True)
class Evidence:
    """The printed numbers and the portfolios at hand, on the papers' samples."""

    printed: Mapping[tuple[str, ...], float]
    data: Mapping[str, Mapping[str, pd.DataFrame]]

    def has(self, *names: str) -> bool:
        return all(name in self.data for name in names)

    def ff25(self, kind: str) -> pd.DataFrame:
        return align({"ff-25": self.data["ff-25"][kind]}, "1963-11", "2024-12")[0]

    def currencies(self, numeraire: str, kind: str = "table") -> pd.DataFrame:
        return align({numeraire: self.data[f"fx-{numeraire}"][kind]}, "1985-01", "2025-10")[0]

    def fusing(self, assets: str, count: int, part: str, row: str, column: str) -> float:
        exhibit = "table6" if assets == "ff-25" else "table3"
        return self.printed["fusing", exhibit, f"{assets}/K={count}/{part}", row, column]


def as_table(lines: Iterator[Line]) -> pd.DataFrame:
    return pd.DataFrame(lines, columns=Line._fields)


def fitted(returns: pd.DataFrame, method: str, construction: str, gamma: float, count: int) -> Fit:
    recipe = Recipe(method, construction)
    return fit(returns, [recipe], np.array([gamma]), [count])[recipe, count]


def walked(returns: pd.DataFrame, method: str, gamma: float, count: int, timing: Timing) -> Record:
    run = Recipe(method, "tables"), timing
    return walk(returns, [run], np.array([gamma]), [count], Schedule())[*run, count]


def conventions(evidence: Evidence) -> Iterator[Line]:
    """`ours` follows the text, and `other` the convention."""
    yield _sigma_scale(evidence.printed)
    if evidence.has("size-mom-25", "french-5"):
        yield _mean_absolute_return(evidence)
    if evidence.has("ff-25"):
        yield from _size_and_value(evidence)
    for numeraire in (code for code in NUMERAIRES if evidence.has(f"fx-{code}")):
        records = [
            walked(evidence.currencies(numeraire), "pca", -1, 2, t) for t in (Timing(), PEEKING)
        ]
        yield Line(
            "Test month in the window",
            f"Fusing Table 3, PCA out of sample, SR in {numeraire}",
            evidence.fusing(f"fx-{numeraire}", 2, "out-of-sample", "PCA", "SR"),
            records[0].sharpe * np.sqrt(12),
            records[1].sharpe * np.sqrt(12),
            span(records[0].returns.index),
        )


def _sigma_scale(printed: Mapping[tuple[str, ...], float]) -> Line:
    """Table 6 from its own Panel A. RMSE_se² there is c s², which gives w; the rank-one part of the
    posterior covariance is of order 1/T and is left out."""
    gaps = []
    for (_, exhibit, panel, model, column), value in printed.items():
        if (
            exhibit == "table6"
            and column == "AD"
            and (sigma := panel.partition("sigma=")[2]) not in ("", "0")
        ):
            mean, se = (
                printed["distance", exhibit, "ghz-85/sigma=0", model, c]
                for c in ("RMSE_alpha", "RMSE_se")
            )
            sd = float(sigma) / np.array([12, 100])
            w = sd**2 / (sd**2 + se**2)
            gaps.append(np.abs(np.hypot((1 - w) * mean, (1 - np.sqrt(w)) * se) - value))
    what = f"Distance Table 6, largest gap of {len(gaps)} AD cells rebuilt from Panel A"
    return Line("Scale of σ", what, np.nan, *np.max(gaps, axis=0))


def _mean_absolute_return(evidence: Evidence) -> Line:
    frames = {
        "assets": evidence.data["size-mom-25"]["table"],
        "MKT": evidence.data["french-5"]["table"][["Mkt-RF"]],
    }
    returns, market = align(frames, "1972-01", "2015-12")
    capm = regress(returns.to_numpy(), market.to_numpy())
    return Line(
        "MAR",
        "Distance Table 3, CAPM, MAE / MAR",
        evidence.printed["distance", "table3", "size-mom-25", "CAPM", "MAE_over_MAR"],
        np.abs(capm.alpha).mean() / np.abs(capm.mean).mean(),
        float(distance_metrics(capm)["MAE_over_MAR"]),
        span(returns.index),
    )


def _size_and_value(evidence: Evidence) -> Iterator[Line]:
    excess, total = evidence.ff25("table"), evidence.ff25("total")
    for k in (3, 5):
        printed = evidence.fusing("ff-25", k, "in-sample", "PCA", "SR")
        ratios = (fitted(returns, "pca", "tables", -1, k).sharpe for returns in (excess, total))
        what = f"Fusing Table 6, PCA in sample, SR at K = {k}"
        yield Line("Risk-free rate", what, printed, next(ratios), next(ratios), span(total.index))
    for method, gamma in (("sr-pca", 50), ("isr-pca", 0)):
        for k in (3, 5):
            printed = evidence.fusing("ff-25", k, "in-sample", method.upper(), "unexplained")
            shares = (
                fitted(total, method, c, gamma, k).unexplained for c in ("equations", "tables")
            )
            what = f"Fusing Table 6, {method.upper()} at γ = {gamma}, unexplained at K = {k}"
            yield Line("Weights", what, printed, next(shares), next(shares), span(total.index))
    records = {k: [walked(total, "pca", -1, k, t) for t in (Timing(), PEEKING)] for k in (3, 5)}
    for column, measure in (("unexplained", "unexplained"), ("SR", "sharpe")):
        for k, (before, through) in records.items():
            yield Line(
                "Test month in the window",
                f"Fusing Table 6, PCA out of sample, {column} at K = {k}",
                evidence.fusing("ff-25", k, "out-of-sample", "PCA", column),
                getattr(before, measure),
                getattr(through, measure),
                span(before.returns.index),
            )
