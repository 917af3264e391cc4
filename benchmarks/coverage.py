"""How often the bootstrap's 90% intervals cover, in simulated markets of the papers' sizes.

    OPENBLAS_NUM_THREADS=1 python benchmarks/coverage.py [--samples 1000] [--draws 299] [--seed 0]

With --real, samples are drawn from the months of the papers' data instead.
The target sqrt(E[AD²]) is taken from the mean of AD² over a market's samples.
"""

import argparse
import sys
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path

import numpy as np
import pandas as pd

from factorworks.analyses.sample import load_sample
from factorworks.arrays import Array
from factorworks.pricing.bootstrap import Inference, resample, summarise
from factorworks.pricing.models import ModelData
from timing import header, row

LEVEL = 0.9
# Percent per month, near those of the market, size, value, profitability and momentum.
MEANS = np.array([0.55, 0.2, 0.38, 0.27, 0.7])
VOLATILITIES = np.array([4.5, 3.0, 2.9, 2.3, 4.4])
LOADINGS = np.array([0.1, 0.4, 0.3, 0.2, 0.1])  # their spread across assets
# a and b are two noisy measures of the last two factors. No asset loads on z, whose mean is zero.
FACTORS = ["f1", "f2", "f3", "f4", "f5", "a4", "a5", "b4", "b5", "z"]
MODELS = {
    "one": ["f1"],
    "three": ["f1", "f2", "f3"],
    "five": ["f1", "f2", "f3", "f4", "f5"],
    "rival": ["f1", "f2", "a4", "a5"],
    "twin": ["f1", "f2", "b4", "b5"],
    "padded": ["f1", "f2", "f3", "f4", "f5", "z"],
}
PAIRS = {
    "nested": [("one", "three"), ("one", "five"), ("three", "five")],
    "non-nested": [("three", "rival"), ("five", "rival"), ("rival", "twin")],
    "useless factor": [("five", "padded")],
}
REAL = ["ff-15", "size-mom-25", "hxz-30", "ghz-85", "ff-150", "hxz-300"]
SIZES = [(15, 528), (25, 528), (85, 432), (150, 528), (300, 528)]


@dataclass(frozen=True)
class Market:
    name: str
    assets: int
    periods: int
    mispricing: float = 0.1  # root mean square of the five-factor model's true alphas
    clustering: float = 0.0  # sd of a common log volatility with autocorrelation 0.9
    persistence: float = 0.0  # first autocorrelation of every series


MARKETS = [
    *(Market("normal", *size) for size in SIZES),
    *(Market("clustered", *size, clustering=0.35, persistence=0.1) for size in SIZES),
    Market("true model", 25, 528, mispricing=0),
    Market("true model", 150, 528, mispricing=0),
    Market("short", 25, 120),
    Market("persistent", 25, 528, persistence=0.5),
]


def autoregress(shocks: Array, persistence: float) -> Array:
    """Stationary AR(1) series of unit variance from standard normal shocks (T, ...)."""
    series = shocks.copy()
    if persistence:
        series[1:] *= np.sqrt(1 - persistence**2)
        for t in range(1, len(series)):
            series[t] += persistence * series[t - 1]
    return series


