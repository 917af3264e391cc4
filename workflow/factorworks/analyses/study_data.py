"""A study's test assets and factors, from which each analysis cuts the samples that it needs."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import pandas as pd

from factorworks.analyses.sample import NO_MODELS, Sample, load_sample
from factorworks.frames.named import NamedTable
from factorworks.names import distinct


class Limits(NamedTuple):
    start: str | None = None
    end: str | None = None


@dataclass(frozen=True)
class StudyData:
    returns: NamedTable | None
    factors: list[NamedTable]
    models: dict[str, list[str]]
    limits: Limits = field(default_factory=Limits)
    common_sample: bool = True  # otherwise each model has its own periods, as in the paper
    model_limits: dict[str, Limits] = field(default_factory=dict)

    def sample(
        self,
        models: Iterable[str] | None = None,
        more: Sequence[str] = (),
        non_traded: bool = False,
    ) -> Sample:
        """These models, by default all, and `more` factors on their common periods."""
        chosen = {name: self.models[name] for name in (self.models if models is None else models)}
        limits = [self.limits, *(self.model_limits.get(name, Limits()) for name in chosen)]
        return load_sample(
            self.returns,
            self.factors,
            chosen or NO_MODELS,
            more=more,
            start=max((each.start for each in limits if each.start), default=None),
            end=min((each.end for each in limits if each.end), default=None),
            non_traded=non_traded,
        )

    def factor_samples(self) -> list[Sample]:
        """A sample for each of the models' factors, so that none shortens another."""
        return [self.sample([], [name], non_traded=True) for name in distinct(self.models.values())]

    def half(self, which: str) -> "StudyData":
        """The same data, limited to the "first" or "second" half of all the models' periods."""
        periods = pd.PeriodIndex(self.sample(non_traded=True).returns.index)
        middle = len(periods) // 2
        kept = periods[:middle] if which == "first" else periods[middle:]
        limits = Limits(str(kept[0].asfreq("D", "start")), str(kept[-1].asfreq("D", "end")))
        return replace(self, limits=limits)

    def samples(self) -> Iterator[Sample]:
        """One sample of all the models, or one for each."""
        if self.common_sample:
            yield self.sample()
        else:
            for model in self.models:
                yield self.sample([model])
