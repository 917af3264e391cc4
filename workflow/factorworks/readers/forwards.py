"""Turn forward points into outright rates, and refuse forwards that cannot be right."""

import numpy as np
import pandas as pd

from factorworks.errors import InputError
from factorworks.frames.periods import label, span

# Points are ten-thousandths for rates of ordinary size, and for these currencies at any size.
FINE_POINTS = {"MXN", "RUB", "TRY", "ZAR"}
ORDINARY_RATES = (0.2, 20)
# The log forward premium for one month: in a crisis, and in a typical month.
WIDEST_PREMIUM, WIDEST_TYPICAL_PREMIUM = 0.3, 0.06
# The months for which a quote may repeat, and the move in the spot that makes that suspect.
LONGEST_REPEAT = {"outright": 2, "points": 11}
SPOT_MOVE = 0.005


def outright(spot: pd.Series, points: pd.Series, pair: set[str], name: str) -> pd.Series:
    """spot + points / 10,000, or / 100 for the yen, with both quoted the same way round."""
    if ((points / spot).dropna().sub(1).abs() < WIDEST_TYPICAL_PREMIUM).mean() > 0.9:
        raise InputError(f"{name} follows the spot, so it is not points. Set forwards to outright.")
    rate = spot.median()
    if "JPY" in pair and rate > 1:
        return spot + points / 100
    if ORDINARY_RATES[0] < rate and (rate < ORDINARY_RATES[1] or pair & FINE_POINTS):
        return spot + points / 10_000
    raise InputError(
        f"{name}: vendors differ on the size of a point for a rate near {rate:.4g}. "
        "Give outright forwards for this currency."
    )


def refuse_stuck(spot: pd.Series, forward: pd.Series, style: str, name: str) -> None:
    """Refuse a forward that repeats one value while its spot moves, as discontinued series do."""
    runs = spot[forward.notna()].groupby((forward != forward.shift()).cumsum())
    stuck = (runs.size() > LONGEST_REPEAT[style]) & (runs.max() / runs.min() > 1 + SPOT_MOVE)
    if stuck.any():
        months = runs.get_group(stuck.idxmax()).index
        raise InputError(
            f"{name} is stuck at {forward[months].iloc[0]:g} from {span(months)} while its spot "
            "moves. If the series was discontinued, leave those cells empty."
        )


def refuse_far(spot: pd.Series, forward: pd.Series, name: str) -> None:
    """Refuse a forward too far from its spot for any interest rate to explain."""
    premium = np.log((forward / spot).dropna().clip(lower=1e-9)).abs()
    if premium.max() > WIDEST_PREMIUM or premium.median() > WIDEST_TYPICAL_PREMIUM:
        month = premium.idxmax()
        raise InputError(
            f"{name} is {forward[month]:g} in {label(month)}, implausibly far from its spot, "
            f"{spot[month]:g}. Check the quote, forwards (outright or points) and direction."
        )


def refuse_no_premium(spot: pd.DataFrame, forward: pd.DataFrame, name: str) -> None:
    """Refuse forwards that are, for most currencies, the spots again."""
    if len(spot) >= 12 and (forward / spot - 1).abs().max().median() < 5e-5:
        raise InputError(
            f"{name}: the forwards all but equal the spots from {span(spot.index)}. "
            "Are they spots, or points that were already divided by 10,000?"
        )
