"""Which tables the files at hand allow, and what each one rests on."""

import hashlib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from factorworks.config.data import OwnSource, Portfolios
from factorworks.config.load import OTHER, add_other_vintage, load_config
from factorworks.names import FileColumns, distinct
from factorworks.provenance import Provenance
from factorworks.sources.locate import Locator, sha256
from factorworks.sources.registry import Source, declared


class Inventory:
    """A table is a source, or portfolios built from other tables.

    The paths of the user's files start from `folder`. `obtain` is called before a source is given
    up: it may download it, and says whether to count on it although it is not yet on disk.
    """

    def __init__(
        self,
        settings: Mapping[str, Any],
        folder: Path,
        locator: Locator,
        obtain: Callable[[Source], bool] = lambda source: False,
    ) -> None:
        self.locator, self._obtain = locator, obtain
        self._second = replace(locator, second=True)
        self._at_hand: dict[str, bool] = {}
        self._files: dict[str, dict[str, Path]] = {}
        self.config = load_config(settings, folder.absolute(), self._own_columns)
        self.sources: dict[str, Source] = {}
        self.declare_sources()
        if revised := [name for name in self.sources if self._has_second_vintage(name)]:
            add_other_vintage(self.config, revised)
            self.sources |= {name + OTHER: self.sources[name] for name in revised}

    def declare_sources(self) -> None:
        """Take up the sources that have been added to the config."""
        for name, entry in self.config.sources.items():
            if name not in self.sources:
                self.sources[name] = declared(name, entry.model_dump(exclude_none=True))

    def files(self, name: str) -> dict[str, Path]:
        """The files of a source that are on disk, by part."""
        source, locator = self.sources[name], self._second if name.endswith(OTHER) else self.locator
        # A download may yet add to a source that is not whole.
        if name not in self._files or len(self._files[name]) < len(source.parts):
            found = {part.key: locator.find(source, part) for part in source.parts}
            self._files[name] = {part: path for part, path in found.items() if path}
        return self._files[name]

    def on_disk(self, name: str) -> bool:
        return len(self.files(name)) == len(self.sources[name].parts)

    def missing(self, tables: Iterable[str]) -> list[str]:
        """The sources for lack of which some tables cannot be built."""
        return distinct(map(self._missing, tables))

    @property
    def given_up(self) -> list[str]:
        """The sources that were looked for and not found."""
        return [name for name, found in self._at_hand.items() if not found]

    def portfolios(self, name: str) -> Portfolios:
        """How a set of portfolios is built: as the config prefers, or else as it allows."""
        choices = self._choices(name)
        return next((each for each in choices if not self.missing(each.tables)), choices[0])

    def preferred_sources(self, tables: Iterable[str]) -> list[str]:
        """The sources behind some tables if nothing is missing."""
        portfolios = self.config.portfolios
        return distinct(
            self.preferred_sources(portfolios[name].tables) if name in portfolios else [name]
            for name in tables
        )

    def possible_sources(self, tables: Iterable[str]) -> list[str]:
        """The sources behind some tables, those of their stand-ins included."""
        found = []
        for name in tables:
            if name in self.config.portfolios:
                found += [self.possible_sources(choice.tables) for choice in self._choices(name)]
            else:
                found.append([name])
        return distinct(found)

    def provenance(self, tables: Iterable[str], name: str = "", title: str = "") -> Provenance:
        if missing := self.missing(tables := list(tables)):
            return Provenance(name, title, missing=missing)
        steps = distinct(map(self._steps, tables))
        sources = [step for step in steps if step not in self.config.portfolios]
        built = [self.portfolios(step) for step in steps if step in self.config.portfolios]
        labels = [*(self.sources[source].label for source in sources), *(p.label for p in built)]
        hashes = sorted(sha256(path) for source in sources for path in self.files(source).values())
        return Provenance(
            name,
            title,
            sources,
            stand_ins=distinct([filter(None, labels)]),
            notes=distinct([(each.note for each in built if each.note)]),
            files_hash=hashlib.sha256(" ".join(hashes).encode()).hexdigest()[:8],
        )

    def files_to_get(self, name: str) -> dict[str, list[str]]:
        """The files of a source that are not on disk, each with its addresses."""
        parts = self.locator.lacking(self.sources[name])
        return {part.name: distinct(part.addresses.values()) for part in parts}

    def _missing(self, name: str) -> list[str]:
        if name in self.config.portfolios:
            lacking = []
            for choice in self._choices(name):
                lacking.append(self.missing(choice.tables))
                if not lacking[-1]:
                    return []
            return distinct(lacking)
        if name not in self._at_hand:
            withheld = name in self.locator.withheld
            found = self.on_disk(name) or (not withheld and self._obtain(self.sources[name]))
            self._at_hand[name] = found
        return [] if self._at_hand[name] else [name]

    def _choices(self, name: str) -> list[Portfolios]:
        choices = [self.config.portfolios[name]]
        while fallback := choices[-1].fallback():
            choices.append(fallback)
        return choices

    def _steps(self, name: str) -> list[str]:
        """A table, after all that it is built from."""
        inputs = self.portfolios(name).tables if name in self.config.portfolios else []
        return distinct([*map(self._steps, inputs), [name]])

    def _has_second_vintage(self, name: str) -> bool:
        source = self.sources[name]
        if source.paths:
            return False
        first = self.files(name)
        return any(self._second.find(source, part) != first.get(part.key) for part in source.parts)

    def _own_columns(self, source: OwnSource) -> FileColumns:
        from factorworks.analyses.own_files import own_columns

        return own_columns(self.locator.own(source.paths["file"]), source.options)
