"""The replication check: each function gives a line for every failure that it finds."""

import math
from collections.abc import Iterator, Mapping
from typing import Any

import pandas as pd

from factorworks.errors import InputError
from factorworks.papers.grading import KEY

Saved = Mapping[str, Any]
# On the same files, results may differ between machines by rounding alone.
DRIFT = 1e-5
# Revisions leave a factor's volatility within this share, and its extreme months this extreme.
VOLATILITY_CHANGE = 0.1
TAIL = 0.05
SAMPLE = slice("1972-07", "2014-12")
MOST_LISTED = 25


def check(
    graded: pd.DataFrame,
    tables: Mapping[str, pd.DataFrame],
    factors: Mapping[str, pd.Series],
    missing: list[str],
    recorded: Saved,
) -> str:
    """What passed, in a sentence. `tables` has the records of each table by `<study>/<exhibit>`."""
    current, outside = results(tables), tables.get("fusing/outside", pd.DataFrame())
    failures = {
        "Required sources that are missing": missing,
        "Factors that are not what they should be": list(factor_gaps(factors, recorded["factors"])),
        "Cells that should match": list(gaps(graded, set(recorded["expected"]))),
        "Results that drifted": list(drift(current, recorded["results"])),
        "Outside checks": list(outside_gaps(outside)),
    }
    if any(failures.values()):
        lists = [_listed(heading, lines) for heading, lines in failures.items() if lines]
        raise InputError("\n".join(["the replication check failed.", *lists]))
    known = sum(len(recorded["results"].get(row, ())) for row in current)
    counts = ", ".join(f"{n} {status}" for status, n in graded["status"].value_counts().items())
    return (
        f"The replication check passed: {counts}. {known} results on known files have not drifted; "
        f"{len(factors)} factors and {len(outside) // 3} outside values are as expected."
    )


def _listed(heading: str, lines: list[str]) -> str:
    shown = [f"{heading} ({len(lines)}):", *lines[:MOST_LISTED]]
    if len(lines) > MOST_LISTED:
        shown.append(f"and {len(lines) - MOST_LISTED} more")
    return "\n  ".join(shown)


def cell_name(row: Mapping[Any, Any]) -> str:
    return "/".join(row[key] for key in ["paper", *KEY])


def gaps(graded: pd.DataFrame, expected: set[str]) -> Iterator[str]:
    """Cells that are expected to match, but differ or cannot be graded."""
    for row in graded.to_dict("records"):
        if cell_name(row) not in expected:
            continue
        if row["status"] == "differs":
            yield (
                f"{cell_name(row)}: printed {row['published']}, replicated "
                f"{row['replicated']:.4g}, tolerance {row['tolerance']:g}"
            )
        elif row["status"] in ("unavailable", "not comparable"):
            yield f"{cell_name(row)}: {row['status']} ({row['note']})"


def results(tables: Mapping[str, pd.DataFrame]) -> dict[str, dict[str, float]]:
    """The numbers in the papers' tables, by the hash of the files behind them and then by row."""
    found: dict[str, dict[str, float]] = {}
    for name, table in tables.items():
        for cell in table.to_dict("records"):
            if cell["files_hash"] and math.isfinite(cell["value"]):
                place = "/".join([name, cell["panel"], cell["row"]])
                row = f"{cell['files_hash']} {place} {cell['convention']}".rstrip()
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
