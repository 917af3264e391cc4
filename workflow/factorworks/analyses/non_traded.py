"""Marking factors that are not returns."""

from collections.abc import Sequence

import pandas as pd

from factorworks.errors import require_known
from factorworks.frames.dated import Data, dated, unique_names
from factorworks.names import as_non_traded


def non_traded(factors: Data, names: str | Sequence[str] | None = None) -> pd.DataFrame:
    """The factors, with the `names` (by default all) marked as not being returns.

    Consumption growth and liquidity shocks are such factors. Their means are not risk premia, so
    alphas, AD, Sharpe ratios and model probabilities refuse them. `risk_premia`, `hj_distance` and
    `describe` take them, in any unit. The mark is part of the column's name, so that it survives
    a join. Models may go on using the plain name.

    >>> shocks = pd.Series([0.1, -0.2], pd.period_range("2024-01", periods=2, freq="M"), name="LIQ")
    >>> list(non_traded(shocks))
    ['LIQ (non-traded)']
    """
    checked = dated(factors, "factors")
    if names is None:
        names = list(checked.columns)
    marked = [names] if isinstance(names, str) else names
    require_known("factor", marked, checked.columns)
    # The caller's own dates stay, so that the result joins with their other frames.
    frame = factors if isinstance(factors, pd.DataFrame) else pd.DataFrame(factors)
    if isinstance(factors, pd.Series):
        frame.columns = checked.columns
    columns = unique_names(frame.columns, "factors")
    return frame.set_axis([as_non_traded(c) if c in marked else c for c in columns], axis=1)
