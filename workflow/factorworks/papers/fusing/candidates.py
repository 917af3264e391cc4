"""One reasoned candidate for each gap that no convention explains. None is adopted."""

from collections.abc import Iterator
from itertools import combinations

import numpy as np
import pandas as pd

from factorworks.analyses.compare import compare
from factorworks.frames.align import align, span
from factorworks.fusing.construction import Recipe
from factorworks.fusing.insample import Fit
from factorworks.fusing.walkforward import Schedule, Timing, walk
from factorworks.papers.fusing.evidence import NUMERAIRES, PEEKING, Evidence, Line, fitted, walked
from factorworks.papers.fusing.protocols import first_gain

CURRENCY_SETS = [f"fx-{code}" for code in NUMERAIRES]


def candidates(evidence: Evidence) -> Iterator[Line]:
    """`ours` is the value under the published protocol, and `other` the candidate's."""
    if evidence.has("ff-25"):
        yield from _out_of_sample(evidence)
    if evidence.has(*CURRENCY_SETS, "currencies"):
        yield from _currency_grs(evidence)
        yield from _carry(evidence)
    if evidence.has("size-mom-25", "french-5", "daniel-hirshleifer-sun"):
        yield from _behavioural(evidence)


def _out_of_sample(evidence: Evidence) -> Iterator[Line]:
    total, grid = evidence.ff25("total"), np.arange(-1.0, 51)
    runs = {
        method: (Recipe(method, "tables"), Timing(True, first_gain))
        for method in ("pca", "rp-pca", "sr-pca")
    }
    records = walk(total, runs.values(), grid, [3, 5], Schedule())
    sample = span(total.index[Schedule().window :])
    for method in ("rp-pca", "sr-pca"):
        earned = np.column_stack(
            [walked(total, method, g, 5, PEEKING).returns for g in grid[[0, -1]]]
        )
        best = earned.max(axis=1)
        yield Line(
            "γ out of sample: each month takes whichever end of the grid earns more in that month",
            f"Fusing Table 6, {method.upper()}, SR at K = 5",
            evidence.fusing("ff-25", 5, "out-of-sample", method.upper(), "SR"),
            records[*runs[method], 5].sharpe,
            best.mean() / best.std(),
            sample,
        )
    for k in (3, 5):
        record = records[*runs["pca"], k]
        free = len(total) - total.shape[1] - k
        yield Line(
            "Out-of-sample GRS: T counts the whole sample",
            f"Fusing Table 6, PCA, GRS at K = {k}",
            evidence.fusing("ff-25", k, "out-of-sample", "PCA", "GRS"),
            record.grs().statistic,
            record.grs().statistic * free / (free - Schedule().window),
            sample,
        )


def _currency_grs(evidence: Evidence) -> Iterator[Line]:
    for code in NUMERAIRES:
        returns = evidence.currencies(code)
        pca = fitted(returns, "pca", "tables", -1, 2)
        (periods, n), regression = returns.shape, pca.regression
        form = np.sum(regression.alpha**2 / regression.variance) / (1 + regression.squared_sharpe)
        yield Line(
            "Currency GRS: the assets' variances replace the singular residual covariance",
            f"Fusing Table 3, PCA in sample, GRS in {code}",
            evidence.fusing(f"fx-{code}", 2, "in-sample", "PCA", "GRS"),
            pca.grs(count_all_assets=True).statistic,
            (periods - n - 2) / n * form,
            span(returns.index),
        )


def _carry(evidence: Evidence) -> Iterator[Line]:
    quotes = evidence.data["currencies"]
    factors = {code: evidence.currencies(code, "factors") for code in NUMERAIRES}
    sample, spot = span(factors["USD"].index), quotes["spot"].assign(USD=1.0)
    converted = {code: factors[code]["HML"] * spot[code] for code in NUMERAIRES}
    for first, second in combinations(NUMERAIRES, 2):
        yield Line(
            "HML across numeraires: returns are converted to USD, as the table's caption says",
            f"Fusing Table 2, correlation of {first} and {second}",
            evidence.printed["fusing", "table2", "cross-numeraire/HML", second, first],
            factors[first]["HML"].corr(factors[second]["HML"]),
            converted[first].corr(converted[second]),
            sample,
        )
    discount = (quotes["spot"] / quotes["forward"]).assign(USD=1.0).shift()
    for code in NUMERAIRES:
        returns = evidence.currencies(code)
        rank = discount.loc[returns.index, returns.columns].rank(axis=1, method="first")
        ends = [returns.where(rank == place).sum(axis=1) for place in (returns.shape[1], 1)]
        fits = [
            Fit(returns, f, pd.DataFrame())
            for f in (factors[code], factors[code].assign(HML=ends[0] - ends[1]))
        ]
        yield Line(
            "Sharpe ratio of RX and HML: HML holds one currency on each side",
            f"Fusing Table 3, RX and HML in sample, SR in {code}",
            evidence.fusing(f"fx-{code}", 2, "in-sample", "RX-HML", "SR"),
            fits[0].sharpe * np.sqrt(12),
            fits[1].sharpe * np.sqrt(12),
            sample,
        )


def _behavioural(evidence: Evidence) -> Iterator[Line]:
    given = evidence.data["daniel-hirshleifer-sun"]["table"]
    market, rows = evidence.data["french-5"]["table"][["Mkt-RF"]], []
    for own in (given, given.set_axis(given.index.shift(-6))):  # type: ignore[attr-defined]
        frames = {"assets": evidence.data["size-mom-25"]["table"], "factors": market.join(own)}
        rows.append(compare(*align(frames, "1972-01", "2014-12")).iloc[0])  # type: ignore[arg-type]
    for column in ("GRS", "AD", "AR2"):
        yield Line(
            "DHS on long-only portfolios: its factors start six months early, in 1972-01",
            f"Distance Table 3, DHS, {column}",
            evidence.printed["distance", "table3", "size-mom-25", "DHS", column],
            rows[0][column],
            rows[1][column],
            f"{rows[0]['start']} to {rows[0]['end']}",
        )
