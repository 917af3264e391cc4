"""The models' ranks by the distance paper's measure and by each of its rivals."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from factorworks.analyses.sample import Models, Sample, load_sample
from factorworks.frames.dated import Data
from factorworks.pricing.distance import distance_metrics
from factorworks.pricing.hansen_jagannathan import hansen_jagannathan
from factorworks.pricing.posterior import log_marginal_likelihood, probabilities
from factorworks.pricing.regression import independent_columns
from factorworks.pricing.squared_sharpe import squared_sharpe
from factorworks.pricing.two_pass import TwoPass

# Each measure, and whether a lower value is better.
MEASURES = {
    "AD": True,
    "GRS": True,
    "MAE": True,
    "Sh2": False,
    "HJ2_adjusted": True,
    "R2_GLS": False,
    "probability": False,
}
RANKS = [f"rank_{measure}" for measure in MEASURES]


class ScorecardTables(NamedTuple):
    scorecard: pd.DataFrame  # a row per model
    agreement: pd.DataFrame  # a row per measure


def scorecard(
    returns: Data, factors: Data, models: Models, prior_sharpe: float | None = None
) -> pd.DataFrame:
    """A row per model, on their common periods: seven measures, and its rank by each (1 is best).

    The measures are AD, GRS, MAE, the squared Sharpe ratio Sh2 and squared HJ distance (both
    adjusted for bias), the GLS R² with a zero-beta rate, and the posterior probability among these
    models. `prior_sharpe` is per period, as in `model_probabilities`, and by default 1 a year.
    `note` says why a measure is undefined.

    >>> import factorworks as fw
    >>> card = fw.scorecard(fw.load("sample-sorts"), fw.load("sample-factors"), ["CAPM", "FF3"])
    >>> card.loc["FF3", ["rank_AD", "rank_Sh2"]].tolist()
    [1.0, 1.0]
    """
    return scores(load_sample(returns, factors, models), prior_sharpe)


def scores(sample: Sample, prior_sharpe: float | None = None) -> pd.DataFrame:
    if prior_sharpe is None:
        prior_sharpe = sample.per_year**-0.5
    rows = [_measures(sample, model) for model in sample.models]
    table = pd.DataFrame(rows, pd.Index(list(sample.models), name="model"))
    evidence = log_marginal_likelihood(
        table["SR"].to_numpy() ** 2,
        np.array([len(names) for names in sample.models.values()]),
        len(independent_columns(sample.factors.to_numpy())),
        len(sample.factors),
        prior_sharpe,
    )
    # Tiny probabilities would tie, so their logarithms are ranked. Rounding lets equal models tie.
    ranked = table.assign(probability=evidence)[list(MEASURES)].round(11)
    ranks = {
        f"rank_{measure}": ranked[measure].rank(method="min", ascending=lower_is_better)
        for measure, lower_is_better in MEASURES.items()
    }
    table = table.assign(probability=probabilities(evidence), **ranks, **sample.dates)
    return table[[*RANKS, *MEASURES, *sample.dates, "note"]]


def scorecard_tables(sample: Sample, prior_sharpe_per_year: float) -> ScorecardTables:
    """The scorecard, and the correlation of each measure's ranks with those by AD."""
    table = scores(sample, prior_sharpe_per_year / np.sqrt(sample.per_year))
    agreement = table[RANKS].corr("spearman")["rank_AD"].rename_axis("measure")
    return ScorecardTables(
        sample.described(table.assign(prior=prior_sharpe_per_year).reset_index()),
        agreement.rename("correlation").reset_index(),
    )


def _measures(sample: Sample, model: str) -> dict[str, float | str]:
    fit, factors = sample.regress(model), sample.factor_values(model)
    metrics, hj = distance_metrics(fit), hansen_jagannathan(fit, factors, lags=0)
    r2 = TwoPass(fit, factors, gls=True, zero_beta=True, lags=0).r_squared
    notes = [
        str(metrics["note"]),
        hj.note if np.isnan(hj.adjusted) else "",
        r2.note if np.isnan(r2.value) else "",
    ]
    return metrics | {
        "Sh2": squared_sharpe(factors).adjusted,
        "HJ2_adjusted": hj.adjusted,
        "R2_GLS": r2.value,
        "note": ". ".join(filter(None, [*notes, sample.overlap(model)])),
    }
