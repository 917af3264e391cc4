"""From a batch of windows to each method's factor weights: equations (4), (16), (17) and (28)."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from factorworks.arrays import Array, Mask
from factorworks.errors import InputError, require_known
from factorworks.fusing.candidates import Candidates, best_blends, blend
from factorworks.fusing.leading import Leading
from factorworks.fusing.methods import CONSTRUCTIONS, Scaling, method_of
from factorworks.fusing.windows import Windows


class Recipe(NamedTuple):
    """A method under a construction.

    `weight` fixes optimal-weight's w instead of choosing it. `signs` gives ±1 for each factor from
    its weights (..., N), in place of the rule that its mean is positive.
    """

    method: str | Scaling
    construction: str = "equations"
    weight: float | None = None
    signs: Callable[[Array], Array] | None = None


class Factors(NamedTuple):
    """A recipe's factors on its grid of γ, and for a blend the weight on ISR-PCA (B, G)."""

    candidates: Candidates
    weight: Array | None = None


class Builder:
    """Builds several recipes on one panel, solving each window's eigenproblems only once."""

    def __init__(
        self,
        returns: pd.DataFrame,
        recipes: Iterable[Recipe],
        gammas: Array,
        counts: Sequence[int],
        floor: float = 0.0,
    ) -> None:
        self.recipes = list(dict.fromkeys(recipes))
        for recipe in self.recipes:
            method_of(recipe.method)
            require_known("construction", [recipe.construction], CONSTRUCTIONS)
        self.counts = sorted(set(counts))
        if not all(isinstance(k, int | np.integer) and k >= 1 for k in self.counts):
            raise InputError("The number of factors must be a whole number, at least 1.")
        if self.counts[-1] > returns.shape[1]:
            raise InputError(
                f"More factors than assets: {self.counts[-1]} factors from {returns.shape[1]} "
                "assets."
            )
        self._returns, self._gammas, self._floor = returns, gammas, floor
        self._solvers: dict[str | Scaling, Leading] = {}

    def grid(self, recipe: Recipe) -> Array:
        return self._gammas if method_of(recipe.method).uses_gamma else np.array([-1.0])

    def __call__(self, windows: Windows) -> dict[tuple[Recipe, int], Factors]:
        """Every recipe's factors for every count; candidates may hold more factors than that."""
        self._refuse(windows, windows.sd == 0, "is constant")
        self._windows = windows
        self._vectors: dict[object, Array] = {}
        self._plain: dict[object, Candidates] = {}
        return {
            (recipe, count): factors
            for recipe in self.recipes
            for count, factors in self._build(recipe).items()
        }

    def _build(self, recipe: Recipe) -> dict[int, Factors]:
        method = method_of(recipe.method)
        if method.blend_of is None:
            candidates = self._signed(recipe.method, recipe)
            return dict.fromkeys(self.counts, Factors(candidates))
        sr, isr = (self._signed(part, recipe) for part in method.blend_of)
        weight = recipe.weight if method.weight is None else method.weight
        if weight is None:
            chosen = best_blends(sr, isr, self.counts)
            return {k: Factors(blend(sr, isr, w, k), w) for k, w in chosen.items()}
        w = np.full(sr.weights.shape[:2], weight)
        return dict.fromkeys(self.counts, Factors(blend(sr, isr, w, self.counts[-1]), w))

    def _signed(self, method: str | Scaling, recipe: Recipe) -> Candidates:
        plain = self._candidates(method, recipe.construction)
        if recipe.signs is None:
            return plain
        key = method, recipe.construction, recipe.signs
        if key not in self._plain:
            signs = recipe.signs(plain.weights)
            self._plain[key] = Candidates(
                plain.weights * signs, plain.covariances * signs, plain.asset_means
            )
        return self._plain[key]

    def _candidates(self, method: str | Scaling, construction: str) -> Candidates:
        """W = diag(κ) V or V, each column of unit length and with a positive mean."""
        unscaled = construction == "tables" or method_of(method).scale is None
        key = method, "tables" if unscaled else construction
        if key not in self._plain:
            windows, scale = self._windows, self._scale(method)
            vectors = self._eigenvectors(method, construction, scale)
            rows = vectors.reshape(len(windows), -1, vectors.shape[-1])
            rows = rows.copy() if unscaled else rows * scale[:, None]
            length = np.sqrt(np.einsum("bmn,bmn->bm", rows, rows))[..., None]
            rows /= np.copysign(length, rows @ windows.mean[:, :, None])
            covariances = windows.times(rows).reshape(vectors.shape)
            self._plain[key] = Candidates(rows.reshape(vectors.shape), covariances, windows.mean)
        return self._plain[key]

    def _eigenvectors(self, method: str | Scaling, construction: str, scale: Array) -> Array:
        rho, count = 1 + self.grid(Recipe(method)), self.counts[-1]
        if not method_of(method).lowest:
            if method not in self._vectors:
                solver = self._solvers.setdefault(method, Leading(rho, count))
                self._vectors[method] = solver(self._windows, scale)
            return self._vectors[method]
        if (method, construction) not in self._vectors:
            from factorworks.fusing.trailing import trailing

            wanted = sorted({recipe.construction for recipe in self.recipes})
            signed = np.concatenate([-rho if name == "equations" else rho for name in wanted])
            parts = np.split(trailing(self._windows, signed, count, self._floor), len(wanted), 1)
            self._vectors |= {(method, name): v for name, v in zip(wanted, parts, strict=True)}
        return self._vectors[method, construction]

    def _scale(self, method: str | Scaling) -> Array:
        windows = self._windows
        if callable(method):
            if (method, "scale") not in self._vectors:
                self._vectors[method, "scale"] = self._own_scale(method)
            return self._vectors[method, "scale"]
        named = method_of(method)
        if named.lowest:
            zero = np.abs(windows.mean) <= 1e-15 * windows.sd
            self._refuse(windows, zero, "has a mean of exactly zero, which isr-pca divides by,")
        return named.scale(windows.mean, windows.sd) if named.scale else np.ones_like(windows.mean)

    def _own_scale(self, scaling: Scaling) -> Array:
        windows = self._windows
        scales = [
            scaling(m.copy(), windows.covariance(i).copy()) for i, m in enumerate(windows.mean)
        ]
        scale = np.array(scales, dtype=float)
        if scale.shape != windows.mean.shape:
            raise InputError("The scaling function must return one number for each asset.")
        self._refuse(
            windows, ~np.isfinite(scale), "gets no finite number from the scaling function"
        )
        return scale

    def _refuse(self, windows: Windows, bad: Mask, problem: str) -> None:
        if bad.any():
            window, asset = np.argwhere(bad)[0]
            dates = self._returns.index
            raise InputError(
                f"Asset {self._returns.columns[asset]!r} {problem} in the window from "
                f"{dates[windows.starts[window]]} to {dates[windows.ends[window] - 1]}."
            )
