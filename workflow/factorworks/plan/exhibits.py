"""The job of one table or figure: what it can show, and what it must say about the rest."""

import hashlib
from collections.abc import Iterable

from factorworks.errors import MissingData, unknown
from factorworks.home import HOME
from factorworks.plan.analyses import Study
from factorworks.plan.data import Data
from factorworks.plan.jobs import OTHER, Job, distinct, sources_of
from factorworks.plan.kinds import KINDS
from factorworks.plan.settings import Settings
from factorworks.sources.locate import sha256

# What the evidence on the papers' conventions is computed from.
EVIDENCE = ["size-mom-25", "ff-25", "fx-USD", "fx-JPY", "fx-AUD", "fx-GBP", "currencies"]
EVIDENCE += ["french-5", "daniel-hirshleifer-sun", "lp-74", "lustig-roussanov-verdelhan"]


class NoSecondVintage(MissingData):
    """Nothing is wrong: there is only one copy of each file to compare."""


def resource(name: str) -> Settings:
    """A file of resources/, in a form that reruns the job when the file changes."""
    path = HOME / "resources" / name
    return {"_path": str(path), "sha256": sha256(path)}


def at_hand(data: Data, names: Iterable[str]) -> tuple[dict[str, Job], dict[str, MissingData]]:
    present, absent = {}, {}
    for name in names:
        try:
            present[name] = data.job(name)
        except MissingData as error:
            absent[name] = error
    return present, absent


def exhibit(data: Data, owner: str, name: str) -> Job:
    """MissingData if no panel or no model of it can be built."""
    exhibits = Study(owner, data).settings["exhibits"]
    if name not in exhibits:
        raise unknown(f"exhibit of {owner}", name, exhibits)
    entry = exhibits[name]
    if entry["kind"] not in KINDS:
        raise unknown("kind of exhibit", entry["kind"], KINDS)
    kind, study = KINDS[entry["kind"]], Study(entry.get("study", owner), data)

    wanted = {"conventions": EVIDENCE, "spanning": []}.get(kind.analysis)
    if wanted is None:
        wanted = entry.get("assets", study.settings.get("assets", []))
    panels, lost_panels = at_hand(data, wanted)
    listed = _models(study, kind.analysis, entry)
    models, lost_models = study.usable(listed)
    if (wanted and not panels) or (listed and not models):
        lost = [
            *(() if panels else lost_panels.values()),
            *(() if models else lost_models.values()),
        ]
        raise MissingData.of(distinct(error.sources for error in lost))

    results = _results(study, kind.analysis, panels, models)
    factors = {model: study.factor_jobs(study.members(model)) for model in models}
    used = [*panels.values(), *(job for jobs in factors.values() for job in jobs)]
    if kind.analysis != "regressions":
        read = (each for jobs in results.values() for job in jobs for each in job.inputs.values())
        used = [job for job in read if job.rule != "resample"]
    sources = sources_of(used)
    spec = entry | {
        "study": owner,
        "name": name,
        "module": f"factorworks.exhibits.{kind.module}",
        "panels": {
            key: {
                "name": data.settings["portfolios"].get(key, {}).get("name", key),
                "title": data.settings["portfolios"].get(key, {}).get("title", key),
            }
            | _standing([panels[key]] if key in panels else [], lost_panels.get(key))
            for key in wanted
        },
        "models": {
            model: _standing(factors.get(model, []), lost_models.get(model)) for model in listed
        },
        "families": study.settings.get("families", {}) if "models" not in entry else {},
        "results": {key: [job.path for job in jobs] for key, jobs in results.items()},
        "sources": [job.path for job in sources.values()],
        "labels": distinct(job.labels for job in used),
        "notes": distinct(job.notes for job in used),
    }
    if entry["kind"] == "bridge-plot":
        spec["published"] = resource("published.csv")
    inputs = [*(job for jobs in results.values() for job in jobs), *sources.values()]
    return Job(kind.rule, f"{owner}.{name}", spec, {job.path: job for job in inputs})


def _standing(jobs: list[Job], lost: MissingData | None) -> Settings:
    """What a panel or a model rests on."""
    sources = sources_of(jobs).values()
    hashes = sorted(file["sha256"] for job in sources for file in job.spec["files"].values())
    return {
        "labels": distinct(job.labels for job in jobs),
        "absent": str(lost or ""),
        "sources": [job.name for job in sources],
        "inputs": hashlib.sha256(" ".join(hashes).encode()).hexdigest()[:8],
    }


def _models(study: Study, analysis: str, entry: Settings) -> list[str]:
    if analysis in ("fusing", "conventions"):
        return []
    section = study.settings.get("spanning", {}) if analysis == "spanning" else entry
    return [str(model) for model in section.get("models", study.models)]


def _results(
    study: Study, analysis: str, panels: dict[str, Job], models: list[str]
) -> dict[str, list[Job]]:
    """The jobs that hold each panel's numbers."""
    if analysis == "spanning":
        return {"": [study.spanning()]}
    if analysis == "conventions":
        return {
            "": [Job("conventions", "papers", {"published": resource("published.csv")}, panels)]
        }
    if analysis == "fusing":
        return {key: study.fusing(key) for key in panels}
    if analysis not in ("regressions", "vintages"):
        return {key: [getattr(study, analysis)(key)] for key in panels}
    results = {key: study.regressions(key, models) for key in panels}
    if analysis == "vintages":
        other = Study(study.name, study.data.other)
        second = {key + OTHER: other.regressions(key, models) for key in panels}
        if not any(job.name.endswith(OTHER) for jobs in second.values() for job in jobs):
            raise NoSecondVintage("only one vintage of the data is at hand")
        results |= second
    return results
