"""Settings of a user's study, as `study:` in their config gives them."""

from typing import Annotated, Any, Literal

from pydantic import Discriminator, Field, Tag

from factorworks.config import rivals
from factorworks.config.base import All, AnyCase, Key, Names, Settings, Text
from factorworks.config.data import QuoteFiles, ReturnsFile
from factorworks.config.study import (
    Bootstrap,
    Counts,
    Dates,
    FusingOptions,
    Gammas,
    Half,
    History,
    Lags,
    OwnPriors,
    Search,
    Spanning,
)


class FrenchAssets(Settings):
    name: Text | None = None
    french: Text


class FrenchFactors(Settings):
    french: Text
    columns: Names | None = None


class FactorFile(ReturnsFile):
    non_traded: Text | Names | None = None


Factors = Annotated[
    Annotated[FrenchFactors, Tag("French's file")] | Annotated[FactorFile, Tag("own file")],
    Discriminator(lambda entry: "French's file" if _is_french(entry) else "own file"),
]


def _is_french(entry: Any) -> bool:
    return isinstance(entry, dict) and "french" in entry


class FileAssets(ReturnsFile):
    name: Text | None = None
    returns: Annotated[Literal["excess", "total"], AnyCase]
    risk_free: Text | None = None
    risk_free_per: Annotated[Literal["period", "year"], AnyCase] | None = None


class QuoteAssets(QuoteFiles):
    name: Text | None = None
    base: Text = "USD"
    numeraire: Text | None = None
    carry_portfolios: Annotated[int, Field(ge=2, le=100)] | None = None
    net: bool = False


def _kind_of_assets(entry: Any) -> str:
    if not isinstance(entry, dict):
        return "built-in set"
    if "french" in entry:
        return "French's file"
    return "quote files" if "spot" in entry else "own file"


Assets = Annotated[
    Annotated[Text, Tag("built-in set")]
    | Annotated[FrenchAssets, Tag("French's file")]
    | Annotated[QuoteAssets, Tag("quote files")]
    | Annotated[FileAssets, Tag("own file")],
    Discriminator(_kind_of_assets),
]


class OwnFusing(FusingOptions):
    factors: Counts | None = None
    gammas: Gammas = list(range(-1, 16))
    benchmark: Text | None = None


class Subsample(Dates):
    half: Annotated[Half, AnyCase] | None = None
    exhibits: Names = []
    models: Names | None = None


class OwnStudy(Dates):
    name: Key
    title: Text | None = None
    factors: list[Factors] = []
    assets: list[Assets] = Field(min_length=1)
    published_models: Names | All = []
    models: dict[str, Names] = {}
    newey_west_lags: Lags | None = None
    priors: OwnPriors = OwnPriors()
    spanning: Spanning = Spanning()
    subsamples: dict[Key, Subsample] = {}
    # These sections run only if their key is present.
    describe: rivals.NoSettings | None = None
    compare_sharpe: rivals.CompareSharpe | None = None
    risk_premia: rivals.RiskPremia | None = None
    hj_distance: rivals.NoSettings | None = None
    model_probabilities: rivals.ModelProbabilities | None = None
    alpha_test: rivals.AlphaTest | None = None
    scorecard: rivals.Scorecard | None = None
    bootstrap: Bootstrap | None = None
    search: Search | None = None
    history: History | None = None
    fusing: OwnFusing | None = None