class Population:
    """One market's parameters. Eight omitted factors make up 40% of the residual variance."""

    def __init__(self, market: Market, rng: np.random.Generator) -> None:
        self.market = market
        self.beta = LOADINGS[:, None] * rng.standard_normal((5, market.assets))
        self.beta[:2] += [[1.0], [0.3]]
        omitted = rng.standard_normal((8, market.assets)) / np.sqrt(np.arange(1, 9))[:, None]
        volatility = rng.uniform(1.2, 2.6, market.assets)
        self.omitted = np.sqrt(0.4) * volatility * omitted / np.linalg.norm(omitted, axis=0)
        self.own = np.sqrt(0.6) * volatility
        # Alphas line up with residual risk, as they must if Sharpe ratios are to be bounded.
        alpha = rng.standard_normal(8) @ self.omitted + self.own * rng.standard_normal(
            market.assets
        )
        self.alpha = market.mispricing * alpha / np.sqrt(np.mean(alpha**2))

    def sample(self, rng: np.random.Generator) -> ModelData:
        market = self.market
        log_scale = market.clustering * autoregress(rng.standard_normal(market.periods), 0.9)
        shocks = rng.standard_normal((market.periods, 18 + market.assets))
        shocks = autoregress(shocks, market.persistence)
        shocks *= np.exp(log_scale - market.clustering**2)[:, None]
        true, errors, useless, omitted, own = np.split(shocks, [5, 9, 10, 18], axis=1)
        factors = MEANS + VOLATILITIES * true
        measures = np.tile(factors[:, 3:], 2) + 0.5 * np.tile(VOLATILITIES[3:], 2) * errors
        returns = self.alpha + factors @ self.beta + omitted @ self.omitted + own * self.own
        observed = pd.DataFrame(np.hstack([factors, measures, 3 * useless]), columns=FACTORS)
        return ModelData(pd.DataFrame(returns), observed, MODELS)


class RealMonths:
    """A population whose months are those of the papers' data, with the ten models."""

    def __init__(self, assets: str) -> None:
        import papers

        self.data = load_sample(*papers.panel(assets), papers.MODELS)

    def sample(self, rng: np.random.Generator) -> ModelData:
        rows = rng.integers(len(self.data.returns), size=len(self.data.returns))
        frames = (
            f.iloc[rows].reset_index(drop=True) for f in (self.data.returns, self.data.factors)
        )
        return ModelData(*frames, self.data.models)


def simulate(
    population: Population | RealMonths, rng: np.random.Generator, samples: int, draws: int
) -> list[Inference]:
    results = []
    for _ in range(samples):
        data = population.sample(rng)
        resampled = resample(data, range(draws), seed=int(rng.integers(2**63)))
        results.append(summarise(data, resampled, LEVEL))
    return results


def coverage(results: list[Inference], kinds: dict[str, list]) -> dict[str, list[float]]:
    """The share of samples covered, for each pair of each kind and for each model's AD."""
    models = pd.concat(result.models for result in results)
    target = np.sqrt((models["AD"] ** 2).groupby("model").mean())
    pairs = pd.concat(result.differences for result in results).set_index(["model", "other"])

    def share(rows: pd.DataFrame, value: float) -> float:
        return float(((rows["low"] <= value) & (value <= rows["high"])).mean())

    pairs = pairs.sort_index()
    shares = {
        kind: [share(pairs.loc[[(a, b)]], target[a] - target[b]) for a, b in listed]
        for kind, listed in kinds.items()
    }
    shares["AD"] = [share(models.loc[[name]], target[name]) for name in target.index]
    return shares


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    for option, default in (("--samples", 1000), ("--draws", 299), ("--seed", 0)):
        parser.add_argument(option, type=int, default=default)
    parser.add_argument("--real", action="store_true")
    options = parser.parse_args()
    sys.path.append(str(Path(__file__).resolve().parents[1] / "tests"))
    (_real if options.real else _simulated)(options.seed, options.samples, options.draws)


def _simulated(seed: int, *size: int) -> None:
    header("market", "n", "T", *PAIRS, "AD")
    for market in MARKETS:
        rng = np.random.default_rng([seed, *f"{market.name} {market.assets}".encode()])
        shares = coverage(simulate(Population(market, rng), rng, *size), PAIRS)
        row(market.name, market.assets, market.periods, *map(_range, shares.values()))


def _real(seed: int, *size: int) -> None:
    header("assets", "45 differences", "of them within 85–95", "AD")
    for assets in REAL:
        population = RealMonths(assets)
        results = simulate(population, np.random.default_rng(seed), *size)
        pairs, own = coverage(results, {"": [*combinations(population.data.models, 2)]}).values()
        row(assets, _range(pairs), sum(0.85 <= share <= 0.95 for share in pairs), _range(own))


def _range(shares: list[float]) -> str:
    return "–".join(map(str, sorted({round(100 * min(shares)), round(100 * max(shares))})))


if __name__ == "__main__":
    main()
