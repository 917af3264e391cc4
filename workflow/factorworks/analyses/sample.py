"""The one loader of commands, studies and Python: factor names and the common sample."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from types import MappingProxyType
from typing import Any

import numpy as np
import pandas as pd

from factorworks.analyses.sample_checks import (
    refuse_offset,
    refuse_rates_as_factors,
    refuse_total_returns,
    skipped_checks,
)
from factorworks.errors import InputError, located, require_known
from factorworks.frames.align import align, trim_note
from factorworks.frames.dated import Data, dated
from factorworks.frames.named import NamedTable
from factorworks.frames.periods import frequency, label, periods_per_year, span
from factorworks.frames.rates import rate_columns, risk_free_columns, total_markets
from factorworks.frames.units import check_returns, refuse_missing_codes
from factorworks.names import distinct, is_traded, refuse_non_traded, with_file
from factorworks.pricing.models import ModelData, factor_columns
from factorworks.pricing.regression import factor_basis

# Each model's factors by its name, or the names of published models.
Models = Mapping[str, Sequence[str]] | Sequence[str]
FactorData = Data | Sequence[NamedTable]
# For an analysis of the test assets alone, or of factors that are in no model.
NO_MODELS: Models = MappingProxyType({})
ALL_FACTORS = "all factors"


@dataclass(frozen=True)
class Sample(ModelData):
    """Excess returns, factors and models on their common periods, and where each came from."""

    assets_origin: str  # "" where the test assets are factors
    origins: dict[str, str]  # by factor
    risk_free: str  # the rate that was subtracted, or "" for returns that came as excess
    trimmed: str  # a sentence on the series that cut the sample
    short: bool  # whether it falls short of the dates asked for
    unused_rates: Sequence[str] = ()  # risk-free columns that stood among excess returns
    caveats: Sequence[str] = ()  # of built-in data, such as its being a stand-in

    @property
    def periods(self) -> str:
        return span(self.returns.index)

    @property
    def dates(self) -> dict[str, Any]:
        """The columns of a table of results that state its sample."""
        index = self.returns.index
        return {"T": len(index), "start": label(index[0]), "end": label(index[-1])}

    @property
    def per_year(self) -> int:
        return periods_per_year(self.returns.index)

    def listing(self, factors: Sequence[str]) -> str:
        """Some factors with their files: "MKT, SMB from a.csv; NEW from b.csv"."""
        by_origin: dict[str, list[str]] = {}
        for name in factors:
            also = " (also a test asset)" if self.assets_origin and name in self.also_assets else ""
            origin = self.origins[name]
            column = name.removesuffix(with_file("", origin))
            by_origin.setdefault(origin, []).append(column + also)
        parts = [f"{', '.join(names)} from {origin}" for origin, names in by_origin.items()]
        return "; ".join(parts) or "no factors"

    def statements(self) -> list[str]:
        """What was read, in sentences: each model's factors, and the risk-free rate."""
        lines = [f"{model}: {self.listing(names)}." for model, names in self.models.items()]
        in_models = distinct(self.models.values())
        if others := [name for name in self.factors.columns if name not in in_models]:
            lines.append(
                f"{'Other factors' if self.models else 'Factors'}: {self.listing(others)}."
            )
        if self.assets_origin:
            lines.append(f"Risk-free rate: {self.rate_statement}.")
        return lines

    @property
    def rate_statement(self) -> str:
        if self.risk_free:
            return f"{self.risk_free} was subtracted"
        statement = "none was subtracted, since these are excess returns"
        if self.unused_rates:
            names = " and ".join(self.unused_rates)
            statement += f", and {names} of {self.assets_origin} was left out of the test assets"
        return statement

    def described(self, results: pd.DataFrame | Mapping[str, Any]) -> pd.DataFrame:
        """A table of results with the facts that exhibits state about its sample."""
        table = pd.DataFrame(results)
        facts: dict[str, Any] = {
            "sample": self.periods,
            "per_year": self.per_year,
            "trimmed": self.trimmed,
            "short": self.short,
            "risk_free": self.rate_statement if self.assets_origin else "",
            "factor_files": self.listing(list(self.factors.columns)) if self.origins else "",
        }
        if "model" in table:
            listings = {model: self.listing(names) for model, names in self.models.items()}
            facts["factor_files"] = table["model"].map(listings)
        return pd.concat([table, pd.DataFrame(facts, table.index)], axis=1)

    @contextmanager
    def naming_files(self) -> Iterator[None]:
        """Start any InputError's message with the files and the periods."""
        files = distinct([filter(None, [self.assets_origin]), self.origins.values()])
        with located(f"{' and '.join(files)} ({self.periods})"):
            yield


