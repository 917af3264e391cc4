"""How often each 5% test rejects a true hypothesis, and each 95% interval covers its target.

    OPENBLAS_NUM_THREADS=1 python benchmarks/size_of_tests.py [--samples 1000] [--seed 0]

A simulated market has the means and covariances of the papers' data, changed only to make the
hypothesis true. Its volatility is persistent and common to all series, so its tails are fat.
Intervals that factorworks withholds are computed all the same, and printed in brackets.
"""

import argparse
from collections import defaultdict
from functools import cache

import numpy as np
import pandas as pd
from scipy.optimize import brentq
from scipy.signal import lfilter

import factorworks as fw
from factorworks.arrays import Array
from factorworks.pricing import hansen_jagannathan as hj
from factorworks.pricing import two_pass
from factorworks.pricing.cross_section import cross_section
from factorworks.pricing.descriptive import descriptive_statistics
from factorworks.pricing.grs import regression_grs
from factorworks.pricing.identification import rank_test
from factorworks.pricing.many_alphas import sign_flip_test
from factorworks.pricing.regression import regress
from factorworks.pricing.squared_sharpe import sharpe_test, squared_sharpe
from timing import header, row

CRITICAL = 1.959964
SIZES = [
    ("ff-15", 528),
    ("size-mom-25", 528),
    ("ghz-85", 432),
    ("ff-150", 528),
    ("hxz-300", 528),
    ("size-mom-25", 120),
    ("ff-150", 240),
]
# The log of the common variance is an AR(1). These give an excess kurtosis of 1.9.
PERSISTENCE, LOG_VARIANCE_SD = 0.9, 0.7


@cache
def panel(assets: str) -> tuple[pd.DataFrame, pd.DataFrame]:
    """A set of test assets and the 17 factors, on their common months of the paper's sample."""
    both = pd.concat({"x": fw.load(assets), "f": fw.load("factors")}, axis=1).sort_index()
    both = both.loc["1972":"2015"].dropna()
    return both["x"], both["f"]


class Market:
    """Draws samples whose true mean and covariance are those of `population` (T, n)."""

    def __init__(self, population: Array, random: np.random.Generator):
        self.mean, self.random = population.mean(axis=0), random
        self.root = np.linalg.qr((population - self.mean) / np.sqrt(len(population)), mode="r")

    def sample(self, periods: int) -> Array:
        news = self.random.normal(0, LOG_VARIANCE_SD, periods)
        news[1:] *= np.sqrt(1 - PERSISTENCE**2)
        variance = np.exp(lfilter([1], [1, -PERSISTENCE], news) - LOG_VARIANCE_SD**2 / 2)
        shocks = self.random.standard_normal((periods, len(self.root))) @ self.root
        return self.mean + np.sqrt(variance)[:, None] * shocks


def factor_tests(periods: int, samples: int, random: np.random.Generator) -> dict[str, str]:
    """FF3 against FF6 where the three others have no alphas; FF6 against q4 at equal Sh²."""
    factors = panel("ff-15")[1]
    ff6 = factors[["MKT", "SMB", "HML", "RMW", "CMA", "UMD"]].to_numpy()
    q = factors[["ME", "IA", "ROE"]].to_numpy()
    nested = np.hstack([ff6[:, :3], ff6[:, 3:] - regress(ff6[:, 3:], ff6[:, :3]).alpha])
    alphas = regress(q, ff6[:, :1]).alpha

    def gap(cut: float) -> float:
        q4 = np.hstack([ff6[:, :1], q - cut * alphas])
        return squared_sharpe(q4).value - squared_sharpe(ff6).value

    equal = Market(np.hstack([ff6, q - brentq(gap, -1, 1) * alphas]), random)
    spanned, found = Market(nested, random), defaultdict(list)
    for _ in range(samples):
        f, g = spanned.sample(periods), equal.sample(periods)
        for lags, words in ((0, ""), (None, ", with lags")):
            found[f"nested Sh², joint spanning{words}"].append(
                sharpe_test(f, f[:, :3], lags).p < 0.05
            )
            rival = g[:, [0, 6, 7, 8]]
            found[f"non-nested Sh²{words}"].append(sharpe_test(g[:, :6], rival, lags).p < 0.05)
        mean_zero = descriptive_statistics(f[:, 0] - spanned.mean[0], None)
        found["a mean's `t`"].append(abs(mean_zero["t"]) > CRITICAL)
        found["a mean's `t_NW`"].append(abs(mean_zero["t_NW"]) > CRITICAL)
    return {name: percent(outcomes) for name, outcomes in found.items()}


