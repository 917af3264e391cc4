"""Each printed number beside ours, with a status and a reason."""

import math
import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import pandas as pd

from factorworks.papers.paper import Paper, Printed

KEY = ["exhibit", "panel", "row", "column"]
COLUMNS = ["paper", *KEY, "published", "replicated", "tolerance", "status", "note"]
VINTAGE = "Data vintage: it matches on another vintage of French's files."
# The conventions under which our cells are compared with the print, and those that are the default.
AS_PUBLISHED = ("", "published")
BY_DEFAULT = ("", "per-year", "real-time")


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
        return {(c.exhibit, c.panel, c.row, c.column): c for c in chosen.itertuples()}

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
    paper, ours, departures = (
        replication.paper,
        replication.under(AS_PUBLISHED),
        replication.departures(),
    )
    signs = _signs(replication, ours)
    rows = []
    for printed in paper.printed:
        cell, tolerance = ours.get(printed[:4]), paper.tolerance(printed)
        value = math.nan if cell is None else cell.value * signs.get(printed[:3], 1)
        close = abs(value - float(printed.text)) <= tolerance
        if cell is None or cell.missing:
            status, note = "unavailable", _why_missing(replication, printed, cell)
        elif setting := departure_for(printed, departures):
            status, note = "not comparable", f"The setting {setting} is not the paper's."
        elif cell.stand_in:
            side = "Within" if close else "Outside"
            status, note = (
                "stand-in",
                f"{cell.stand_in} Sample {cell.sample}. {side} the tolerance.",
            )
        elif close:
            status, note = "match", cell.caveat
        else:
            sensitive = "/".join([replication.name, *printed[:4]]) in vintage_sensitive
            reason = f"{cell.note}." if math.isnan(value) else _reason(paper, printed, sensitive)
            status, note = "differs", f"{reason} {cell.caveat}".strip()
        rows.append((replication.name, *printed, value, tolerance, status, note))
    return pd.DataFrame(rows, columns=COLUMNS)


def read_grades(path: str) -> pd.DataFrame:
    return pd.read_csv(path, dtype={"published": str})


def _signs(replication: Replication, ours: Mapping[tuple[str, ...], Any]) -> dict[Any, int]:
    """A factor's sign is arbitrary, so each in a table of correlations takes the printed one's."""
    agreement: dict[tuple[str, ...], float] = {}
    for printed in replication.paper.printed:
        if printed.column in ("RX", "HML") and printed[:4] in ours:
            product = float(printed.text) * ours[printed[:4]].value
            agreement[printed[:3]] = agreement.get(printed[:3], 0) + product
    return {factor: -1 for factor, total in agreement.items() if total < 0}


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


def _reason(paper: Paper, printed: Printed, vintage_sensitive: bool) -> str:
    if vintage_sensitive:
        return VINTAGE
    for pattern, question in paper.open_questions.items():
        if re.fullmatch(pattern, "/".join(printed[:4])):
            return f"unexplained: {question}."
    return "unexplained."
