"""Everything that a run can build, from the exhibits up to the report and the check."""

import json
from collections.abc import Callable, Iterable, Mapping
from copy import copy
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from factorworks import __version__
from factorworks.errors import InputError, MissingData
from factorworks.plan.data import Data
from factorworks.plan.exhibits import EVIDENCE, NoSecondVintage, at_hand, exhibit, resource
from factorworks.plan.fingerprint import code_hash, package_hash, versions
from factorworks.plan.jobs import Job, distinct, sources_of
from factorworks.plan.own import expand
from factorworks.plan.settings import Settings, validated
from factorworks.sources.locate import Locator
from factorworks.sources.origin import origin
from factorworks.sources.registry import Source

PAPERS = ("distance", "fusing")


@dataclass
class Exhibits:
    """By `<study>.<exhibit>`: the jobs that can run, and why the others cannot."""

    built: dict[str, Job] = field(default_factory=dict)
    absent: dict[str, MissingData] = field(default_factory=dict)


class Plan:
    def __init__(
        self,
        config: Mapping[str, Any],
        folder: Path,
        locator: Locator,
        obtain: Callable[[Source], object] = lambda source: None,
    ) -> None:
        """`folder` is where the paths of the user's own files start."""
        self.settings = validated(config)
        expand(self.settings, folder, locator)
        self.data = Data(self.settings, locator, obtain)
        self.own: str = self.settings.get("own_study", "")
        self._known: dict[tuple[str, str], Job] = {}

    def fresh(self, obtain: Callable[[Source], object]) -> "Plan":
        """The same settings, with nothing looked up yet."""
        plan = copy(self)
        plan.data, plan._known = Data(self.settings, self.data.locator, obtain), {}
        return plan

    def job(self, rule: str, name: str) -> Job:
        """The job behind one output of a rule."""
        if (rule, name) not in self._known:
            if rule in ("table", "figure"):
                self._remember(exhibit(self.data, *name.split(".", 1)))
            elif rule in ("replication", "manifest", "report", "check"):
                self._remember(getattr(self, f"_{rule}")(name))
            else:
                self.exhibits(self.settings["studies"])
                self.job("check", "")
        if (rule, name) not in self._known:
            if rule in ("source", "portfolios"):
                return self._remember(self.data.job(name))
            raise InputError(f"No {rule} is called {name}, or its data is missing.")
        return self._known[rule, name]

    def exhibits(self, studies: Iterable[str]) -> Exhibits:
        found = Exhibits()
        for study in studies:
            if study not in self.settings["studies"]:
                raise InputError(f"In run: there is no study {study!r}.")
            for name in self.settings["studies"][study]["exhibits"]:
                try:
                    found.built[f"{study}.{name}"] = self._remember(exhibit(self.data, study, name))
                except MissingData as error:
                    found.absent[f"{study}.{name}"] = error
        return found

    def params(self, job: Job) -> str:
        """What must rerun the job when it changes. Keys that start with "_" are left out."""
        modules = [f"factorworks.stages.{job.rule}", "factorworks.stages.job"]
        modules += [job.spec["module"]] if "module" in job.spec else []
        return json.dumps([_public(job.spec), list(job.inputs), code_hash(*modules)])

    def lacking(self, sources: Iterable[str]) -> list[Settings]:
        """For each missing source, the files to get and their addresses."""
        return [
            {
                "source": name,
                "title": source.title,
                "files": {
                    p.name: distinct(p.addresses.values())
                    for p in self.data.locator.lacking(source)
                },
            }
            for name in sources
            for source in [self.data.sources[name]]
        ]

    def _remember(self, job: Job) -> Job:
        if (job.rule, job.name) not in self._known:
            self._known[job.rule, job.name] = job
            for each in job.inputs.values():
                self._remember(each)
        return self._known[job.rule, job.name]

    def _replication(self, name: str) -> Job:
        found = self.exhibits(study for study in PAPERS if study in self.settings["studies"])
        tables = {key: job for key, job in found.built.items() if job.rule == "table"}
        panels = (item for job in tables.values() for item in job.spec["panels"].items())
        lost_panels = {key: panel["absent"] for key, panel in panels if panel["absent"]}
        spec = {
            "path": "results/replication.csv",
            "published": resource("published.csv"),
            "recorded": resource("recorded.json"),
            "absent": {key: str(error) for key, error in found.absent.items()} | lost_panels,
        }
        return Job("replication", name, spec, tables)

    def _manifest(self, name: str) -> Job:
        """`name` is "" for the whole run, and `<study>/` for a user's study."""
        sources = sources_of(self.exhibits(self._studies(name)).built.values())
        spec = {
            "path": f"results/{name}manifest.json",
            "versions": {"factorworks": __version__} | versions(),
            "code": package_hash(),
            "missing": self.lacking(self.data.missing),
            "places": {key: self._places(job) for key, job in sources.items()},
        }
        return Job("manifest", name, spec, sources)

    def _places(self, job: Job) -> Settings:
        """Where each file of a source comes from."""
        source, places = self.data.sources[job.spec["source"]], {}
        for part in source.parts:
            path = Path(job.spec["_paths"][part.key])
            urls = part.addresses.get(path.name) or [""]
            own = {"path": str(path)} if source.paths else {}
            places[part.key] = {"address": urls[0]} | own | origin(path)
        return places

    def _report(self, name: str) -> Job:
        studies = self._studies(name)
        found = self.exhibits(studies)
        inputs = found.built | {"manifest": self.job("manifest", name)}
        if not name and set(PAPERS) & set(studies):
            inputs["replication"] = self.job("replication", "")
        absent = {
            key: str(error)
            for key, error in found.absent.items()
            if not (name and isinstance(error, NoSecondVintage))
        }
        titles = {study: self.settings["studies"][study]["title"] for study in studies}
        spec = {"path": f"results/{name}report.html", "studies": titles, "absent": absent}
        return Job("report", name, spec, inputs)

    def _check(self, name: str) -> Job:
        replication = self.job("replication", "")
        factors = self.settings["factors"]
        studies = [self.settings["studies"][paper] for paper in PAPERS]
        assets = (
            entry.get("assets", []) for study in studies for entry in study["exhibits"].values()
        )
        present, _ = at_hand(self.data, (factor["from"] for factor in factors.values()))
        required = distinct([EVIDENCE, *assets, (factor["from"] for factor in factors.values())])
        spec = {
            "factors": factors,
            "tables": list(replication.inputs),
            "missing": distinct(
                error.sources for error in at_hand(self.data, required)[1].values()
            ),
            "recorded": resource("recorded.json"),
        }
        return Job("check", name, spec, replication.inputs | present | {"replication": replication})

    def _studies(self, name: str) -> list[str]:
        if name.rstrip("/") != self.own:
            raise InputError(
                f"results/{name} belongs to another config. With a study, the report is "
                "results/<name>/report.html; without one, results/report.html."
            )
        return list(self.settings["run"])


def _public(value: Any) -> Any:
    if not isinstance(value, dict):
        return value
    return {k: _public(v) for k, v in value.items() if k not in ("_path", "_paths")}