def asset_tests(
    assets: str, periods: int, samples: int, random: np.random.Generator
) -> dict[str, str]:
    """FF3 on a set of test assets, which it misprices as much as the adjusted HJ distance says."""
    returns, factors = panel(assets)
    returns, factors = returns.to_numpy(), factors[["MKT", "SMB", "HML"]].to_numpy()
    fit = regress(returns, factors)
    distance = hj.hansen_jagannathan(fit, factors, 0)
    errors = fit.mean - cross_section(fit, factors, gls=True, zero_beta=False).fitted
    returns = returns - (1 - np.sqrt(distance.adjusted / distance.squared)) * errors
    true_fit = regress(returns, factors)
    truth = {
        gls: two_pass.TwoPass(true_fit, factors, gls=gls, zero_beta=True, lags=0)
        for gls in (False, True)
    }

    market, found = Market(np.hstack([factors, returns]), random), defaultdict(list)
    for seed in range(samples):
        f, x = np.hsplit(market.sample(periods), [3])
        priced = regress(x - true_fit.alpha, f)
        found["rejects: GRS"].append(regression_grs(priced).p < 0.05)
        found["rejects: `alpha_test`"].append(sign_flip_test(priced, f, 99, seed).p <= 0.05)
        # Noise that shares the market's volatility is the hardest useless factor to detect.
        noise = random.standard_normal(periods) * np.abs(f[:, 0] - market.mean[0])
        useless = rank_test(x, np.column_stack([f[:, :2], noise]), zero_beta=True)
        found["rejects: `p_rank`, with a useless factor"].append(useless.p < 0.05)
        fit = regress(x, f)
        for gls, kind in ((False, "OLS"), (True, "GLS")):
            ours = two_pass.TwoPass(fit, f, gls=gls, zero_beta=True, lags=None)
            miss = np.abs(ours.premia - truth[gls].premia) / CRITICAL
            found[f"covers: {kind} premia, `se`"].append(miss < ours.errors.robust)
            found[f"covers: {kind} premia, `se_Shanken`"].append(miss < ours.errors.shanken)
            found[f"covers: {kind} premia, `se_FM`"].append(miss < ours.errors.fama_macbeth)
            gap = abs(ours.r_squared.value - truth[gls].r_squared.value)
            found[f"covers: {kind} R²"].append(gap < CRITICAL * ours.r_squared.se)
        ours = hj.hansen_jagannathan(fit, f, None)
        found["covers: HJ distance"].append(ours.low < distance.adjusted < ours.high)
    return {name: percent(outcomes) for name, outcomes in found.items()}


def percent(outcomes: list) -> str:
    """The share of samples, or its range over several statistics."""
    shares = np.round(100 * np.atleast_1d(np.mean(outcomes, axis=0)))
    if shares.min() == shares.max():
        return f"{shares[0]:.0f}"
    return f"{shares.min():.0f}–{shares.max():.0f}"


def show(corner: str, columns: dict[str, dict[str, str]]) -> None:
    header(corner, *columns)
    for name in next(iter(columns.values())):
        row(name, *(column[name] for column in columns.values()))
    print()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--samples", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    random = np.random.default_rng(options.seed)
    show(
        "rejects, at T =",
        {str(t): factor_tests(t, options.samples, random) for t in (528, 240, 120)},
    )

    limits = {
        "covers: GLS premia": two_pass.PERIODS_PER_ASSET_PREMIA,
        "covers: GLS R²": two_pass.PERIODS_PER_ASSET_R2,
        "covers: HJ distance": hj.PERIODS_PER_ASSET,
    }
    two_pass.PERIODS_PER_ASSET_PREMIA = two_pass.PERIODS_PER_ASSET_R2 = hj.PERIODS_PER_ASSET = 0
    columns = {}
    for assets, periods in SIZES:
        n = panel(assets)[0].shape[1]
        column = asset_tests(assets, periods, options.samples, random)
        withheld = tuple(name for name, limit in limits.items() if periods < limit * n)
        for name in column:
            if name.startswith(withheld):
                column[name] = f"({column[name]})"
        columns[f"{n} × {periods}"] = column
    show("n × T", columns)


if __name__ == "__main__":
    main()
