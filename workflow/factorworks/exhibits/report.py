"""The report: one HTML file with everything in it, from the template beside this module."""

import base64
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import jinja2
import pandas as pd

from factorworks.exhibits.table import Cell, Table
from factorworks.exhibits.text import number

KEY = ["paper", "exhibit", "panel", "row", "column"]
Saved = Mapping[str, Any]
SIGNS = {"match": "✓", "differs": "✗", "stand-in": "◇", "unavailable": "?", "not comparable": "≠"}


def render(
    studies: Mapping[str, str],
    exhibits: Mapping[str, Saved],
    absent: Mapping[str, str],
    manifest: Saved,
    grades_file: Path | None = None,
    claims_file: Path | None = None,
) -> str:
    """Exhibits are keyed `<study>.<name>`. A user's study has neither grades nor claims."""
    graded, claims = (
        pd.read_csv(file, dtype={"published": str}).fillna({"note": ""}) if file else None
        for file in (grades_file, claims_file)
    )
    rows: list[Any] = [] if graded is None else graded.to_dict("records")
    grades = {tuple(row[key] for key in KEY): row for row in rows}

    def grade(key: str, cell: Cell) -> Saved | None:
        """The printed number for a cell under the paper's conventions, with ours in its sign."""
        row = grades.get((*key.split("."), cell.panel, cell.row, cell.column))
        if row is None or cell.convention not in ("", "published"):
            return None
        flipped = row["replicated"] * cell.value < 0
        return row | {"text": number(row["replicated"], 2) if flipped else cell.text}

    environment = jinja2.Environment(
        autoescape=True, trim_blocks=True, lstrip_blocks=True, undefined=jinja2.StrictUndefined
    )
    template = environment.from_string(
        Path(__file__).with_suffix(".html").read_text(encoding="utf-8")
    )
    notes = (note for saved in exhibits.values() for note in saved["notes"])
    return template.render(
        studies=studies,
        exhibits={
            study: [
                _exhibit(key, saved, grades)
                for key, saved in exhibits.items()
                if key.startswith(f"{study}.")
            ]
            for study in studies
        },
        absent=absent,
        manifest=manifest,
        labels=list(dict.fromkeys(note for note in notes if note.startswith("†"))),
        counts=None if graded is None else _counts(graded),
        reasons=None
        if graded is None
        else graded.query("status == 'differs'")["note"].value_counts().to_dict(),
        claims=None if claims is None else claims.to_dict("records"),
        grade=grade,
        signs=SIGNS,
        numbered=numbered,
    )


def numbered(name: str) -> str:
    """Table 3 for table3, and nothing for an exhibit that has no number in its paper."""
    match = re.fullmatch(r"(table|figure|appendix)([A-Z]?\d+)", name)
    return f"{match[1].title()} {match[2]}" if match else ""


def _exhibit(key: str, saved: Saved, grades: Mapping[tuple[str, ...], Saved]) -> Saved:
    described = {
        "key": key,
        "name": key.partition(".")[2],
        "title": saved["title"],
        "notes": saved["notes"],
        "inputs": saved["inputs"],
    }
    if "png" in saved:
        return described | {"png": base64.b64encode(Path(saved["png"]).read_bytes()).decode()}
    table = Table.from_dict(dict(saved))
    blocks = table.blocks()
    if any(grade[:2] == tuple(key.split(".")) for grade in grades):
        blocks = dict(sorted(blocks.items(), key=lambda item: item[0] != "published"))
    return described | {"png": "", "blocks": blocks, "conventions": table.conventions}


def _counts(graded: pd.DataFrame) -> list[Saved]:
    """Cells by status for each exhibit, then for all."""
    table = pd.crosstab([graded["paper"], graded["exhibit"]], graded["status"]).reindex(
        columns=list(SIGNS), fill_value=0
    )
    pairs = zip(table.index, table.to_dict("records"), strict=True)
    rows = [{"paper": paper, "name": name, "counts": counts} for (paper, name), counts in pairs]
    return [*rows, {"paper": "", "name": "", "counts": table.sum().to_dict()}]
