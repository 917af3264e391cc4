"""The posterior probability of every subset of the factors, and of each factor's being needed."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from factorworks.analyses.sample import Sample
from factorworks.analyses.search import Candidates, find_candidates, load_candidates, sweep_order
from factorworks.analyses.study_data import StudyData
from factorworks.arrays import Array, Indices
from factorworks.frames.dated import Data
from factorworks.names import distinct
from factorworks.pricing.posterior import inclusion, subset_probabilities
from factorworks.pricing.regression import independent_columns
from factorworks.pricing.settings import whole_number
from factorworks.pricing.sweep import subset_factors


class Posterior(NamedTuple):
    factors: list[str]  # forced and free, in the order of the caller's columns
    free: list[str]
    by_subset: Array  # (2^free,): bit i of the position says whether free[i] is in

    def members(self, positions: Indices) -> list[tuple[str, ...]]:
        return subset_factors(positions, self.factors, self.free)

    def inclusion(self) -> pd.Series:
        free = pd.Series(inclusion(self.by_subset), self.free, name="probability")
        return free.reindex(self.factors, fill_value=1.0).rename_axis("factor")


class ProbabilityTables(NamedTuple):
    """Each has a column per prior, named after the prior's Sharpe ratio per year."""

    likeliest: pd.DataFrame  # a row per subset
    inclusion: pd.DataFrame  # a row per factor


def model_probabilities(
    factors: Data,
    prior_sharpe: float,
    forced: Sequence[str] = (),
    top: int | None = 20,
    *,
    excluded: Sequence[str] = (),
) -> pd.DataFrame:
    """The `top` likeliest subsets (all for None): columns factors (a tuple), probability and size.

    A model is a subset that gives the other factors zero alphas (Barillas and Shanken 2018).
    `prior_sharpe` is the root of its expected squared Sharpe ratio, per period: 1 a year is
    `12 ** -0.5` for monthly data. All subsets that hold the `forced` factors are equally likely
    beforehand. The periods are those common to the factors that are not `excluded`.

    >>> import factorworks as fw
    >>> fw.model_probabilities(fw.load("sample-factors"), 12**-0.5, top=1).round(2)
               factors  probability  size
    0  (MKT, HML, UMD)         0.71     3
    """
    sample, candidates = load_candidates(None, factors, forced, excluded)
    found = posterior(sample, candidates, prior_sharpe)
    best = _likeliest(found.by_subset, top)
    models = found.members(best)
    table = pd.DataFrame(
        {"factors": models, "probability": found.by_subset[best], "size": list(map(len, models))}
    )
    table.attrs.update(sample=sample.periods, models=len(found.by_subset))
    return table


def inclusion_probabilities(
    factors: Data, prior_sharpe: float, forced: Sequence[str] = (), *, excluded: Sequence[str] = ()
) -> pd.Series:
    """For each factor, the sum of `model_probabilities` over the subsets that hold it."""
    return posterior(*load_candidates(None, factors, forced, excluded), prior_sharpe).inclusion()


def posterior(sample: Sample, candidates: Candidates, prior_sharpe: float) -> Posterior:
    names, fixed, free = sweep_order(sample, candidates)
    values = sample.factors[fixed + free].to_numpy()
    return Posterior(
        names, free, subset_probabilities(values, fixed + free, len(fixed), prior_sharpe)
    )


def probability_tables(
    sample: Sample, candidates: Candidates, prior_sharpes: Sequence[float], top: int
) -> ProbabilityTables:
    """Under several priors, given per year. Subsets are ordered by their mean probability."""
    found = {
        f"{prior:g}": posterior(sample, candidates, prior / np.sqrt(sample.per_year))
        for prior in prior_sharpes
    }
    best = _likeliest(np.mean([each.by_subset for each in found.values()], axis=0), top)
    models = [
        ", ".join(names) or "no factors" for names in next(iter(found.values())).members(best)
    ]
    return ProbabilityTables(
        pd.DataFrame(
            {prior: each.by_subset[best] for prior, each in found.items()},
            pd.Index(models, name="factors"),
        ),
        pd.DataFrame({prior: each.inclusion() for prior, each in found.items()}),
    )


def study_probabilities(
    data: StudyData, prior_sharpes: list[float], forced: list[str], excluded: list[str], top: int
) -> ProbabilityTables:
    """`probability_tables` with a row per prior, for the factors of a study's models.

    Those may hold one factor twice, from two files. The later copy is then left out, and named.
    """
    factors = distinct(data.models.values())
    excluded = [name for name in excluded if name in factors]
    candidates = find_candidates(factors, forced, excluded)
    sample = data.sample([], more=candidates.factors)
    names = distinct([candidates.forced, candidates.factors])
    kept = [names[at] for at in independent_columns(sample.factors[names].to_numpy())]
    spanned = ", ".join(name for name in names if name not in kept)
    tables = probability_tables(sample, candidates._replace(factors=kept), prior_sharpes, top)
    facts = {"spanned": spanned, "subsets": 2 ** len(set(kept) - set(candidates.forced))}
    long = (
        each.melt(var_name="prior", value_name="probability", ignore_index=False) for each in tables
    )
    return ProbabilityTables(
        *(sample.described(each.reset_index().assign(**facts)) for each in long)
    )


def _likeliest(probabilities: Array, top: int | None) -> Indices:
    count = len(probabilities)
    if top is not None:
        count = min(count, whole_number("top", top, least=1))
    best = np.sort(np.argpartition(-probabilities, count - 1)[:count])
    return best[np.argsort(-probabilities[best], kind="stable")]
