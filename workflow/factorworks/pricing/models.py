"""Test assets and models on one sample, as the mathematics takes them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
import pandas as pd

from factorworks.arrays import Array
from factorworks.errors import InputError, unknown
from factorworks.frames.checks import doubt
from factorworks.names import find_factor
from factorworks.pricing.regression import Regression, factor_basis, regress

# Two series with a higher correlation are one, rounded in different ways.
SAME_SERIES = 0.9999


@dataclass(frozen=True)
class ModelData:
    """Excess returns (T, n), factors (T, K) and each model's factors, with no value missing."""

    returns: pd.DataFrame
    factors: pd.DataFrame
    models: dict[str, list[str]]

    def columns(self, model: str) -> list[int]:
        """Where a model's factors stand in `factors`."""
        return [self.factors.columns.get_loc(name) for name in self.models[model]]  # type: ignore[misc]

    @cached_property
    def _values(self) -> tuple[Array, Array]:
        return self.returns.to_numpy(), self.factors.to_numpy()

    def part(self, rows: slice) -> Self:
        return replace(self, returns=self.returns.iloc[rows], factors=self.factors.iloc[rows])

    def factor_values(self, model: str) -> Array:
        return self._values[1][:, self.columns(model)]

    def regress(self, model: str) -> Regression:
        return regress(self._values[0], self.factor_values(model), basis=self.basis(model))

    def basis(self, model: str) -> tuple[Array, Array]:
        """The model's `factor_basis`, which the loader's check and the regression share."""
        if model not in self._bases:
            self._bases[model] = factor_basis(self.factor_values(model), self.models[model])
        return self._bases[model]

    @cached_property
    def _bases(self) -> dict[str, tuple[Array, Array]]:
        return {}

    def overlap(self, model: str) -> str:
        """A sentence on those of a model's factors that are also test assets, or ""."""
        names = [name for name in self.models[model] if name in self.also_assets]
        return f"Both a factor and a test asset: {', '.join(names)}" if names else ""

    @cached_property
    def also_assets(self) -> list[str]:
        """The factors that some test asset repeats, under any name, up to sign and rounding."""
        returns, factors = (values - values.mean(axis=0) for values in self._values)
        sizes = np.outer(np.linalg.norm(returns, axis=0), np.linalg.norm(factors, axis=0))
        repeated = (np.abs(returns.T @ factors) > SAME_SERIES * sizes).any(axis=0)
        return [
            name for name, same in zip(self.factors.columns.tolist(), repeated, strict=True) if same
        ]


def factor_columns(
    names: str | Sequence[str], columns: Sequence[str], rates: Sequence[str] = ()
) -> list[str]:
    """The columns that some factors' names mean. Refuses unknown names, repeats and `rates`."""
    found: list[str] = []
    for name in [names] if isinstance(names, str) else names:
        column = find_factor(str(name).strip(), columns)
        if column is None and name in rates:
            raise doubt("rates", f"{name} is a risk-free rate, not a factor.")
        if column is None:
            raise unknown("factor", name, columns)
        if column in found:
            raise InputError(f"the factor {column!r} is listed twice.")
        found.append(column)
    return found
