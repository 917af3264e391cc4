"""Settings of the data: publishers' sources, users' files, and the portfolios built from them."""

from dataclasses import fields
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field, create_model, model_validator

from factorworks.config.base import AnyCase, Date, Names, Settings, Text
from factorworks.names import RISK_FREE
from factorworks.readers.options import QuoteOptions, ReturnOptions, TableOptions

FileName = Annotated[str, Field(pattern=r"^[^/\\.][^/\\]*$")]
Address = Annotated[str, Field(pattern=r"^https?://")]
Recipe = Literal[
    "unchanged",
    "complete",
    "excess",
    "spreads",
    "size-neutral-factor",
    "public-quotes",
    "currencies",
    "carry",
    "rx-hml",
]


class SourceSettings(Settings):
    """Files that are always read together. The top of sources.yaml explains the keys."""

    title: Text
    credit: str = ""
    parser: str = ""
    generator: str = ""
    parts: list[Text] | dict[str, Text] | None = None
    releases: Annotated[list[Text], Field(min_length=1)] | None = None
    files: dict[FileName, list[Address]] = {}
    agent: Literal["factorworks", "requests"] = "factorworks"
    options: dict[str, Any] = {}
    sha256: str = ""
    label: str = ""


class OwnSource(SourceSettings):
    """A user's file of returns, or their files of quotes, with the options to read them."""

    paths: dict[str, Path]


class Factor(Settings):
    table: Text = Field(alias="from")
    column: Text


class Fallback(Settings):
    """The keys of a set of portfolios that change when one of its sources is missing."""

    title: str = ""
    recipe: Recipe = "unchanged"
    tables: list[Text] = Field(default=[], alias="from", min_length=1)
    keep: Text | None = None
    low_minus_high: Names = []  # the spreads whose sign is turned
    risk_free: Text = RISK_FREE
    risk_free_per: Literal["period", "year", "unsaid"] = "period"
    numeraire: Text = "USD"
    base: Text = "USD"
    groups: int = Field(default=5, ge=2, le=100)  # of currencies, by forward discount
    start: Date | None = None
    end: Date | None = None
    label: str = ""
    note: str = ""
    otherwise: "Fallback | None" = None


class Portfolios(Fallback):
    """A table of returns that one rule builds, by its `recipe`, from other tables."""

    name: str = ""
    title: Text
    recipe: Annotated[Recipe, AnyCase]
    tables: list[Text] = Field(alias="from", min_length=1)

    @property
    def of_currencies(self) -> bool:
        return self.recipe in ("currencies", "carry")

    def fallback(self) -> "Portfolios | None":
        if self.otherwise is None:
            return None
        changes = {key: getattr(self.otherwise, key) for key in self.otherwise.model_fields_set}
        return self.model_copy(update={"otherwise": None} | changes)


def _keys(options: type[TableOptions], *left_out: str) -> Any:
    """Settings with a key for each of a reader's options. A list may be written as one item."""
    keys: dict[str, Any] = {}
    for option in fields(options):
        kind: Any = option.type
        if option.default == ():
            kind = Text | list[Text]
        if option.name not in left_out:
            default = True if kind is bool else None
            annotation = kind if kind is bool else kind | None
            keys[option.name] = annotation, Field(default, description=option.metadata["help"])

    def check(settings: Settings) -> Settings:
        options.of(settings.pick(*keys))
        return settings

    validators: dict[str, Any] = {"check": model_validator(mode="after")(check)}
    return create_model(options.__name__, __base__=Settings, __validators__=validators, **keys)


ReturnKeys, QuoteKeys = _keys(ReturnOptions), _keys(QuoteOptions, "base")


class ReturnsFile(ReturnKeys):  # type: ignore[misc, valid-type]
    file: Text
    units: Annotated[Literal["percent", "decimal"], AnyCase]


class QuoteFiles(QuoteKeys):  # type: ignore[misc, valid-type]
    spot: Text | Annotated[Names, Field(min_length=1)]
    forward: Text | Names | None = None


class OwnData(Settings):
    """Licensed or private data that replaces a public stand-in."""

    ghz_85: ReturnsFile | None = Field(default=None, alias="ghz-85")
    currencies: QuoteFiles | None = None