def load_sample(
    returns: Data | NamedTable | None,
    factors: FactorData = (),
    models: Models | None = None,
    *,
    more: Sequence[str] = (),
    start: str | None = None,
    end: str | None = None,
    non_traded: bool = False,
) -> Sample:
    """The test assets, the models' factors and `more` factors, on their common periods.

    `models` None is one model of all the factors, and `NO_MODELS` none. With no `returns`, the
    `more` factors are the test assets. Factors that are not returns are refused, unless the
    analysis takes `non_traded` ones.
    """
    tables = factor_tables(factors)
    available = factor_names(tables)
    rates = [name for table in tables for name in rate_columns(table.frame)]
    named = {} if models is NO_MODELS else find_models(models, available, rates)
    more = factor_columns(more, available, rates)
    frames, origins = _used_factors(tables, set(distinct([more, *named.values()])))
    assets = None if returns is None else _named(returns, "returns")
    refuse_non_traded([] if non_traded else origins)
    refuse_non_traded([] if assets is None else assets.frame.columns.tolist())
    skip = skipped_checks(table.frame for table in [*tables, assets] if table)
    if assets is not None:
        key = f"{assets.origin} (assets)" if assets.origin in frames else assets.origin
        frames = {key: _risky(assets.frame)} | frames
    aligned = _aligned(frames, start, end, skip)
    index, parts = aligned[0].index, aligned if assets is None else aligned[1:]
    by_file = dict(zip(list(frames)[len(frames) - len(parts) :], parts, strict=True))
    parts = parts or [pd.DataFrame(index=index)]
    joined = parts[0] if len(parts) == 1 else pd.concat(parts, axis=1)
    trimmed = ""
    if any(len(frame) > len(index) for frame in frames.values()):
        trimmed = trim_note(frames, aligned)
    short = _falls_short(index, start, end)
    if short and not trimmed:
        trimmed = f"The data of {next(iter(frames))} covers only {span(index)}."
    sample = Sample(
        returns=joined[more] if assets is None else aligned[0],
        factors=joined,
        models=named,
        assets_origin=assets.origin if assets else "",
        origins=origins,
        risk_free=assets.risk_free if assets else "",
        trimmed=trimmed,
        short=short,
        unused_rates=risk_free_columns(assets.frame) if assets else (),
        caveats=distinct(table.caveats for table in [assets, *tables] if table),
    )
    if not all(map(is_traded, origins)):
        joined, by_file = _traded(joined), {key: _traded(part) for key, part in by_file.items()}
    with sample.naming_files():
        _check(sample, more)
        if ALL_FACTORS in named:
            refuse_rates_as_factors(_columns(joined, named[ALL_FACTORS]), skip)
        if sample.returns.shape[1]:
            refuse_offset(sample.returns, by_file, skip)
        if assets is not None and not assets.risk_free:
            refuse_total_returns(sample.returns, joined, _rates_at_hand([assets, *tables]), skip)
    return sample


def factor_tables(factors: FactorData) -> list[NamedTable]:
    if isinstance(factors, list | tuple) and all(isinstance(t, NamedTable) for t in factors):
        return list(factors)
    return [_named(factors, "factors")]  # type: ignore[arg-type]


def factor_names(tables: Sequence[NamedTable]) -> list[str]:
    """The tables' columns, less any risk-free rate and any total return of the market."""
    names = []
    for table in tables:
        others = {*rate_columns(table.frame), *total_markets(table.frame)}
        names += [name for name in table.frame.columns.tolist() if name not in others]
    return names


def find_models(
    models: Models | None, columns: Sequence[str], rates: Sequence[str] = ()
) -> dict[str, list[str]]:
    """Each model's factors as columns. None is one model of all the factors."""
    if models is None:
        return {ALL_FACTORS: list(columns)}
    if isinstance(models, list | tuple | str) and models:
        models = published([models] if isinstance(models, str) else models)
    if not isinstance(models, Mapping) or not models:
        raise InputError('Give models as a mapping, such as {"FF3": ["MKT", "SMB", "HML"]}.')
    found = {}
    for model, names in models.items():
        with located(f"Model {model!r}"):
            found[model] = factor_columns(names, columns, rates)
    return found


def published(names: Sequence[str]) -> dict[str, list[str]]:
    """The factors of some published models."""
    from factorworks.config.files import published_models

    require_known("published model", names, published_models())
    return {name: published_models()[name] for name in names}


