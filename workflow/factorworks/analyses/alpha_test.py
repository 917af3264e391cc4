"""Are all the test assets' alphas zero? A test that works where GRS is undefined."""

from typing import NamedTuple

import pandas as pd

from factorworks.analyses.sample import ALL_FACTORS, Sample, load_sample
from factorworks.frames.dated import Data
from factorworks.pricing.grs import regression_grs
from factorworks.pricing.many_alphas import sign_flip_test


class AlphaTest(NamedTuple):
    statistic: float  # the mean squared OLS t of the alphas
    p: float
    dropped: tuple[str, ...]  # the assets that the factors explain exactly
    note: str


def alpha_test(returns: Data, factors: Data, draws: int = 999, seed: int = 0) -> AlphaTest:
    """Test that all alphas are zero, even with more assets than periods or changing volatility.

    The statistic is the mean squared OLS t of the alphas. Its distribution comes from `draws`
    random flips of the signs of whole periods' residuals, so p is at least 1 / (1 + draws).

    >>> import factorworks as fw
    >>> fw.alpha_test(fw.load("sample-sorts"), fw.load("sample-factors")).p
    0.001
    """
    sample = load_sample(returns, factors)
    return model_alpha_test(sample, ALL_FACTORS, draws=draws, seed=seed)


def model_alpha_test(sample: Sample, model: str, draws: int, seed: int) -> AlphaTest:
    test = sign_flip_test(sample.regress(model), sample.factor_values(model), draws, seed)
    dropped = tuple(sample.returns.columns[~test.tested])
    notes = [sample.overlap(model)]
    if not test.tested.any():
        notes.append("The test is undefined: the factors span the assets")
    elif dropped:
        notes.append(f"Left out of the test for having no residual risk: {', '.join(dropped)}")
    return AlphaTest(test.statistic, test.p, dropped, ". ".join(filter(None, notes)))


def alpha_tests(sample: Sample, draws: int, seed: int) -> pd.DataFrame:
    """A row per model, with GRS beside the test. All models get the same draws."""
    rows = []
    for model in sample.models:
        test, grs = (
            model_alpha_test(sample, model, draws, seed),
            regression_grs(sample.regress(model)),
        )
        rows.append(
            {
                "mean_t2": test.statistic,
                "p": test.p,
                "GRS": grs.statistic,
                "p_GRS": grs.p,
                "draws": draws,
                "seed": seed,
                "note": ". ".join(filter(None, [test.note, grs.note])),
            }
        )
    return pd.DataFrame(rows, pd.Index(list(sample.models), name="model"))
