"""The report: one HTML file with everything in it, from the templates beside this module."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import jinja2

from factorworks.exhibits import graded
from factorworks.exhibits.findings import Finding, findings, headline
from factorworks.exhibits.glossary import AS_PUBLISHED, SIGNS, Term, described, glossary
from factorworks.exhibits.saved import Download, Entry, Saved
from factorworks.exhibits.statistics import statistic
from factorworks.exhibits.table import Cell, grouped
from factorworks.exhibits.verdict import Verdict

MOST_LINES_UNFOLDED = 80


class Input(NamedTuple):
    """A source, with its files as the manifest has them and all that rests on it."""

    title: str
    credit: str
    vintage: str
    files: list[Mapping[str, Any]]
    parts: list[str]  # sets of test assets, and models
    exhibits: list[str]


@dataclass(frozen=True)
class Report:
    titles: Mapping[str, str]  # by study
    entries: Sequence[Entry]
    saved: Sequence[Saved]
    manifest: Mapping[str, Any]
    lacking: Mapping[str, list[str]]  # the exhibits that would use each missing source
    verdicts: Sequence[Verdict] = ()
    downloads: Sequence[Download] = ()  # of the grades

    def render(self) -> str:
        environment = jinja2.Environment(
            loader=jinja2.FileSystemLoader(Path(__file__).parent),
            autoescape=True,
            trim_blocks=True,
            lstrip_blocks=True,
            undefined=jinja2.StrictUndefined,
        )
        environment.globals |= {
            "signs": SIGNS,
            "as_published": AS_PUBLISHED,
            "counts": graded.counts,
            "blocks": graded.blocks,
            "term_of": _term_of,
        }
        return environment.get_template("report.html").render(
            report=self,
            entries={entry.key: entry for entry in self.entries},
            saved={each.key: each for each in self.saved},
            grades={key: own for verdict in self.verdicts for key, own in verdict.grades.items()},
            names=dict(self.titles) | {v.study: v.name for v in self.verdicts if v.name},
        )

    def starts_open(self, entry: Entry) -> bool:
        """A paper's numbered exhibits are unfolded at first, and a study's unless they are long."""
        short = [each.key for each in self.own if each.line_count <= MOST_LINES_UNFOLDED]
        return bool(entry.number or entry.why_not_built) or entry.key in short

    @cached_property
    def own(self) -> list[Saved]:
        """The findings are the last study's, unless there is a paper's exhibit to report on."""
        studies = [each.contents.study for each in self.saved]
        if any(verdict.study in studies for verdict in self.verdicts):
            return []
        return [each for each in self.saved if each.contents.study == studies[-1]]

    @cached_property
    def findings(self) -> list[Finding]:
        return findings(self.own)

    @cached_property
    def headline(self) -> Saved | None:
        return headline(self.own)

    @cached_property
    def caveats(self) -> dict[str, list[str]]:
        """Each caveat, with the exhibits that it affects."""
        found: dict[str, list[str]] = {}
        for each in self.saved:
            for caveat in each.caveats:
                found.setdefault(caveat, []).append(each.key)
        return found

    @cached_property
    def glossary(self) -> list[Term]:
        cells = [cell for each in self.saved for cell in each.cells]
        keys = dict.fromkeys(cell.statistic for cell in cells if cell.statistic)
        words = {text for cell in cells for text in (cell.line, cell.section, cell.group)}
        words |= {note for each in self.saved for note in each.notes}
        words |= {cell.convention.replace("-", " ") for cell in cells}
        # In a user's study, a model of their own may have a built-in one's name.
        models = [
            model
            for each in self.saved
            for model in (each.contents.models if self.verdicts else each.contents.us_models)
        ]
        return glossary(map(statistic, keys), models, " ".join(words), bool(self.verdicts))

    @cached_property
    def inputs(self) -> list[Input]:
        found = []
        for source, files in grouped(self.manifest["files"], lambda file: file["source"]).items():
            users = [each for each in self.saved if source in each.contents.whole.sources]
            parts = [
                part.title
                for each in users
                for part in (*each.contents.panels.values(), *each.contents.models.values())
                if source in part.sources and part.title != source
            ]
            if users:
                found.append(
                    Input(
                        title=files[0]["title"],
                        credit=files[0]["credit"],
                        vintage=", ".join(sorted(set(map(_vintage, files)))),
                        files=files,
                        parts=list(dict.fromkeys(parts)),
                        exhibits=[each.key for each in users],
                    )
                )
        return found


def _vintage(file: Mapping[str, Any]) -> str:
    return file["vintage"] or f"ends {file['periods'].rpartition(' ')[2]}"


def _term_of(head: str, cells: Iterable[Cell]) -> Term | None:
    """The glossary's entry for a column, if its head names its statistic."""
    for key in dict.fromkeys(cell.statistic for cell in cells if cell.statistic):
        if statistic(key).label.startswith(head):
            return described(statistic(key))
    return None
