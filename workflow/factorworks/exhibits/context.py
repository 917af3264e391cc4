"""What an exhibit is drawn from, and the statements that every exhibit must make."""

import math
import re
import string
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

import pandas as pd

from factorworks.errors import unknown
from factorworks.exhibits.contents import MARK, SHORT, Contents, marked
from factorworks.exhibits.statistics import statistic
from factorworks.exhibits.table import Cell, Table
from factorworks.exhibits.text import formatted
from factorworks.names import distinct
from factorworks.provenance import Provenance, RawFile

# One row of a table of results, by column.
Row = dict[Any, Any]
PERIODS = {1: "year", 4: "quarter", 12: "month", 52: "week"}


class Context:
    """`results` holds each table of results by set of test assets ("" for the study's) and name."""

    def __init__(
        self,
        contents: Contents,
        results: Mapping[tuple[str, str], pd.DataFrame],
        files: Mapping[str, list[RawFile]],
    ) -> None:
        self.contents, self.results, self.files = contents, results, files
        self.panels = contents.panels_at_hand
        self.models = list(contents.models)  # even those whose factors are missing

    def frame(self, panel: str, name: str) -> pd.DataFrame:
        """One table of results, for the exhibit's models."""
        frame = self.results[panel, name]
        return frame[frame["model"].isin(self.models)] if "model" in frame else frame

    def rows(self, panel: str, name: str) -> list[Row]:
        return self.frame(panel, name).to_dict("records")

    def by_model(self, rows: Iterable[Row]) -> Iterator[tuple[str, Row]]:
        """Each model with its row, which is empty if its factors are missing."""
        found = {row["model"]: row for row in rows}
        for model, provenance in self.contents.models.items():
            yield model, {} if provenance.missing else found[model]

    def name(self, panel: str) -> str:
        return self.contents.panels[panel].name

    def short_name(self, panel: str) -> str:
        """A set of assets in words, without its panel's letter."""
        return marked(self.contents.panels[panel].title, self.contents.panels[panel])

    def in_words(self, place: str) -> str:
        """A cell's panel, such as "lp-74/K=3/in-sample", for the page."""
        titles = {panel.name: panel.title for panel in self.contents.panels.values()}
        words = ", ".join(
            titles.get(part) or part.replace("-sample", " sample") for part in place.split("/")
        )
        words = re.sub(r"K=(\d+)", r"\1 factors", words).replace("out-of ", "out of ")
        return re.sub(r"sigma=([\d.]+)", r"σ = \1%", words)

    def heading(self, panel: str) -> str:
        panels, title = self.contents.panels, self.short_name(panel)
        if len(panels) == 1:
            return title
        return f"Panel {string.ascii_uppercase[list(panels).index(panel) % 26]}: {title}"

    def marked(self, model: str) -> str:
        """A model's name on the page."""
        name = f"{model} (US)" if model in self.contents.us_models else model
        return marked(name, self.contents.models.get(model, Provenance()))

    @property
    def own_models(self) -> list[str]:
        """In a user's study that has published models too, those that are the user's."""
        published = self.contents.us_models
        return [model for model in self.models if published and model not in published]

    def family(self, model: str) -> str:
        families = self.contents.families
        return next((name for name, models in families.items() if model in models), "")

    def cells(
        self,
        assets: str,
        row: str,
        values: Row,
        keys: Sequence[str],
        *,
        model: str | None = None,
        stand_ins: Sequence[str] = (),
        **fields: Any,
    ) -> list[Cell]:
        """A cell for each statistic in `keys`, from one row of results on one set of assets.

        The stand-ins of the assets and of the `model`, by default the row itself, are labelled,
        and any further `stand_ins`. `fields` override those of `Cell`, such as its place.
        """
        panel = self.contents.panels.get(assets, Provenance())
        factors = self.contents.models.get(row if model is None else model, Provenance())
        labels = [*panel.stand_ins, *factors.stand_ins, *stand_ins]
        if values.get("short"):
            labels.append(SHORT)
        shared = Cell(
            panel=panel.name,
            row=row,
            column="",
            value=math.nan,
            sample=values.get("sample", ""),
            stand_in=" ".join(distinct([labels])),
            factors=values.get("factor_files", ""),
            risk_free=values.get("risk_free", ""),
            missing=bool(factors.missing),
            caveat=" ".join(panel.notes),
            files_hash=panel.files_hash + factors.files_hash,
            section=self.heading(assets) if assets else "",
            line=self.marked(row),
        )
        cells = []
        for each in map(statistic, keys):
            if each.key not in values and not factors.missing:
                raise unknown("column of these results", each.key, values)
            value = float(values.get(each.key, math.nan))
            cell = replace(
                shared,
                column=each.column or each.key,
                value=value,
                note=(factors.why_missing or values.get("note", "")) if math.isnan(value) else "",
                text=formatted(value, each, values.get("per_year", 12)),
                statistic=each.key,
                head=each.label,
            )
            cells.append(replace(cell, **fields))
        return cells

    def model_table(
        self, name: str, keys: Sequence[str], *notes: str, csv_only: Sequence[str] = ()
    ) -> Table:
        """The usual layout: a section per set of assets, and a line per model."""
        cells = []
        for panel in self.panels:
            for model, row in self.by_model(self.rows(panel, name)):
                cells += self.cells(panel, model, row, keys, family=self.family(model))
                cells += self.cells(panel, model, row, csv_only, line="")
        return self.table(cells, *notes)

    def table(
        self, cells: list[Cell], *notes: str, conventions: Row | None = None, in_csv: str = ""
    ) -> Table:
        """The notes go into a paper. `in_csv` says what the CSV file has beyond the page."""
        lost = [
            Cell(panel.name, "", "", math.nan, note=panel.why_missing, missing=True)
            for panel in self.contents.panels.values()
            if panel.missing
        ]
        # Why GRS is undefined goes with the convention under which it is.
        reasons: dict[str, list[str]] = {"": []}
        said = " ".join(notes)
        for cell in cells:
            is_new = cell.note.split(". ")[-1] not in said
            if cell.statistic == "GRS" and not cell.missing and is_new:
                reasons.setdefault(cell.convention, []).append(f"{cell.note}.")
        meanings = dict(conventions or {})
        for name in filter(None, reasons):
            meanings[name] = " ".join(distinct([[meanings.get(name, "")], reasons[name]])).strip()
        notes_in_full = self.notes(*notes, *distinct([reasons[""]]))
        title = self.contents.title
        return Table(title, cells + lost, notes_in_full, meanings, self.inputs, in_csv)

    def notes(self, *own: str) -> list[str]:
        """The exhibit's own notes, with "period" named as a month or a day, then what is missing,
        what stands in, and the data's vintage."""
        contents = self.contents
        period = self.period
        notes = [re.sub(r"\bperiod(?=s?\b)", period, note) for note in (*own, contents.note)]
        if contents.models and set(contents.models) & set(contents.us_models):
            notes.append("Models marked (US) use their authors' US factors.")
        for part in (*contents.panels.values(), *contents.models.values()):
            if part.missing:
                notes.append(f"Not built: {part.title} ({part.why_missing}).")
        if contents.absent_factors:
            notes.append(f"Left out for a missing source: {', '.join(contents.absent_factors)}.")
        notes += [f"{MARK} {label}" for label in contents.whole.stand_ins]
        notes += contents.whole.notes
        if self._trimmed():
            notes.append("The sample is cut to what all the series cover.")
        notes.append(f"Data: {self._vintages(contents.makers)}.")
        return list(filter(None, notes))

    @property
    def period(self) -> str:
        per_year = max(self._column("per_year"), default=0)
        return PERIODS.get(per_year, "day") if per_year else "period"

    @property
    def short(self) -> bool:
        """Whether any of its results covers less than the dates asked for."""
        frames = [self.frame(*key) for key, frame in self.results.items() if "short" in frame]
        return any(frame["short"].any() for frame in frames)

    @property
    def inputs(self) -> list[str]:
        """Each model's factors with their files, what cut the sample, and the risk-free rates."""
        models: dict[str, str] = {}
        others, rates = [], {}
        for panel, name in self.results:
            frame = self.frame(panel, name)
            if "factor_files" not in frame or frame.empty:
                continue
            if "model" in frame:
                models |= dict(zip(frame["model"], frame["factor_files"], strict=True))
            elif frame["factor_files"].iloc[0]:
                others.append(f"Factors: {frame['factor_files'].iloc[0]}.")
            if panel:
                rates[self.name(panel)] = frame["risk_free"].iloc[0]
        lines = [f"{self.marked(model)}: {files}." for model, files in models.items()]
        lines += distinct([others, self._trimmed()])
        return lines + [f"Risk-free rate of {name}: {rate}." for name, rate in rates.items()]

    @property
    def vintage(self) -> str:
        return self._vintages(self.contents.source_names)

    def _vintages(self, names: Mapping[str, str]) -> str:
        """Each source's vintages as its files state them, or else their last period."""
        described: dict[str, set[str]] = {}
        for source, files in self.files.items():
            stated = {file.vintage or f"to {file.periods.rpartition(' ')[2]}" for file in files}
            described.setdefault(names[source], set()).update(stated)
        return "; ".join(f"{name} ({', '.join(sorted(each))})" for name, each in described.items())

    def _column(self, name: str) -> list[Any]:
        return [
            value for frame in self.results.values() if name in frame for value in set(frame[name])
        ]

    def _trimmed(self) -> list[str]:
        """Where models have samples of their own, each section's heading lists them instead."""
        frames = [self.frame(*key) for key, frame in self.results.items() if "trimmed" in frame]
        alike = [frame["trimmed"].iloc[0] for frame in frames if frame["trimmed"].nunique() == 1]
        return distinct([filter(None, alike)])
