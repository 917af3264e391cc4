"""The replication check: each function gives a line for every failure that it finds."""

import math
from collections.abc import Iterator, Mapping
from typing import Any

import pandas as pd

from factorworks.replication.printed import cell_name

Saved = Mapping[str, Any]
# On the same files, results may differ between machines by rounding alone.
DRIFT = 1e-5
# Revisions leave a factor's volatility within this share, and its extreme months this extreme.
VOLATILITY_CHANGE = 0.1
TAIL = 0.05
SAMPLE = slice("1972-07", "2014-12")


def gaps(graded: pd.DataFrame, expected: set[str]) -> Iterator[str]:
    """Cells that are expected to match, but differ or are unavailable."""
    for row in graded.to_dict("records"):
        if cell_name(row) in expected and row["status"] == "differs":
            yield (
                f"{cell_name(row)}: printed {row['published']}, replicated "
                f"{row['replicated']:.4g}, tolerance {row['tolerance']:g}"
            )
        elif cell_name(row) in expected and row["status"] == "unavailable":
            yield f"{cell_name(row)}: unavailable ({row['note']})"


def results(tables: Mapping[str, Saved]) -> dict[str, dict[str, float]]:
    """The numbers in the papers' tables, by the hash of the files behind them and then by row."""
    found: dict[str, dict[str, float]] = {}
    for name, table in tables.items():
        for cell in table["cells"]:
            if cell["inputs"] and math.isfinite(cell["value"]):
                place = [name.replace(".", "/"), cell["panel"], cell["row"]]
                row = f"{cell['inputs']} {'/'.join(place)} {cell['convention']}".rstrip()
                found.setdefault(row, {})[cell["column"]] = cell["value"]
    return found


def drift(
    current: Mapping[str, Mapping[str, float]], recorded: Mapping[str, Mapping[str, float]]
) -> Iterator[str]:
    """Results on files with known hashes that are no longer what was recorded."""
    for row in filter(recorded.__contains__, current):
        for column, was in recorded[row].items():
            now = current[row].get(column, math.nan)
            if not math.isclose(now, was, rel_tol=DRIFT, abs_tol=1e-8):
                yield (
                    f"{row.partition(' ')[2]} {column}: drifted from {was:.7g} to {now:.7g} on "
                    "the same files"
                )


def outside_gaps(table: Saved) -> Iterator[str]:
    rows: dict[str, dict[str, float]] = {}
    for cell in table["cells"]:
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


def factor_gaps(factors: Mapping[str, pd.Series], recorded: Mapping[str, Saved]) -> Iterator[str]:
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
