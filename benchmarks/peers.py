"""The library against the literal algorithms and other packages, on the papers' data."""

import sys
import warnings
from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from typing import Any, NamedTuple

import numpy as np
import ot
import pandas as pd
from finance_byu.statistics import GRS
from linearmodels.asset_pricing import TradedFactorModel
from rppca import RollingRPPCA
from statsmodels.multivariate.manova import MANOVA

import factorworks as fw
import literal
from factorworks.analyses.sample import load_sample
from factorworks.pricing.resampling import block_length, period_counts, resample
from papers import MODELS, SETTINGS, panel, table
from timing import header, row, seconds, timed

METHODS = ["pca", "rp-pca", "sr-pca", "isr-pca", "equal-weight", "optimal-weight"]
AGREEMENT = 1e-8


class Race(NamedTuple):
    """Each side returns the same numbers. The fastest of the rivals counts."""

    job: str
    target: int
    ours: Callable[[], Any]
    rivals: dict[str, Callable[[], Any]]
    # Where the literal algorithm keeps its digits, as a mask on the answer.
    sound: Callable[[], Any] = lambda: ...


def walks() -> Iterator[Race]:
    targets = {"rp-pca": 50, "sr-pca": 50, "isr-pca": 12}
    cases = [("lp-370", method, target) for method, target in targets.items()]
    cases += product(["lp-74", "ff-25", "fx-USD"], METHODS, [10])
    for name, method, target in cases:
        design = SETTINGS["studies"]["fusing"]["fusing"]["assets"][name]
        x, count = table(name).loc[design["start"] : design["end"]], max(design["factors"])
        grid = range(design["gammas"]["from"], design["gammas"]["to"] + 1)
        yield Race(
            f"walk-forward {method}, {name}, {1 if method == 'pca' else len(grid)} γ",
            target,
            partial(_earned, fw.walk_forward, x, method, count, grid),
            {"literal": partial(_earned, literal.walk_forward, x.to_numpy(), method, count, grid)},
            partial(_well_conditioned, x, method),
        )


def _earned(walk: Callable[..., Any], *arguments: Any) -> Any:
    return walk(*arguments, 240).returns


def _well_conditioned(x: pd.DataFrame, method: str) -> Any:
    """The months in which `eigh` can give ISR-PCA's eigenvectors to the digits that are compared.

    Its matrix is nearly singular where a mean is near zero, or the window about as long as wide.
    """
    if method in METHODS[:3]:
        return ...
    sound = []
    for end in range(240, len(x)):
        mean, covariance = literal.moments(x.to_numpy()[:end])
        values = np.linalg.eigvalsh(covariance / np.outer(mean, mean))[1 - end :]
        sound.append(np.finfo(float).eps * values[-1] < AGREEMENT * values[0])
    return np.array(sound)


def baselines() -> Iterator[Race]:
    def ours(x: pd.DataFrame) -> Any:
        return np.array([record.returns for record in fw.baselines(x).values()])

    def loop(x: np.ndarray) -> Any:
        holdings = literal.baselines(x, 240, redundant=False).values()
        return [np.vecdot(held[:-1], x[240:]) for held in holdings]

    def invertible(x: pd.DataFrame) -> Any:
        """With barely more periods than assets, `solve` keeps eigenvalues that Σ⁺ drops."""
        spare = np.arange(240, len(x)) - x.shape[1]
        return ..., (spare <= 0) | (spare > 20)

    for name, target in {"ff-25": 2, "lp-74": 2, "lp-370": 5}.items():
        x = table(name).loc["1963-11":"2024-12"]
        rivals = {"scikit-learn and solve": partial(loop, x.to_numpy())}
        yield Race(
            f"four baselines, {name}", target, partial(ours, x), rivals, partial(invertible, x)
        )


def rolling() -> Iterator[Race]:
    def ours(x: pd.DataFrame) -> Any:
        # rppca's covariances divide by T - 1.
        return fw.walk_forward(x, "rp-pca", 5, 10, rolling=True).returns * 239 / 240

    def peer(x: np.ndarray) -> Any:
        fitted = RollingRPPCA(n_factors=5, gamma=10, window=240).fit(x)
        return np.sum(fitted.oos_factors_ * np.array(fitted.sharpe_weights_history_), axis=1)

    for name, target in {"ff-25": 2, "lp-74": 2, "lp-370": 8}.items():
        x = table(name).loc["1963-11":"2024-12"]
        rivals = {"rppca": partial(peer, x.to_numpy())}
        yield Race(f"rolling RP-PCA at one γ, {name}", target, partial(ours, x), rivals)


