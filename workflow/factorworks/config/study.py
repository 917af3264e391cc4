"""Settings of a study: its sample, test assets, models, sections and exhibits."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from factorworks.config.base import All, AnyCase, Count, Date, Key, Names, Settings, Text, Unique
from factorworks.config.data import Factor
from factorworks.config.rivals import (
    AlphaTest,
    CompareSharpe,
    ModelProbabilities,
    RiskPremia,
    Scorecard,
)
from factorworks.errors import require_known
from factorworks.fusing.methods import METHODS, PAPERS_METHODS
from factorworks.names import distinct, is_traded, refuse_non_traded


def _known_method(name: Any) -> str:
    require_known("method", [str(name).lower()], METHODS)
    return str(name).lower()


def _as_list(value: Any) -> Any:
    return value if isinstance(value, list) else [value]


class GammaRange(Settings):
    first: int = Field(alias="from", ge=-1)
    last: int = Field(alias="to", ge=-1, le=1000)


def _gamma_list(value: Any) -> Any:
    if isinstance(value, dict):
        ends = GammaRange.model_validate(value)
        return list(range(ends.first, ends.last + 1))
    return _as_list(value)


Method = Annotated[
    str, BeforeValidator(_known_method), Field(json_schema_extra={"enum": [*METHODS]})
]
Methods = Annotated[list[Method], Field(min_length=1), Unique]
Protocols = Annotated[list[Annotated[Text, AnyCase]], Field(min_length=1), Unique]
Gammas = Annotated[
    list[Annotated[float, Field(ge=-1)]],
    Field(min_length=1),
    BeforeValidator(_gamma_list, json_schema_input_type=list[float] | float | GammaRange),
]
Counts = Annotated[
    list[Count],
    Field(min_length=1),
    BeforeValidator(_as_list, json_schema_input_type=list[Count] | Count),
]
Half = Literal["first", "second"]
Lags = Annotated[int, Field(ge=0)]
Sigmas = Annotated[list[Annotated[float, Field(ge=0)]], Field(min_length=1), Unique]


class Dates(Settings):
    start: Date | None = None
    end: Date | None = None


class OwnPriors(Settings):
    sigmas: Sigmas = [0, 2, 4, 6, 8, 10]
    benchmarks: Names = []


class Priors(OwnPriors):
    scales: Annotated[list[Literal["per-year", "published"]], Field(min_length=1)] = ["per-year"]


class Bootstrap(Settings):
    draws: int = Field(default=2000, ge=100, le=1_000_000)
    seed: int = Field(default=0, ge=0)
    draws_per_job: Count = 10_000


class Search(Settings):
    factors: Names | All = []
    forced: Names = []
    excluded: Names = []
    split: Date | None = None


class History(Settings):
    after: Date = "2015-12"
    years: Count = 20
    benchmark: Text | None = None


class Spanning(Settings):
    candidates: Names | None = None
    models: Names | None = None


class FusingOptions(Settings):
    methods: Methods = PAPERS_METHODS
    methods_per_job: Count | None = None
    window: Count = 240
    rolling: bool = False
    floor: float = Field(default=0, ge=0)
    scaled_test_assets: bool = False
    cost: float = Field(default=10, ge=0, allow_inf_nan=False)  # basis points per unit traded


class FusedAssets(Dates):
    factors: Counts
    gammas: Gammas
    benchmark: Text | None = None  # a factor
    published_total: bool = False


class Fusing(FusingOptions):
    protocols: Protocols = ["real-time"]
    assets: dict[str, FusedAssets] = {}


class Exhibit(Settings):
    kind: Text
    title: Text
    study: Text | None = None  # whose results it shows, if not its own study's
    assets: Names | None = None
    models: Names | None = None
    methods: Methods | None = None
    protocols: Protocols | None = None
    radius: Annotated[float, Field(gt=0)] | None = None
    factor_names: dict[str, Text] = {}
    note: str = ""


class Study(Dates):
    """A paper's study or a user's. Once the config is loaded, `factors` has every factor."""

    title: Text
    paper: Key | None = None  # its module in factorworks.papers, which has the printed cells
    half: Half | None = None  # of the periods from `start` to `end`
    common_sample: bool = True
    model_samples: dict[str, Dates] = {}
    assets: Names = []
    factors: dict[str, Factor] = {}
    # The config may name published models here, and `Config` then puts in their factors.
    models: Annotated[
        dict[str, Names],
        BeforeValidator(lambda given: given, json_schema_input_type=dict[str, Names] | Names | All),
    ] = {}
    further_models: dict[str, Names] = {}
    non_traded_models: dict[str, Names] = {}  # with a factor that is not a return
    us_models: Names = []  # marked as US on the page
    families: dict[str, Names] = {}
    newey_west_lags: Lags | None = None
    priors: Priors = Priors()
    bootstrap: Bootstrap = Bootstrap()
    search: Search = Search()
    history: History = History()
    spanning: Spanning = Spanning()
    fusing: Fusing = Fusing()
    compare_sharpe: CompareSharpe = CompareSharpe()
    risk_premia: RiskPremia = RiskPremia()
    model_probabilities: ModelProbabilities = ModelProbabilities()
    alpha_test: AlphaTest = AlphaTest()
    scorecard: Scorecard = Scorecard()
    exhibits: dict[Key, Exhibit]

    @property
    def all_models(self) -> dict[str, list[str]]:
        return self.regressed_models | self.non_traded_models

    @property
    def regressed_models(self) -> dict[str, list[str]]:
        return self.models | self.further_models

    @property
    def priced_models(self) -> dict[str, list[str]]:
        """Those with risk premia and an HJ distance."""
        return self.models | self.non_traded_models

    @property
    def searched_factors(self) -> list[str]:
        named = self.search.factors or distinct(self.models.values())
        candidates = distinct(
            [filter(is_traded, self.factors) if named == "all" else named, self.search.forced]
        )
        return [name for name in candidates if name not in self.search.excluded]

    @property
    def spanning_models(self) -> list[str]:
        return list(self.models) if self.spanning.models is None else self.spanning.models

    @property
    def benchmarks(self) -> list[str]:
        """The factors that constructed ones are set against."""
        return distinct([filter(None, (each.benchmark for each in self.fusing.assets.values()))])

    def tables(self, factors: Iterable[str]) -> list[str]:
        """The tables that hold some factors."""
        return distinct([self.factors[name].table] for name in factors)

    def check_names(self) -> None:
        """Refuse a setting that names a factor or a model which the study lacks."""
        search, candidates = self.search, self.spanning.candidates or []
        listed = [] if search.factors == "all" else search.factors
        for names in (
            *self.all_models.values(),
            listed,
            search.forced,
            search.excluded,
            candidates,
            self.benchmarks,
            self.model_probabilities.forced,
            self.model_probabilities.excluded,
        ):
            require_known("factor", names, self.factors)
        refuse_non_traded([*listed, *search.forced, *candidates, *self.benchmarks])
        require_known("model", self.priors.benchmarks, self.models)
        require_known("model", filter(None, [self.history.benchmark]), self.models)
        require_known("model", self.spanning_models, self.regressed_models)
