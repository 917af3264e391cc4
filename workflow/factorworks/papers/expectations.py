"""What the replication check expects. Each function gives a line for every failure."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

import pandas as pd

from factorworks.papers.grading import KEY

Results = Mapping[str, Mapping[str, float]]  # by row, then by column

# On the same files, results may differ between machines by rounding alone.
DRIFT = 1e-5
# Revisions leave a factor's volatility within this share, and its extreme months this extreme.
VOLATILITY_CHANGE = 0.1
TAIL = 0.05
SAMPLE = slice("1972-07", "2014-12")
# No cell on Hou, Xue and Zhang's deciles is recorded, so their AD need only be near the print.
DECILE_SETS = ("hxz-300", "hxz-30")
LEAST_RANK_CORRELATION = 0.9
LARGEST_MEAN_ERROR = 0.1
FEWEST_MODELS = 8


def cell_name(row: Mapping[Any, Any]) -> str:
    return "/".join(row[key] for key in ["paper", *KEY])


def gaps(graded: pd.DataFrame, expected: set[str]) -> Iterator[str]:
    """Cells that are expected to match. Those that cannot be graded are counted by cause."""
    cells = [row for row in graded.to_dict("records") if cell_name(row) in expected]
    lost = [row for row in cells if row["status"] in ("unavailable", "not comparable")]
    for (status, note), count in Counter((row["status"], row["note"]) for row in lost).items():
        yield f"{count} {status}: {note}"
    for row in cells:
        if row["status"] == "differs":
            yield (
                f"{cell_name(row)}: printed {row['published']}, replicated "
                f"{row['replicated']:.4g}, tolerance {row['tolerance']:g}"
            )


def decile_distances(graded: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """The models' AD on each of DECILE_SETS that is built from the deciles, not a stand-in."""
    found = {}
    for panel in DECILE_SETS:
        cells = graded[(graded["panel"] == panel) & (graded["column"] == "AD")]
        # On the real deciles, a model can still be a stand-in through its factors or sample.
        cells = cells[cells["status"].isin(["match", "differs", "stand-in"])]
        if len(cells) >= FEWEST_MODELS and (cells["status"] != "stand-in").any():
            found[panel] = cells
    return found


def decile_gaps(distances: Mapping[str, pd.DataFrame]) -> Iterator[str]:
    for panel, cells in distances.items():
        ours, printed = cells["replicated"], cells["published"].astype(float)
        correlation = ours.rank().corr(printed.rank())
        error = (ours / printed - 1).abs().mean(skipna=False)
        if not correlation >= LEAST_RANK_CORRELATION:
            yield (
                f"{panel}: the rank correlation of AD with the print is {correlation:.2f}, "
                f"not {LEAST_RANK_CORRELATION} or more"
            )
        if not error < LARGEST_MEAN_ERROR:
            yield f"{panel}: AD's mean error is {error:.0%}, not under {LARGEST_MEAN_ERROR:.0%}"


def results(tables: Mapping[str, pd.DataFrame], by_files: bool = True) -> Results:
    """The numbers in some tables. With `by_files`, a row's name starts with its files' hash."""
    found: dict[str, dict[str, float]] = {}
    for name, table in tables.items():
        for cell in table.to_dict("records"):
            if cell["files_hash"] and math.isfinite(cell["value"]):
                row = f"{name}/{cell['panel']}/{cell['row']} {cell['convention']}".rstrip()
                if by_files:
                    row = f"{cell['files_hash']} {row}"
                found.setdefault(row, {})[cell["column"]] = cell["value"]
    return found


def drift(current: Results, recorded: Results) -> Iterator[str]:
    """Recorded results that have moved, or are gone."""
    for row, columns in recorded.items():
        for column, was in columns.items():
            now = current.get(row, {}).get(column, math.nan)
            if not math.isclose(now, was, rel_tol=DRIFT, abs_tol=1e-8):
                yield f"{row} {column}: drifted from {was:.7g} to {now:.7g}"


def outside_gaps(table: pd.DataFrame) -> Iterator[str]:
    rows: dict[str, dict[str, float]] = {}
    for cell in table.to_dict("records"):
        if cell["missing"]:
            continue
        rows.setdefault(f"{cell['panel']}: {cell['row']}", {})[cell["column"]] = cell["value"]
    for name, row in rows.items():
        if not abs(row["ours"] - row["printed"]) <= row["other"]:
            yield (
                f"{name}: expected {row['printed']:g} within {row['other']:g}, found "
                f"{row['ours']:.4g}"
            )


def signature(factor: pd.Series) -> dict[str, Any]:
    """What tells a factor from a shifted, rescaled or different one. No alpha shows a rescaling."""
    series = factor.loc[SAMPLE]
    return {
        "volatility": round(series.std(), 2),
        "best": list(map(str, series.nlargest(3).index)),
        "worst": list(map(str, series.nsmallest(3).index)),
    }


def factor_gaps(factors: Mapping[str, pd.Series], recorded: Mapping[str, Any]) -> Iterator[str]:
    for name in filter(recorded.__contains__, factors):
        series, was = factors[name].loc[SAMPLE], recorded[name]
        if not abs(series.std() / was["volatility"] - 1) <= VOLATILITY_CHANGE:
            yield (
                f"factor {name}: its volatility is {series.std():.3g}, not about "
                f"{was['volatility']}"
            )
        place = series.rank(pct=True)
        astray = [month for month in was["best"] if not place.get(month, 0) > 1 - TAIL]
        astray += [month for month in was["worst"] if not place.get(month, 1) <= TAIL]
        if astray:
            yield (
                f"factor {name}: {', '.join(astray)} should be among its best or worst months. "
                "Is it shifted, or another series?"
            )
