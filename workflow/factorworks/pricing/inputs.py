"""Checks on entry: callers' frames and models, put on one common sample."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from factorworks.arrays import Array
from factorworks.errors import InputError, unknown
from factorworks.frames.align import align, span
from factorworks.frames.dated import Data, dated
from factorworks.frames.units import refuse_prices
from factorworks.pricing.regression import Regression, factor_basis, regress
from factorworks.risk_free import is_rate

Models = Mapping[str, Sequence[str]]


@dataclass(frozen=True)
class ModelData:
    """Test assets and the factors that some model uses, with no value missing."""

    returns: pd.DataFrame
    factors: pd.DataFrame
    models: dict[str, list[str]]

    def columns(self, model: str) -> list[int]:
        """Where a model's factors stand in `factors`."""
        return [self.factors.columns.get_loc(name) for name in self.models[model]]  # type: ignore[misc]

    @cached_property
    def _values(self) -> tuple[Array, Array]:
        return self.returns.to_numpy(), self.factors.to_numpy()

    def part(self, rows: slice) -> "ModelData":
        return ModelData(self.returns.iloc[rows], self.factors.iloc[rows], self.models)

    def regress(self, model: str) -> Regression:
        returns, factors = self._values
        return regress(returns, factors[:, self.columns(model)], self.models[model])


def factor_names(factors: Data) -> list[str]:
    return list(dated(factors, "factors").columns)


def common_sample(**frames: Data) -> list[pd.DataFrame]:
    """Frames of returns, less any RF, on their common periods. Keywords name them in messages."""
    aligned = align({name: _risky(dated(frame, name)) for name, frame in frames.items()})
    for name, frame in zip(frames, aligned, strict=True):
        refuse_prices(frame, name)
    return aligned


def _risky(frame: pd.DataFrame) -> pd.DataFrame:
    rates = list(filter(is_rate, frame.columns.tolist()))
    return frame.drop(columns=rates) if rates else frame


def checked_models(models: Models | None, available: Sequence[str]) -> dict[str, list[str]]:
    """Each model's factors by name; None is one model of all the available factors."""
    if models is None:
        return {"all factors": [name for name in available if not is_rate(name)]}
    if not isinstance(models, Mapping) or not models:
        raise InputError('Give models as a mapping, such as {"FF3": ["MKT", "SMB", "HML"]}.')
    checked = {}
    for model, given in models.items():
        names = [given] if isinstance(given, str) else [str(name).strip() for name in given]
        for name in names:
            if name not in available:
                raise InputError(f"Model {model!r}: {unknown('factor', name, available)}")
            if is_rate(name):
                raise InputError(f"Model {model!r}: {name} is a risk-free rate, not a factor.")
            if names.count(name) > 1:
                raise InputError(f"Model {model!r} lists the factor {name!r} twice.")
        checked[model] = names
    return checked


def model_data(returns: Data, factors: Data, models: Models | None) -> ModelData:
    """Refuses unknown factors, and constant or collinear ones within a model."""
    candidates = dated(factors, "factors")
    named = checked_models(models, list(candidates.columns))
    used = {name for names in named.values() for name in names}
    if len(used) < candidates.shape[1]:
        candidates = candidates.loc[:, [name in used for name in candidates.columns]]
    assets, candidates = common_sample(returns=returns, factors=candidates)
    if assets.shape[1] == 0:
        raise InputError("returns: there are no test assets.")
    constant = np.ptp(assets.to_numpy(), axis=0) == 0
    if constant.any():
        name = assets.columns[constant.argmax()]
        raise InputError(f"Test asset {name!r} is constant from {span(assets.index)}.")
    data = ModelData(assets, candidates, named)
    values = candidates.to_numpy()
    for model, names in named.items():
        try:
            factor_basis(values[:, data.columns(model)], names)
        except InputError as error:
            raise InputError(f"Model {model!r}: {error}") from None
    return data
