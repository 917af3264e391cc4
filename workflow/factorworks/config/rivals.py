"""Settings of the tests that rival the distance paper's."""

from typing import Annotated

from pydantic import Field

from factorworks.config.base import Count, Names, Settings, Unique

PriorSharpe = Annotated[float, Field(gt=0, allow_inf_nan=False)]  # per year


class NoSettings(Settings):
    """A section whose key is all there is to it."""


class CompareSharpe(Settings):
    lags: int = Field(default=0, ge=0)


class RiskPremia(Settings):
    zero_beta: bool = True


class ModelProbabilities(Settings):
    prior_sharpes: Annotated[list[PriorSharpe], Field(min_length=1), Unique] = [0.5, 1, 1.5]
    forced: Names = []
    excluded: Names = []
    top: Count = 10


class AlphaTest(Settings):
    draws: int = Field(default=999, ge=19, le=1_000_000)
    seed: int = Field(default=0, ge=0)


class Scorecard(Settings):
    prior_sharpe: PriorSharpe = 1
