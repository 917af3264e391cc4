"""Find the numbers that data vendors write for a missing return."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from factorworks.arrays import Array
from factorworks.frames.checks import doubt, option
from factorworks.frames.periods import span

FRENCH_CODES = (-99.99, -999.0)
# No return is exactly one of these.
SURE_CODES = (*FRENCH_CODES, -999.99, -9999.0, -99999.0)
# A return in percent can be one of these, so the rest of its series decides. The last is -99.99
# divided by 100 along with the returns.
POSSIBLE_CODES = (-66.0, -77.0, -88.0, -99.0, -99.9, -0.9999)
# The most that subtracting a risk-free rate takes off a code, in percent.
HIGHEST_RATE = 2.5


def refuse_missing_codes(frame: pd.DataFrame, name: str) -> None:
    """Refuse codes such as -99.99, also after a risk-free rate was subtracted from them."""
    values = frame.to_numpy()
    lowest = np.fmin.reduce(values, axis=0, initial=0.0)
    suspects = (lowest <= -66) | _less_a_rate(lowest, -0.9999)
    found = {}
    for column in np.flatnonzero(suspects).tolist():
        rows = np.flatnonzero(~np.isnan(values[:, column]))
        if (coded := _coded(values[rows, column])).any():
            found[column] = rows[coded]
    if not found:
        return
    column, rows = next(iter(found.items()))
    codes = sorted({f"{value:g}" for at, each in found.items() for value in values[each, at]})
    fix = f"Leave such cells empty or, for a file, set {option('missing')} to {','.join(codes)}."
    raise doubt(
        "codes",
        f"{name}: column {frame.columns[column]!r} has {values[rows[0], column]:g} in "
        f"{span(frame.index[rows])}, a code for a missing value. "
        + (fix if len(codes) <= 6 else "Empty such cells before a rate is subtracted from them."),
    )


def _coded(series: Array) -> NDArray[np.bool_]:
    """Which values of a series without gaps are codes."""
    coded = np.any([_equals(series, code) for code in SURE_CODES], axis=0)
    codes = [*SURE_CODES, *POSSIBLE_CODES]
    near = {code: _less_a_rate(series, code) for code in codes}
    rest = series[~np.any([near[code] for code in codes if code < -1], axis=0)]
    for code in codes:
        if not near[code].any():
            continue
        exact = _equals(series, code)
        others = rest if code < -1 else series[~near[code]]
        spread = others.std() if len(others) else 0.0
        # A series may crash, but not by far more than it ever falls otherwise to just this value.
        alone = others.min(initial=0) > 0.6 * code and -code > 5 * spread
        if (exact[2:] & exact[1:-1] & exact[:-2]).any() or (alone and exact.any()):
            coded |= exact
        # A crash may land near a code too, but seldom twice, and nothing follows a total loss.
        ruined_early = code <= -99 and near[code][:-1].any() and -code > 15 * spread
        if alone and (near[code].sum() > 1 or ruined_early or -code > 50 * spread):
            coded |= near[code]
    return coded


def _equals(values: Array, code: float) -> NDArray[np.bool_]:
    """Stata stores numbers in single precision."""
    return np.abs(values - code) < 1e-7 * -code


def _less_a_rate(values: Array, code: float) -> NDArray[np.bool_]:
    """Which values could be a code less a risk-free rate of zero or more."""
    rate = HIGHEST_RATE if code < -1 else HIGHEST_RATE / 100
    return (code - rate <= values) & (values <= code * (1 - 1e-7))
