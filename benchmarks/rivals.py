"""Two-pass premia against linearmodels, and posterior probabilities against the AD search."""

import sys
from functools import partial

import numpy as np
import pandas as pd
from linearmodels.asset_pricing import LinearFactorModel

import factorworks as fw
from papers import MODELS, panel
from timing import header, row, seconds, timed

AGREEMENT = 1e-7


def ours(returns: pd.DataFrame, factors: pd.DataFrame) -> list[pd.Series]:
    table = fw.risk_premia(returns, factors, lags=0).table
    return [table["premium"], table["se"]]


def with_diagnostics(returns: pd.DataFrame, factors: pd.DataFrame) -> str:
    """The note needs R² and the test of identification, which linearmodels does not have."""
    return fw.risk_premia(returns, factors, lags=0).note


def linearmodels(returns: pd.DataFrame, factors: pd.DataFrame) -> list[pd.Series]:
    fitted = LinearFactorModel(returns, factors, risk_free=True).fit(debiased=False)
    return [fitted.risk_premia, fitted.risk_premia_se]


def main(only: str) -> None:
    header("premia and robust errors", "ours", "linearmodels", "ratio", "target", "with p_rank")
    for assets in ("size-mom-25", "hxz-300"):
        returns, factors = panel(assets)
        for model in (name for name in ("FF3", "FF5", "FF6") if only in f"{name} on {assets}"):
            data = returns, factors[MODELS[model]]
            (own, found), (theirs, expected), (whole, _) = (
                timed(partial(call, *data), 1) for call in (ours, linearmodels, with_diagnostics)
            )
            if not np.allclose(found, expected, rtol=AGREEMENT, atol=0):
                sys.exit(f"{model} on {assets}: the answer differs from that of linearmodels.")
            target = "5×" if theirs / own >= 5 else "5× **missed**"
            times = seconds(own), seconds(theirs), f"{theirs / own:.1f}×"
            row(f"{model} on {assets}", *times, target, seconds(whole))
    print()

    header("131,072 subsets", "probabilities", "AD search", "share of its time", "target")
    returns, factors = panel("size-mom-25")
    own = timed(lambda: fw.model_probabilities(factors, 12**-0.5), 1)[0]
    search = timed(lambda: fw.search_models(returns, factors), 1)[0]
    target = "at most 2" if own / search <= 2 else "at most 2 **missed**"
    row("17 factors", seconds(own), seconds(search), f"{own / search:.2f}", target)
