"""Jobs that parse sources and build portfolios, as far as the files at hand allow."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property

from factorworks.errors import MissingData, unknown
from factorworks.plan.jobs import OTHER, Job, distinct
from factorworks.plan.settings import Settings
from factorworks.sources.locate import Locator, sha256
from factorworks.sources.registry import Source, declared


@dataclass
class Data:
    settings: Settings
    locator: Locator
    # Called before a source is given up, so that the workflow can download it first.
    obtain: Callable[[Source], object] = lambda source: None
    missing: dict[str, Source] = field(default_factory=dict)
    _jobs: dict[str, Job] = field(default_factory=dict)

    @cached_property
    def sources(self) -> dict[str, Source]:
        return {name: declared(name, entry) for name, entry in self.settings["sources"].items()}

    @cached_property
    def other(self) -> "Data":
        """The same, on each file's second vintage where there is one."""
        return Data(self.settings, replace(self.locator, second=True), self.obtain, self.missing)

    def job(self, name: str) -> Job:
        """The job of a source or of a portfolio; MissingData if it cannot be built."""
        if name not in self._jobs:
            if name in self.settings["portfolios"]:
                self._jobs[name] = self._portfolios(name, self.settings["portfolios"][name])
            elif name in self.sources:
                self._jobs[name] = self._source(self.sources[name])
            else:
                raise unknown(
                    "source or portfolio", name, [*self.settings["portfolios"], *self.sources]
                )
        return self._jobs[name]

    def jobs(self, names: Iterable[str]) -> list[Job]:
        """All of them, or one MissingData that names every source that is lacking."""
        found, lacking = [], []
        for name in names:
            try:
                found.append(self.job(name))
            except MissingData as error:
                lacking.append(error.sources)
        if lacking:
            raise MissingData.of(distinct(lacking))
        return found

    def _source(self, source: Source) -> Job:
        if self.locator.lacking(source) and source.name not in self.locator.withheld:
            self.obtain(source)
        paths = {part.key: self.locator.find(source, part) for part in source.parts}
        found = {key: path for key, path in paths.items() if path}
        if len(found) < len(paths):
            self.missing[source.name] = source
            raise MissingData.of([source.name])
        first = replace(self.locator, second=False)
        differs = self.locator.second and any(
            first.find(source, p) != found[p.key] for p in source.parts
        )
        spec = {
            "source": source.name,
            "title": source.title,
            "credit": source.credit,
            "parser": source.parser,
            "generator": source.generator,
            "options": source.options,
            "files": {
                key: {"name": path.name, "sha256": sha256(path)} for key, path in found.items()
            },
            # Where the files are does not decide the result, so moving them reruns nothing.
            "_paths": {key: str(path) for key, path in found.items()},
        }
        return Job(
            "source",
            source.name + OTHER * differs,
            spec,
            labels=[source.label] * bool(source.label),
        )

    def _portfolios(self, name: str, entry: Settings) -> Job:
        spec = {key: value for key, value in entry.items() if key != "otherwise"}
        try:
            inputs = self.jobs(entry["from"])
        except MissingData as error:
            if "otherwise" not in entry:
                raise
            try:
                return self._portfolios(name, spec | entry["otherwise"])
            except MissingData as second:
                raise MissingData.of(distinct([error.sources, second.sources])) from None
        return Job(
            "portfolios",
            name + OTHER * any(job.name.endswith(OTHER) for job in inputs),
            {"name": name} | spec,
            dict(zip(entry["from"], inputs, strict=True)),
            labels=distinct(
                [*(job.labels for job in inputs), [entry["label"]] if "label" in entry else []]
            ),
            notes=distinct(
                [*(job.notes for job in inputs), [entry["note"]] if "note" in entry else []]
            ),
        )
