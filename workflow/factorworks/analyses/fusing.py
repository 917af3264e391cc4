"""Factors constructed from test assets: fitted in sample, and tested in real time."""

from collections.abc import Iterable
from dataclasses import replace

from factorworks.analyses.sample import NO_MODELS, load_sample
from factorworks.errors import InputError
from factorworks.frames.dated import Data, own_labels
from factorworks.fusing.construction import Recipe
from factorworks.fusing.grids import gamma_grid
from factorworks.fusing.insample import Fit, fit, scaled_assets
from factorworks.fusing.methods import METHODS, Scaling, method_of
from factorworks.fusing.record import Record
from factorworks.fusing.walkforward import REAL_TIME, Progress, Schedule, walk
from factorworks.pricing.settings import true_or_false


def fit_factors(
    returns: Data,
    method: str | Scaling = "sr-pca",
    n_factors: int = 5,
    gamma: float | Iterable[float] = 10,
    construction: str = "equations",
    *,
    floor: float = 0.0,
    scaled_test_assets: bool = False,
) -> Fit:
    """Build factors from the whole sample of excess returns.

    `method` is pca, rp-pca, sr-pca, isr-pca, equal-weight, optimal-weight, corr-pca, or a
    function that takes a window's means (N,) and covariance (N, N) and returns a scale for each
    asset. Of several `gamma`, the one with the highest Sharpe ratio is taken; pca and corr-pca
    ignore it. `floor` drops the eigenvalues of isr-pca's matrix up to that size. With
    `scaled_test_assets`, the pricing measures are those of the scaled returns.
    """
    assets = load_sample(returns, models=NO_MODELS).returns
    recipe = Recipe(method, construction)
    result = fit(assets, [recipe], gamma_grid(gamma), [n_factors], floor)[recipe, n_factors]
    if true_or_false("scaled_test_assets", scaled_test_assets):
        if callable(method) or method_of(method).blend_of:
            unblended = [name for name, each in METHODS.items() if not each.blend_of]
            raise InputError(f"scaled_test_assets needs one of: {', '.join(unblended)}.")
        result = replace(result, assets=scaled_assets(assets, method))
    dates = own_labels(returns, assets.index)
    return replace(
        result, assets=result.assets.set_axis(dates), factors=result.factors.set_axis(dates)
    )


def walk_forward(
    returns: Data,
    method: str | Scaling = "sr-pca",
    n_factors: int = 5,
    gammas: float | Iterable[float] = range(-1, 16),
    window: int = 240,
    rolling: bool = False,
    construction: str = "equations",
    *,
    floor: float = 0.0,
    progress: Progress | None = None,
) -> Record:
    """Test factors out of sample: each period's weights, γ and w use earlier periods only.

    The first `window` periods are the first estimation window, which grows unless `rolling`.
    `progress(done, total)` is called as windows finish. The rest is as in `fit_factors`.
    """
    assets = load_sample(returns, models=NO_MODELS).returns
    run = Recipe(method, construction), REAL_TIME
    schedule = Schedule(window, rolling)
    records = walk(assets, [run], gamma_grid(gammas), [n_factors], schedule, floor, progress)
    record = records[*run, n_factors]
    return record.redated(own_labels(returns, record.returns.index))
