"""Each printed number beside ours, with a status and a reason."""

import math
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import pandas as pd

from factorworks.exhibits.glossary import AS_PUBLISHED, AS_TEXT
from factorworks.papers.paper import Paper, Printed

KEY = ["exhibit", "panel", "row", "column"]
COLUMNS = ["paper", *KEY, "published", "replicated", "tolerance", "status", "note"]
COLUMNS += ["as_text", "status_as_text"]
VINTAGE = "Data vintage: it matched in a recorded run on another vintage of French's files."


class Departure(NamedTuple):
    """A setting that is not the paper's, and the set of assets or model that it alone affects."""

    setting: str
    scope: str


@dataclass(frozen=True)
class Replication:
    """One paper, and what its study built."""

    name: str
    paper: Paper
    cells: pd.DataFrame  # the records of its tables, with a column `exhibit`
    not_built: Mapping[str, str]  # the reason, by exhibit
    settings: Mapping[str, Any]

    def under(self, conventions: Collection[str]) -> dict[Any, Any]:
        """Our cells that can be compared with the print, by exhibit, panel, row and column."""
        chosen = self.cells[self.cells["convention"].isin(conventions)]
        cells = {(c.exhibit, c.panel, c.row, c.column): c for c in chosen.itertuples()}
        regraded = {key[1:]: c for key, c in cells.items() if key[0] == self.paper.regraded_in}
        return {key: regraded.get(key[1:], cell) for key, cell in cells.items()}

    def departures(self) -> list[Departure]:
        found = []
        for key, expected in self.paper.design.items():
            for path in _differences(expected, self.settings[key], (key,)):
                scopes = [path[at + 1] for at, part in enumerate(path[:-1]) if part in SCOPED]
                found.append(Departure(".".join(path), scopes[0] if scopes else ""))
        return found


SCOPED = ("assets", "models", "model_samples")


def _differences(expected: Any, given: Any, path: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
    """Where two nested settings differ. Settings that the paper says nothing of are free."""
    if not (isinstance(expected, Mapping) and isinstance(given, Mapping)):
        if expected != given:
            yield path
        return
    for key in [*expected, *given] if path[-1] == "model_samples" else expected:
        yield from _differences(expected.get(key), given.get(key), (*path, key))


def departure_for(cell: tuple[str, ...], departures: list[Departure]) -> str:
    """The first setting that makes a cell another quantity than the printed one, or ""."""
    names = ["", *cell[1].split("/"), cell[2]]
    across = cell[1].startswith("cross-")
    return next((each.setting for each in departures if each.scope in names or across), "")


def grade(replication: Replication, vintage_sensitive: Collection[str]) -> pd.DataFrame:
    """`replicated`, `status` and `note` are under the inferred conventions."""
    paper, departures = replication.paper, replication.departures()
    published, as_text = replication.under(AS_PUBLISHED), replication.under(AS_TEXT)
    rows = []
    for printed in paper.printed:
        cell, literal = published.get(printed[:4]), as_text.get(printed[:4])
        setting = departure_for(printed, departures)
        status = _status(paper, printed, cell, setting)
        if status == "unavailable":
            note = _why_missing(replication, printed, cell)
        elif status == "not comparable":
            note = f"The setting {setting} is not the paper's."
        else:
            sensitive = "/".join([replication.name, *printed[:4]]) in vintage_sensitive
            note = _note(paper, printed, cell, status, sensitive)
        graded = _value(cell), paper.tolerance(printed), status, note
        rows.append(
            (
                replication.name,
                *printed,
                *graded,
                _value(literal),
                _status(paper, printed, literal, setting),
            )
        )
    return pd.DataFrame(rows, columns=COLUMNS)


def read_grades(path: str) -> pd.DataFrame:
    return pd.read_csv(path, dtype={"published": str})


def _value(cell: Any) -> float:
    return math.nan if cell is None else float(cell.value)


def _close(paper: Paper, printed: Printed, cell: Any) -> bool:
    return abs(_value(cell) - float(printed.text)) <= paper.tolerance(printed)


def _status(paper: Paper, printed: Printed, cell: Any, changed_setting: str) -> str:
    if cell is None or cell.missing:
        return "unavailable"
    if changed_setting:
        return "not comparable"
    if cell.stand_in:
        return "stand-in"
    return "match" if _close(paper, printed, cell) else "differs"


def _why_missing(replication: Replication, printed: Printed, cell: Any) -> str:
    if cell is not None:
        return str(cell.note)
    if printed.exhibit in replication.not_built:
        return replication.not_built[printed.exhibit]
    cells = replication.cells
    lost = cells[
        cells["missing"]
        & (cells["panel"] == printed.panel.partition("/")[0])
        & (cells["row"] == "")
    ]
    return lost["note"].iloc[0] if len(lost) else "a source of its factors or assets is missing"


def _note(paper: Paper, printed: Printed, cell: Any, status: str, vintage_sensitive: bool) -> str:
    if status == "stand-in":
        side = "Within" if _close(paper, printed, cell) else "Outside"
        return f"{cell.stand_in} Sample {cell.sample}. {side} the tolerance."
    reason = ""
    if status == "differs" and math.isnan(cell.value):
        reason = f"{cell.note}."
    elif status == "differs" and vintage_sensitive:
        reason = VINTAGE
    elif status == "differs":
        reason = paper.explain(printed, cell.value, bool(cell.caveat)) or "Unexplained."
    return " ".join(filter(None, [reason, cell.caveat]))
