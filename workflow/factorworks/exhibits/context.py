"""What an exhibit is drawn from, and the statements that every exhibit must make."""

import math
import re
import string
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from importlib import import_module
from typing import Any

import pandas as pd

from factorworks.exhibits.glossary import HEADS
from factorworks.exhibits.table import Cell, Table
from factorworks.exhibits.text import digits, number

Row = dict[Any, Any]
MARK = "†"
PERIODS = {1: "year", 4: "quarter", 12: "month", 52: "week"}
SHORT = "Shorter sample than asked for."


class Context:
    """`spec` is the exhibit's entry in the config, with what the plan found at hand."""

    def __init__(self, inputs: Mapping[str, Mapping[str, pd.DataFrame]], spec: Row) -> None:
        self.inputs, self.spec = inputs, spec
        self._trimmed: dict[str, None] = {}
        self._period = "period"

    def draw(self) -> Any:
        function = self.spec["kind"].replace("-", "_")
        return getattr(import_module(self.spec["module"]), function)(self)

    @property
    def panels(self) -> list[str]:
        """The sets of test assets that are at hand."""
        return [key for key, panel in self.spec["panels"].items() if not panel["absent"]]

    @property
    def models(self) -> list[str]:
        """The models to show, even those whose factors are missing."""
        return list(self.spec["models"])

    def frame(self, panel: str, name: str) -> pd.DataFrame:
        """One of the tables of a panel's jobs."""
        jobs = [self.inputs[path] for path in self.spec["results"][panel]]
        frame = pd.concat([tables[name] for tables in jobs if name in tables])
        if "assets" in frame:
            frame = frame[frame["assets"] == panel.partition("@")[0]]
        if "model" in frame:
            frame = frame[frame["model"].isin(self.models)]
        # Where models have samples of their own, each section's heading lists them.
        if "trimmed" in frame and frame["trimmed"].nunique() == 1:
            self._trimmed[frame["trimmed"].iloc[0]] = None
        if "per_year" in frame and len(frame):
            self._period = PERIODS.get(frame["per_year"].max(), "day")
        return frame

    def rows(self, panel: str, name: str) -> list[Row]:
        return self.frame(panel, name).to_dict("records")

    def by_model(self, rows: Iterable[Row]) -> Iterator[tuple[str, Row]]:
        """Each model with its row, which is empty but for a note if its factors are missing."""
        found = {row["model"]: row for row in rows}
        return ((m, found.get(m, {"note": self.spec["models"][m]["absent"]})) for m in self.models)

    def name(self, panel: str) -> str:
        return self.spec["panels"][panel]["name"]

    def short_name(self, panel: str) -> str:
        return self.name(panel) + MARK * bool(self.spec["panels"][panel]["labels"])

    def heading(self, panel: str) -> str:
        entry, keys = self.spec["panels"][panel], list(self.spec["panels"])
        letter = f"Panel {string.ascii_uppercase[keys.index(panel) % 26]}: " * (len(keys) > 1)
        return letter + entry["title"] + MARK * bool(entry["labels"])

    def marked(self, model: str) -> str:
        return model + MARK * bool(self.spec["models"].get(model, {}).get("labels"))

    def family(self, model: str) -> str:
        return next((name for name, models in self.spec["families"].items() if model in models), "")

    def cells(
        self,
        assets: str,
        row: str,
        values: Row,
        columns: Sequence[str],
        model: str | None = None,
        /,
        **given: Any,
    ) -> list[Cell]:
        """A cell for each of `columns` of one row of results. `given` overrides their fields, and
        `model` is the one whose stand-ins apply: by default the row itself."""
        model = row if model is None else model
        behind = [self.spec["panels"].get(assets, {}), self.spec["models"].get(model, {})]
        labels = [label for entry in behind for label in entry.get("labels", [])]
        labels += [*given.pop("labels", []), *[SHORT] * bool(values.get("short"))]
        shared = {
            "panel": self.name(assets) if assets else "",
            "section": self.heading(assets) if assets else "",
            "line": self.marked(row),
            "sample": values.get("sample", ""),
            "stand_in": " ".join(dict.fromkeys(labels)),
            "inputs": "".join(entry.get("inputs", "") for entry in behind),
            "public_quotes": "fred" in behind[0].get("sources", []),
        }
        cells = []
        for column in columns:
            value = float(values.get(column, math.nan))
            own = {
                "text": number(value, digits(column, values.get("per_year", 12))),
                "head": HEADS.get(column, column),
                "note": values.get("note", "") * math.isnan(value),
            }
            cells.append(Cell(row=row, column=column, value=value, **shared | own | given))
        return cells

    def model_table(
        self, name: str, columns: Sequence[str], note: str, change: Callable[[Row], Row] = dict
    ) -> Table:
        """The usual layout: a section per set of assets, and a line per model."""
        cells = [
            cell
            for panel in self.panels
            for model, row in self.by_model(map(change, self.rows(panel, name)))
            for cell in self.cells(panel, model, row, columns, family=self.family(model))
        ]
        return self.table(cells, note)

    def table(self, cells: list[Cell], *notes: str, conventions: Row | None = None) -> Table:
        lost = [
            Cell(panel["name"], "", "", math.nan, note=panel["absent"])
            for panel in self.spec["panels"].values()
            if panel["absent"]
        ]
        undefined = dict.fromkeys(f"{cell.note}." for cell in cells if cell.note.startswith("GRS"))
        return Table(
            self.spec["title"], cells + lost, self.notes(*notes, *undefined), conventions or {}
        )

    def notes(self, *own: str) -> list[str]:
        """The exhibit's own notes, with "period" named as a month or a day, then what is missing,
        what stands in, and the data's vintage."""
        entries = {panel["name"]: panel for panel in self.spec["panels"].values()} | self.spec[
            "models"
        ]
        absent = [
            f"Not built: {name} ({entry['absent']})."
            for name, entry in entries.items()
            if entry["absent"]
        ]
        labels = [f"{MARK} {label}" for label in self.spec["labels"]]
        own = tuple(re.sub(r"\bperiod(?=s?\b)", self._period, note) for note in own)
        trimmed = list(filter(None, self._trimmed))
        notes = [
            *own,
            *absent,
            *labels,
            *self.spec["notes"],
            *trimmed[:3],
            f"Data: {self.vintage}.",
        ]
        return list(filter(None, notes))

    @cached_property
    def _files(self) -> list[pd.DataFrame]:
        return [self.inputs[path]["files"] for path in self.spec["sources"]]

    @cached_property
    def vintage(self) -> str:
        """Each source's vintages as its files state them, or else their last period."""
        described: dict[str, set[str]] = {}
        for files in self._files:
            source = files["source"].iloc[0]
            name = files["title"].iloc[0] if "." in source else source
            last = [f"to {periods.rpartition(' ')[2]}" for periods in files["periods"]]
            stated = {vintage or end for vintage, end in zip(files["vintage"], last, strict=True)}
            described.setdefault("French" if source.startswith("french") else name, set()).update(
                stated
            )
        return "; ".join(f"{name} ({', '.join(sorted(each))})" for name, each in described.items())
