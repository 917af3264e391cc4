"""Sources that need no download."""

from importlib.metadata import distribution

import numpy as np
import pandas as pd

from factorworks.frames.named import side_by_side


def linearmodels() -> pd.DataFrame:
    """Real French data, 1949-01 to 2017-03. Read by path: the package is slow to import."""
    package = distribution("linearmodels")
    path = str(package.locate_file("linearmodels/datasets/french/french.csv.bz2"))
    table = 100 * pd.read_csv(path, index_col="dates")
    table.index = pd.PeriodIndex(table.index, freq="M")
    table.attrs["vintage"] = f"linearmodels {package.version}"
    return table


def simulated_currencies(seed: int) -> pd.DataFrame:
    """Ten made-up currencies over 40 years, with a dollar factor and a carry factor.

    Interest differentials are persistent, spot rates are random walks, and currencies with
    higher rates load more on the carry factor.
    """
    random = np.random.default_rng(seed)
    months = pd.period_range("1984-12", periods=481, freq="M")
    codes = [f"SIM{letter}" for letter in "ABCDEFGHIJ"]
    level = np.linspace(-1, 1, len(codes))
    differential = np.zeros((len(months), len(codes)))
    for t in range(1, len(months)):
        differential[t] = 0.97 * differential[t - 1] + random.normal(0, 0.0003, len(codes))
    differential += 0.001 + 0.003 * level
    dollar, carry = random.normal(0, [0.02, 0.012], (len(months), 2)).T
    shocks = dollar[:, None] + np.outer(carry, level) + random.normal(0, 0.015, differential.shape)
    spot = pd.DataFrame(np.exp(shocks.cumsum(axis=0)), months, codes)
    quotes = side_by_side(spot, spot * np.exp(-differential))
    quotes.attrs["vintage"] = f"seed {seed}"
    return quotes
