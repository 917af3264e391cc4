"""Search all subsets of the factors for the lowest AD, and score the winners on later periods."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import pandas as pd

from factorworks.analyses.sample import (
    NO_MODELS,
    Models,
    Sample,
    factor_names,
    factor_tables,
    load_sample,
)
from factorworks.errors import InputError, located, unknown
from factorworks.frames.align import align
from factorworks.frames.dated import Data
from factorworks.names import find_factor, has_rate_name
from factorworks.pricing.regression import factor_basis
from factorworks.pricing.subsets import Subsets
from factorworks.pricing.sweep import sweep

MOST_FREE = 24


class Candidates(NamedTuple):
    """The factors that are not excluded, and those of them that are in every model."""

    factors: list[str]
    forced: list[str]


class SearchTables(NamedTuple):
    frontier: pd.DataFrame
    ranks: pd.DataFrame
    shapley: pd.DataFrame
    holdout: pd.DataFrame


def search_models(
    returns: Data,
    factors: Data,
    top: int | None = 20,
    *,
    forced: Sequence[str] = (),
    excluded: Sequence[str] = (),
) -> pd.DataFrame:
    """The `top` subsets by AD (all for None), best first: columns factors (a tuple), AD and size.

    The winner's AD is flattered by the search: see `holdout`.
    """
    return all_subsets(returns, factors, forced, excluded).top(top)


def all_subsets(
    returns: Data, factors: Data, forced: Sequence[str] = (), excluded: Sequence[str] = ()
) -> Subsets:
    """The exact AD of every model that has all `forced` factors and no `excluded` one.

    All are fitted on the periods common to the assets and the factors that are not excluded.
    """
    return search_subsets(*load_candidates(returns, factors, forced, excluded))


def holdout(
    returns: Data,
    factors: Data,
    split: str | None = None,
    forced: Sequence[str] = (),
    excluded: Sequence[str] = (),
    models: Models | None = None,
) -> pd.DataFrame:
    """Choose the best model of each size before `split`, and refit it from `split` on.

    `split` defaults to the midpoint. There is a row per size, then one for each of `models`, which
    need not be among those searched. Columns: label, size, factors, AD_early, AD_late, and
    rank_late among all the subsets on the later periods. `attrs` holds the spans `early` and
    `late`, and the number of `models` ranked.
    """
    return score_holdout(*load_candidates(returns, factors, forced, excluded, models), split)


def load_candidates(
    returns: Data | None,
    factors: Data,
    forced: Sequence[str],
    excluded: Sequence[str],
    models: Models | None = None,
) -> tuple[Sample, Candidates]:
    tables = factor_tables(factors)
    candidates = find_candidates(factor_names(tables), forced, excluded)
    return load_sample(returns, tables, models or NO_MODELS, more=candidates.factors), candidates


def find_candidates(
    columns: list[str], forced: Sequence[str], excluded: Sequence[str]
) -> Candidates:
    forced, excluded = _columns("forced", forced, columns), _columns("excluded", excluded, columns)
    if both := [name for name in forced if name in excluded]:
        raise InputError(f"Factor {both[0]!r} is both forced and excluded.")
    return Candidates([name for name in columns if name not in excluded], forced)


def sweep_order(sample: Sample, candidates: Candidates) -> tuple[list[str], list[str], list[str]]:
    """The candidates in the sample's order, the forced ones among them, and the free ones."""
    names = [name for name in sample.factors.columns if name in candidates.factors]
    fixed = [name for name in names if name in candidates.forced]
    free = [name for name in names if name not in fixed]
    if len(free) > MOST_FREE:
        raise InputError(
            f"{len(free)} free factors have 2^{len(free)} subsets, and the search takes at most "
            f"{MOST_FREE} factors: force or exclude {len(free) - MOST_FREE} or more."
        )
    return names, fixed, free


def search_subsets(sample: Sample, candidates: Candidates) -> Subsets:
    names, fixed, free = sweep_order(sample, candidates)
    periods, order = len(sample.returns), fixed + free
    if periods < len(order) + 2:
        raise InputError(
            f"{periods} periods are too few for {len(order)} factors: it takes {len(order) + 2}."
        )
    values = sample.factors[order].to_numpy()
    for at, name in enumerate(order):
        factor_basis(values[:, [at]], [name])  # refuses one that is constant in these periods
    distances, collinear = sweep(sample.returns.to_numpy(), values, order, len(fixed))
    if collinear[0]:
        raise InputError(f"The forced factors {', '.join(fixed)} are collinear: drop one of them.")
    return Subsets(tuple(names), tuple(free), sample.periods, distances, collinear)


def score_holdout(sample: Sample, candidates: Candidates, split: str | None) -> pd.DataFrame:
    early, late = _halves(sample, split)
    with located(f"In {early.periods}"):
        winners = search_subsets(early, candidates).frontier()["factors"]
    chosen = [(f"best of {len(model)}", model) for model in winners] + list(sample.models.items())
    rows = [
        (name, len(model), tuple(model), _refit(early, name, model), _refit(late, name, model))
        for name, model in chosen
    ]
    table = pd.DataFrame(rows, columns=["label", "size", "factors", "AD_early", "AD_late"])
    with located(f"In {late.periods}"):
        later = search_subsets(late, candidates)
    table["rank_late"] = [later.rank_of(distance) for distance in table["AD_late"]]
    table.attrs.update(early=early.periods, late=late.periods, models=len(later))
    return table


def rank_models(sample: Sample, subsets: Subsets) -> pd.DataFrame:
    """The place that each of the sample's models takes among the subsets."""
    rows = []
    for model, names in sample.models.items():
        distance = sample.regress(model).distance
        rows.append((model, len(names), distance, subsets.rank_of(distance)))
    return pd.DataFrame(rows, columns=["model", "size", "AD", "rank"])


def search_tables(sample: Sample, candidates: Candidates, split: str | None) -> SearchTables:
    subsets = search_subsets(sample, candidates)
    later = score_holdout(sample, candidates, split)
    tables = [
        subsets.frontier(),
        rank_models(sample, subsets).assign(subsets=len(subsets)),
        subsets.shapley().reset_index(),
        later.assign(early=later.attrs["early"], late=later.attrs["late"]),
    ]
    return SearchTables(*map(sample.described, tables))


def _columns(role: str, names: Sequence[str], columns: list[str]) -> list[str]:
    found = []
    for name in [names] if isinstance(names, str) else names:
        if column := find_factor(str(name).strip(), columns):
            found.append(column)
        elif not (role == "excluded" and has_rate_name(name)):
            raise unknown(f"{role} factor", name, columns)
    return found


def _halves(sample: Sample, split: str | None) -> list[Sample]:
    """The periods before `split`, and the rest."""
    periods = len(sample.returns)
    cut = periods // 2
    if split is not None:
        with located(f"Cannot split at {split!r}"):
            cut = periods - len(align({"returns": sample.returns}, start=split)[0])
    if cut == 0:
        raise InputError(f"No period of {sample.periods} is before the split {split!r}.")
    return [sample.part(slice(cut)), sample.part(slice(cut, None))]


def _refit(half: Sample, name: str, factors: Sequence[str]) -> float:
    with located(f"In {half.periods}: Model {name!r}"):
        return replace(half, models={name: list(factors)}).regress(name).distance
