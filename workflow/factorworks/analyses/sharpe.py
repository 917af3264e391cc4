"""Intervals and paired tests for the Sharpe ratios of users' own series."""

import numpy as np
import pandas as pd

from factorworks.errors import InputError
from factorworks.frames.align import align
from factorworks.frames.dated import dated
from factorworks.fusing import sharpe_tests
from factorworks.fusing.sharpe_tests import SharpeDifference
from factorworks.names import refuse_non_traded


def sharpe_difference(
    returns: pd.Series | np.ndarray,
    benchmark: pd.Series | np.ndarray,
    level: float = 0.9,
    lags: int | None = None,
) -> SharpeDifference:
    """The Sharpe ratio of `returns` less that of `benchmark`, per period, with its interval and p.

    Two pandas objects are compared on the dates that they share. An array has no dates, so it is
    paired by position. `lags` is as in `sharpe_interval`.

    >>> import factorworks as fw
    >>> months = pd.period_range("2000-01", periods=120, freq="M")
    >>> earned = pd.Series(np.random.default_rng(0).normal(1, 4, 120), months)
    >>> fw.sharpe_difference(earned[60:], 2 * earned).p
    1.0
    """
    given = {"returns": returns, "benchmark": benchmark}
    for each in given.values():
        if isinstance(each, pd.Series | pd.DataFrame):
            refuse_non_traded(map(str, pd.DataFrame(each).columns))
    if not all(isinstance(each, pd.Series | pd.DataFrame) for each in given.values()):
        first, second = np.asarray(returns), np.asarray(benchmark)
        return sharpe_tests.sharpe_difference(first, second, level, lags)
    frames = {name: dated(series, name) for name, series in given.items()}
    for name, frame in frames.items():
        if frame.shape[1] != 1:
            raise InputError(f"{name} must be one series, not {frame.shape[1]}.")
    first, second = (frame.to_numpy()[:, 0] for frame in align(frames))
    return sharpe_tests.sharpe_difference(first, second, level, lags)