def priors() -> Iterator[Race]:
    sigmas = np.linspace(0.001, 0.1, 101)

    def pot(x: np.ndarray, f: np.ndarray) -> Any:
        pairs = literal.posteriors(x, f, sigmas)
        distances = [ot.gaussian.bures_wasserstein_distance(*pair) for pair in pairs]
        return np.ravel(distances) / np.sqrt(x.shape[1])

    for count in (85, 300):
        x, f = panel("hxz-300")
        x, f = x.iloc[:, :count], f[MODELS["FF6"]]
        ours, values = partial(fw.average_distance, x, f, sigmas), (x.to_numpy(), f.to_numpy())
        rivals = {"POT": partial(pot, *values)}
        rivals["sqrtm"] = partial(literal.average_distances, *values, sigmas)
        yield Race(f"AD at 101 σ, {count} assets", 50, ours, rivals)


def comparisons() -> Iterator[Race]:
    """The peers give GRS or alphas, and no distances. All are checked on MAE."""

    def statsmodels(x: pd.DataFrame, f: pd.DataFrame) -> float:
        model = MANOVA(x.to_numpy(), np.column_stack([np.ones(len(f)), f]))
        model.mv_test([("alpha", np.eye(1, f.shape[1] + 1))])
        return np.abs(model._fittedmod[0][0]).mean()

    def linearmodels(x: pd.DataFrame, f: pd.DataFrame) -> float:
        return TradedFactorModel(x, f).fit().alphas.abs().mean()

    def byu(x: pd.DataFrame, f: pd.DataFrame) -> float:
        regressions = GRS(pd.concat([x, f], axis=1), list(x), list(f))[2]
        return regressions.get_coefficients().loc["Intercept"].abs().mean()

    def each_model(peer: Callable[..., float], x: pd.DataFrame, f: pd.DataFrame) -> list[float]:
        return [peer(x, f[names]) for names in MODELS.values()]

    peers = {"statsmodels": statsmodels, "linearmodels": linearmodels, "finance-byu": byu}
    for name in ("size-mom-25", "hxz-300"):
        x, f = panel(name)
        x = x.set_axis([f"x{i}" for i in range(x.shape[1])], axis=1)
        rivals = {key: partial(each_model, peer, x, f) for key, peer in peers.items()}
        ours = partial(lambda x, f: fw.compare(x, f, MODELS)["MAE"], x, f)
        yield Race(f"ten models compared, {x.shape[1]} assets", 2, ours, rivals)


def extensions() -> Iterator[Race]:
    x, f = panel("size-mom-25")
    yield Race(
        "all subsets of 17 factors, 25 assets",
        200,
        lambda: np.sort(fw.all_subsets(x, f).distances),
        {"a regression each": lambda: np.sort(literal.all_subsets(x.to_numpy(), f.to_numpy()))},
    )
    wide, factors = panel("ff-150")

    def loop() -> Any:
        counts = period_counts(len(wide), range(2000), 0, block_length(len(wide), None))
        models = [factors[names].to_numpy() for names in MODELS.values()]
        return literal.resampled(wide.to_numpy(), models, counts)[:, 0]

    yield Race(
        "2,000 draws of ten models, 150 assets",
        20,
        lambda: resample(load_sample(wide, factors, MODELS), range(2000))[:, 0],
        {"refitting in a loop": loop},
    )


def main(only: str) -> None:
    warnings.simplefilter("ignore")
    header("job", "ours", "against", "theirs", "ratio", "target", "largest gap")
    for race in (
        r for kind in (walks, baselines, rolling, priors, comparisons, extensions) for r in kind()
    ):
        if only not in race.job:
            continue
        (own, answer), results = timed(race.ours), []
        for name, rival in race.rivals.items():
            theirs, expected = timed(rival)
            gaps = np.abs(np.asarray(answer) - np.asarray(expected)) / np.abs(expected).max()
            compared = gaps[race.sound()]
            if not (gap := compared.max()) <= AGREEMENT:
                sys.exit(f"{race.job}: the answer differs from that of {name} by {gap:.1e}.")
            part = f" in {compared.shape[-1]} of {gaps.shape[-1]} months" * (
                compared.size < gaps.size
            )
            results.append((theirs, name, f"{gap:.0e}{part}"))
        theirs, name, gap = min(results)
        target = f"{race.target}×" + " **missed**" * (theirs / own < race.target)
        row(
            race.job,
            seconds(own),
            name,
            seconds(theirs),
            f"{theirs / own:.1f}×",
            target,
            gap,
        )
