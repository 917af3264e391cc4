"""Which model's factors reach the higher Sharpe ratio? The tests need no test assets."""

from itertools import combinations, permutations

import pandas as pd

from factorworks.analyses.sample import Models, Sample, load_sample
from factorworks.errors import InputError
from factorworks.frames.dated import Data
from factorworks.pricing.squared_sharpe import sharpe_test, squared_sharpe


def compare_sharpe(factors: Data, models: Models, lags: int | None = 0) -> pd.DataFrame:
    """Test each pair of models for equal squared Sharpe ratios, on the models' common periods.

    Sh2 and Sh2_other are those of `model` and `other`, adjusted for bias as
    Sh² (T - k - 2) / T - k / T. `difference` is positive where `model` is better, and p is
    two-sided. `nested` says whether one model holds the other. With `lags`, the nested test
    rejects too often, so the default is none.

    >>> import factorworks as fw
    >>> factors = fw.load("sample-factors")
    >>> models = {"Carhart": ["MKT", "SMB", "HML", "UMD"], "FF3": ["MKT", "SMB", "HML"]}
    >>> fw.compare_sharpe(factors, models)[["model", "other", "difference", "nested"]].round(3)
         model other  difference  nested
    0  Carhart   FF3       0.056    True
    """
    return sharpe_comparisons(load_sample(None, factors, models), lags)


def sharpe_comparisons(sample: Sample, lags: int | None = 0) -> pd.DataFrame:
    if len(sample.models) < 2:
        raise InputError("A comparison of Sharpe ratios needs two models or more.")
    factors = {model: sample.factor_values(model) for model in sample.models}
    adjusted = {model: squared_sharpe(values).adjusted for model, values in factors.items()}
    rows = []
    for model, other in combinations(sample.models, 2):
        pair = {
            "model": model,
            "other": other,
            "Sh2": adjusted[model],
            "Sh2_other": adjusted[other],
        }
        rows.append(
            pair | sharpe_test(factors[model], factors[other], lags)._asdict() | sample.dates
        )
    return pd.DataFrame(rows)


def sharpe_table(sample: Sample, lags: int) -> pd.DataFrame:
    """Each pair in both orders, so that any model can be read against all the others."""
    if len(sample.models) < 2:
        return pd.DataFrame(columns=["model", "other"])
    pairs = sharpe_comparisons(sample, lags).rename(columns={"difference": "Sh2_difference"})
    swap = {"model": "other", "other": "model", "Sh2": "Sh2_other", "Sh2_other": "Sh2"}
    swapped = pairs.rename(columns=swap).assign(Sh2_difference=-pairs["Sh2_difference"])
    both = pd.concat([pairs, swapped]).set_index(["model", "other"])
    ordered = both.loc[list(permutations(sample.models, 2))]
    return sample.described(ordered.assign(lags=lags).reset_index())
