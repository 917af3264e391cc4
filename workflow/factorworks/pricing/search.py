"""Search all subsets of the factors for the lowest AD, and score the winners on later periods."""

from collections.abc import Sequence

import pandas as pd

from factorworks.errors import InputError, unknown
from factorworks.frames.align import align, span
from factorworks.pricing.inputs import (
    Data,
    ModelData,
    Models,
    checked_models,
    factor_names,
    model_data,
)
from factorworks.pricing.subsets import Subsets
from factorworks.pricing.sweep import sweep
from factorworks.risk_free import is_rate

MOST_FREE = 24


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
    candidates, free = _candidates(factor_names(factors), forced, excluded)
    data = _one_at_a_time(returns, factors, candidates)
    fixed = [name for name in candidates if name not in free]
    periods, order = len(data.returns), fixed + free
    if periods < len(order) + 2:
        raise InputError(
            f"{periods} periods are too few for {len(order)} factors: it takes {len(order) + 2}."
        )
    values = data.factors[order].to_numpy()
    distances, collinear = sweep(data.returns.to_numpy(), values, order, len(fixed))
    if collinear[0]:
        raise InputError(f"The forced factors {', '.join(fixed)} are collinear: drop one of them.")
    return Subsets(tuple(candidates), tuple(free), span(data.returns.index), distances, collinear)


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
    names = factor_names(factors)
    candidates, _ = _candidates(names, forced, excluded)
    named = checked_models(models, names) if models else {}
    used = [*candidates, *(name for model in named.values() for name in model)]
    data = _one_at_a_time(returns, factors, used)
    outside = [name for name in data.factors.columns if name not in candidates]
    early, late = _halves(data, split)
    winners = _search_half(early, forced, outside).frontier()["factors"]
    rows = [(f"best of {len(model)}", model) for model in winners] + list(named.items())
    table = pd.DataFrame(
        [
            (
                label,
                len(model),
                tuple(model),
                *(_refit(half, label, model) for half in (early, late)),
            )
            for label, model in rows
        ],
        columns=["label", "size", "factors", "AD_early", "AD_late"],
    )
    later = _search_half(late, forced, outside)
    table["rank_late"] = [later.rank_of(distance) for distance in table["AD_late"]]
    table.attrs.update(early=span(early.returns.index), late=later.sample, models=len(later))
    return table


def _candidates(
    names: list[str], forced: Sequence[str], excluded: Sequence[str]
) -> tuple[list[str], list[str]]:
    """The factors that are not excluded, and those of them that are not forced."""
    forced, excluded = _known("forced", forced, names), _known("excluded", excluded, names)
    if both := [name for name in forced if name in excluded]:
        raise InputError(f"Factor {both[0]!r} is both forced and excluded.")
    excluded += [name for name in names if is_rate(name) and name not in forced]
    candidates = [name for name in names if name not in excluded]
    free = [name for name in candidates if name not in forced]
    if len(free) > MOST_FREE:
        raise InputError(
            f"{len(free)} free factors have 2^{len(free)} subsets, and the search takes at most "
            f"{MOST_FREE} factors: force or exclude {len(free) - MOST_FREE} or more."
        )
    return candidates, free


def _known(role: str, given: Sequence[str], names: list[str]) -> list[str]:
    listed = [str(name).strip() for name in ([given] if isinstance(given, str) else given)]
    for name in listed:
        if name not in names:
            raise unknown(f"{role} factor", name, names)
    return listed


def _one_at_a_time(returns: Data, factors: Data, names: Sequence[str]) -> ModelData:
    """The common sample, with each factor checked alone, since together they may be collinear."""
    return model_data(returns, factors, {name: [name] for name in names} or {"no factors": []})


def _halves(data: ModelData, split: str | None) -> list[ModelData]:
    """The periods before `split`, and the rest."""
    periods = len(data.returns)
    cut = periods // 2
    if split is not None:
        try:
            cut = periods - len(align({"returns": data.returns}, start=split)[0])
        except InputError as error:
            raise InputError(f"Cannot split at {split!r}: {error}") from None
    if cut == 0:
        raise InputError(f"No period of {span(data.returns.index)} is before the split {split!r}.")
    return [data.part(slice(cut)), data.part(slice(cut, None))]


def _search_half(half: ModelData, forced: Sequence[str], excluded: Sequence[str]) -> Subsets:
    try:
        return all_subsets(half.returns, half.factors, forced, excluded)
    except InputError as error:
        raise InputError(f"In {span(half.returns.index)}: {error}") from None


def _refit(half: ModelData, label: str, factors: Sequence[str]) -> float:
    try:
        fit = ModelData(half.returns, half.factors, {label: list(factors)}).regress(label)
    except InputError as error:
        raise InputError(f"In {span(half.returns.index)}: Model {label!r}: {error}") from None
    return fit.distance