def common_periods(**frames: Data) -> list[pd.DataFrame]:
    """Frames of returns, less any RF, on their common periods. Keywords name them in messages."""
    risky = {name: _risky(dated(data, name)) for name, data in frames.items()}
    refuse_non_traded(name for frame in risky.values() for name in frame.columns.tolist())
    return _aligned(risky, None, None, skipped_checks(risky.values()))


def _named(data: Data | NamedTable, name: str) -> NamedTable:
    return data if isinstance(data, NamedTable) else NamedTable(dated(data, name), name)


def _risky(frame: pd.DataFrame) -> pd.DataFrame:
    rates = risk_free_columns(frame)
    return frame.drop(columns=rates) if rates else frame


def _traded(frame: pd.DataFrame) -> pd.DataFrame:
    """The columns that are returns, which alone can be checked as such."""
    names: list[str] = frame.columns.tolist()
    return frame if all(map(is_traded, names)) else _columns(frame, filter(is_traded, names))


def _columns(frame: pd.DataFrame, names: Iterable[str]) -> pd.DataFrame:
    """Those of the names that the frame has. Selecting is slow, and seldom leaves any out."""
    wanted = set(names)
    kept = [name for name in frame.columns.tolist() if name in wanted]
    return frame if len(kept) == frame.shape[1] else frame[kept]


def _rates_at_hand(tables: Sequence[NamedTable]) -> dict[str, pd.Series]:
    """The risk-free rates that can be put beside the first table's rows, by their descriptions."""
    rates, like = {}, tables[0].frame.index
    for table in tables:
        frame = table.frame if table.rates is None else table.rates
        for name in risk_free_columns(frame):
            if frequency(frame.index) != frequency(like):
                continue
            rate = (
                frame[name].reset_index(drop=True) if frequency(like) == "undated" else frame[name]
            )
            rates[f"the column {name} of {table.origin}"] = rate
    return rates


def _used_factors(
    tables: Sequence[NamedTable], used: set[str]
) -> tuple[dict[str, pd.DataFrame], dict[str, str]]:
    """The used columns by their table's origin, and the origin of each."""
    frames: dict[str, pd.DataFrame] = {}
    origins: dict[str, str] = {}
    for table in tables:
        names = [name for name in table.frame.columns if name in used]
        for name in names:
            if name in origins:
                raise InputError(
                    f"{origins[name]} and {table.origin} both have a factor {name!r}. Leave one "
                    f"out with exclude (--factor-exclude '{table.origin}={name}')."
                )
            origins[name] = table.origin
        key = f"{table.origin} ({len(frames) + 1})" if table.origin in frames else table.origin
        frames[key] = table.frame if len(names) == table.frame.shape[1] else table.frame[names]
    return frames, origins


def _aligned(
    frames: Mapping[str, pd.DataFrame], start: str | None, end: str | None, skip: Sequence[str]
) -> list[pd.DataFrame]:
    aligned = align(frames, start, end)
    for name, frame in zip(frames, aligned, strict=True):
        traded = _traded(frame)
        check_returns(traded, name, skip)
        if traded is not frame and "codes" not in skip:
            refuse_missing_codes(frame, name)
        if skip:
            frame.attrs["skip_checks"] = skip
    return aligned


def _falls_short(index: pd.Index, start: str | None, end: str | None) -> bool:
    """Whether a whole further period would fit between the sample and the dates asked for."""
    if not (start or end) or not isinstance(index, pd.PeriodIndex) or index.freqstr == "D":
        return False
    wider = pd.DataFrame({"": 1.0}, pd.period_range(index[0] - 1, index[-1] + 1))
    first, last = (label(index[at].end_time.date()) for at in (0, -1))
    return len(align({"": wider}, start or first, end or last)[0]) > len(index)


def _check(sample: Sample, more: Sequence[str]) -> None:
    """Refuse constant series, and collinear factors within a model."""
    if sample.assets_origin and sample.returns.shape[1] == 0:
        raise InputError("there are no test assets.")
    if not sample.assets_origin and sample.factors.shape[1] == 0:
        raise InputError("there are no factors.")
    constant = np.ptp(sample.returns.to_numpy(), axis=0) == 0
    if sample.assets_origin and constant.any():
        raise InputError(f"Test asset {sample.returns.columns[constant.argmax()]!r} is constant.")
    for model in sample.models:
        with located(f"Model {model!r}"):
            sample.basis(model)
    for name in more:
        factor_basis(sample.factors[[name]].to_numpy(), [name])
