"""Rewrite resources/recorded.json, which the replication check compares against.

    python benchmarks/record.py RESULTS [RESULTS ...]

Each argument is the results folder of a whole run, on one vintage of the data. Run it after a
change that is meant to move the numbers, and review the diff.
"""

import json
import sys
from pathlib import Path

import pandas as pd

from factorworks.config.files import defaults
from factorworks.home import HOME
from factorworks.papers.check import paper_results, sample_results
from factorworks.papers.expectations import Results, cell_name, signature
from factorworks.papers.grading import read_grades
from factorworks.papers.paper import rounding
from factorworks.runtime.store import read, read_returns

# A cell is expected to match only if it leaves this share of its allowance for the next revision.
SPARE = 0.25


def grades(folder: Path) -> pd.DataFrame:
    graded = read_grades(folder / "replication.csv")
    graded = graded[graded["status"].isin(["match", "differs"])]
    allowance = graded["tolerance"] - graded["published"].map(rounding)
    room = graded["tolerance"] - (graded["replicated"] - graded["published"].astype(float)).abs()
    names = list(map(cell_name, graded.to_dict("records")))
    return graded.assign(
        name=names, safe=room >= SPARE * allowance, match=graded["status"] == "match"
    )


def tables(folder: Path) -> dict[str, pd.DataFrame]:
    paths = sorted(folder.glob("work/*/tables/*.cells.parquet"))
    return {f"{path.parts[-3]}/{path.name.partition('.')[0]}": read(path) for path in paths}


def rounded(results: Results) -> Results:
    return {row: {c: float(f"{v:.7g}") for c, v in own.items()} for row, own in results.items()}


def main(folders: list[Path]) -> None:
    cells = pd.concat(map(grades, folders)).groupby("name", sort=False)
    values = {}
    for folder in folders:
        values |= paper_results(tables(folder), read_grades(folder / "replication.csv"))
    factors = {}
    for name, factor in defaults()["factors"].items():
        (stored,) = folders[0].glob(f"work/data/*/{factor['from']}.parquet")
        factors[name] = signature(read_returns(stored).frame[factor["column"]])
    sections = {
        "factors": factors,
        "expected": [name for name, safe in cells["safe"].all().items() if safe],
        "vintage_sensitive": [
            name for name, kinds in cells["match"].nunique().items() if kinds > 1
        ],
        "sample": rounded(sample_results(tables(folders[0]))),
        "results": rounded(values),
    }
    if not sections["sample"]:
        sys.exit(f"{folders[0]} lacks the sample study.")
    text = ",\n".join(
        f"{json.dumps(name)}: {_by_line(entries)}" for name, entries in sections.items()
    )
    (HOME / "resources/recorded.json").write_text(f"{{{text}}}\n", encoding="utf-8")


def _by_line(entries: dict | list) -> str:
    """JSON with an entry on each line, for readable diffs."""
    if isinstance(entries, list):
        return json.dumps(entries, indent=0)
    lines = (
        json.dumps({key: value}, separators=(",", ":"))[1:-1] for key, value in entries.items()
    )
    return "{\n" + ",\n".join(lines) + "\n}"


if __name__ == "__main__":
    main([Path(folder) for folder in sys.argv[1:]])
