"""Jobs that estimate something for a study."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

from factorworks.errors import InputError, MissingData, unknown
from factorworks.plan.data import Data
from factorworks.plan.jobs import OTHER, Job, distinct, slug
from factorworks.plan.settings import Settings

DEFAULTS: Settings = {
    "priors": {"sigmas": [0, 2, 4, 6, 8, 10], "scales": ["per-year"], "benchmarks": []},
    "bootstrap": {"draws": 2000, "seed": 0, "draws_per_job": 10_000},
    "search": {"forced": [], "excluded": [], "split": None},
    "history": {"after": "2015-12", "years": 20, "benchmark": None},
    "spanning": {},
    "fusing": {
        "methods": ["pca", "rp-pca", "isr-pca", "sr-pca", "equal-weight", "optimal-weight"],
        "protocols": ["real-time"],
        "window": 240,
        "rolling": False,
        "floor": 0,
        "scaled_test_assets": False,
    },
}


class Study:
    """One study of the config, and the jobs that its exhibits draw on."""

    def __init__(self, name: str, data: Data) -> None:
        if name not in data.settings["studies"]:
            raise unknown("study", name, data.settings["studies"])
        self.name, self.data = name, data
        self.settings: Settings = data.settings["studies"][name]
        self.factors: Settings = data.settings["factors"] | self.settings.get("factors", {})

    @cached_property
    def models(self) -> dict[str, list[str]]:
        """The models that an exhibit shows unless it names its own."""
        given, published = self.settings.get("models", {}), self.data.settings["models"]
        if isinstance(given, dict):
            return given
        return {name: published[self._known("model", name, published)] for name in given}

    def members(self, model: str) -> list[str]:
        models = self.models | self.settings.get("further_models", {})
        names = models[self._known("model", model, models)]
        return [self._known("factor", name, self.factors) for name in names]

    def factor_jobs(self, factors: Iterable[str]) -> list[Job]:
        known = (self._known("factor", name, self.factors) for name in factors)
        return self.data.jobs(distinct([self.factors[name]["from"]] for name in known))

    def usable(self, models: Iterable[str]) -> tuple[list[str], dict[str, MissingData]]:
        """The models whose factors are at hand, and what each of the others lacks."""
        present, absent = [], {}
        for model in models:
            try:
                self.factor_jobs(self.members(model))
                present.append(model)
            except MissingData as error:
                absent[model] = error
        return present, absent

    def section(self, name: str) -> Settings:
        return DEFAULTS[name] | self.settings.get(name, {})

    def regressions(self, assets: str, models: list[str]) -> list[Job]:
        """On their own samples a job per model, over every set of assets; on a common sample
        each model depends on all the others' dates, so a job per set of assets."""
        settings = {"lags": self.settings.get("newey_west_lags")}
        if self.settings.get("common_sample", True):
            return [self._pricing("regressions", slug(assets), [assets], self.models, settings)]
        if assets not in self.settings["assets"]:
            raise InputError(f"Study {self.name}: add {assets} to its assets.")
        sets = [name for name in self.settings["assets"] if self._at_hand(name)]
        return [self._pricing("regressions", slug(m), sets, [m], settings) for m in models]

    def priors(self, assets: str) -> Job:
        settings = self.section("priors")
        for model in settings["benchmarks"]:
            self._known("model", model, self.models)
        return self._pricing("priors", slug(assets), [assets], self.models, settings)

    def bootstrap(self, assets: str) -> Job:
        """Beyond `draws_per_job`, the draws are made by jobs of their own."""
        settings = self.section("bootstrap")
        draws, size = settings["draws"], settings.pop("draws_per_job")
        job = self._pricing("bootstrap", slug(assets), [assets], self.models, settings)
        for first in range(0, draws, size) if draws > size else ():
            part = {"seed": settings["seed"], "first": first, "stop": min(first + size, draws)}
            name = f"{slug(assets)}.{first}"
            job.inputs[f"draws {first}"] = self._pricing(
                "resample", name, [assets], self.models, part
            )
        return job

    def search(self, assets: str) -> Job:
        settings = self.section("search")
        named = settings.pop("factors", None) or distinct(map(self.members, self.models))
        named = list(self.factors) if named == "all" else named
        for name in settings["excluded"]:
            self._known("factor", name, self.factors)
        self.factor_jobs(settings["forced"])
        wanted = [
            name
            for name in distinct([named, settings["forced"]])
            if name not in settings["excluded"]
        ]
        settings["factors"] = self._factors_at_hand(wanted)
        settings["absent"] = [name for name in wanted if name not in settings["factors"]]
        return self._pricing(
            "search", slug(assets), [assets], self.models, settings, settings["factors"]
        )

    def history(self, assets: str) -> Job:
        settings = self.section("history")
        if settings["benchmark"] is not None:
            self._known("model", settings["benchmark"], self.models)
        return self._pricing("history", slug(assets), [assets], self.models, settings)

    def spanning(self) -> Job:
        settings = self.section("spanning")
        wanted = settings.get("candidates", [])
        candidates = self._factors_at_hand(wanted)
        if not candidates:
            self.factor_jobs(wanted)
            raise InputError(f"Study {self.name}: spanning needs candidates.")
        absent = [name for name in wanted if name not in candidates]
        spec = {
            "candidates": candidates,
            "absent": absent,
            "lags": self.settings.get("newey_west_lags"),
        }
        return self._pricing(
            "spanning", "all", [], settings.get("models", self.models), spec, candidates
        )

    def fusing(self, assets: str) -> list[Job]:
        """One job, whose methods share their eigenvectors, unless `methods_per_job` splits it."""
        settings = self.section("fusing")
        sets = settings.pop("assets", {})
        spec = settings | sets[self._known("set of assets for fusing", assets, sets)]
        portfolios = self.data.job(assets)
        spec |= {"name": portfolios.spec["name"], "origin": origin(portfolios)}
        size = spec.pop("methods_per_job", len(spec["methods"]))
        return [
            self._job(
                "fusing",
                slug(assets) + f".{first}" * bool(first),
                spec | {"methods": spec["methods"][first : first + size], "first": not first},
                {"assets": portfolios},
            )
            for first in range(0, len(spec["methods"]), size)
        ]

    def _pricing(
        self,
        rule: str,
        name: str,
        assets: list[str],
        models: Iterable[str],
        settings: Settings,
        more_factors: Iterable[str] = (),
    ) -> Job:
        """A job that reads test assets and the factors of those models that are at hand."""
        inputs = dict(zip(assets, self.data.jobs(assets), strict=True))
        present, absent = self.usable(models)
        if not present:
            raise MissingData.of(distinct(error.sources for error in absent.values()))
        members = {model: self.members(model) for model in present}
        factors = {f: self.factors[f] for f in distinct([more_factors, *members.values()])}
        inputs |= {factor["from"]: self.data.job(factor["from"]) for factor in factors.values()}
        samples = self.settings.get("model_samples", {})
        spec = {
            "assets": assets,
            "models": members,
            "factors": factors,
            "origins": {key: origin(job) for key, job in inputs.items()},
            "start": self.settings.get("start"),
            "end": self.settings.get("end"),
            "common_sample": self.settings.get("common_sample", True),
            "model_samples": {model: samples[model] for model in present if model in samples},
            "settings": settings,
        }
        return self._job(rule, name, spec, inputs)

    def _job(self, rule: str, name: str, spec: Settings, inputs: dict[str, Job]) -> Job:
        other = OTHER * any(job.name.endswith(OTHER) for job in inputs.values())
        return Job(rule, f"{self.name}.{name}{other}", spec, inputs)

    def _at_hand(self, name: str) -> bool:
        try:
            return bool(self.data.job(name))
        except MissingData:
            return False

    def _factors_at_hand(self, names: Iterable[str]) -> list[str]:
        known = [self._known("factor", name, self.factors) for name in names]
        return [name for name in known if self._at_hand(self.factors[name]["from"])]

    def _known(self, kind: str, name: Any, known: Iterable[str]) -> str:
        if str(name) not in known:
            raise InputError(f"Study {self.name}: {unknown(kind, name, known)}")
        return str(name)


def origin(job: Job) -> str:
    """What a message calls a job's data: the file, if it has just one of its own."""
    if job.rule == "source":
        files = list(job.spec["files"].values())
        return files[0]["name"] if len(files) == 1 else job.spec["source"]
    first = next(iter(job.inputs.values()))
    return origin(first) if first.spec.get("parser", "").startswith("own") else job.spec["name"]
