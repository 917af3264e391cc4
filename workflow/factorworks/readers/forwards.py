"""The size of a forward point, and forwards that cannot be right."""

import numpy as np
import pandas as pd

from factorworks.errors import InputError
from factorworks.frames.periods import label, span

# What Bloomberg's points are divided by, for a rate as dealers quote it.
_FINE = "AUD BRL CAD CHF DKK EUR GBP HKD MXN NOK NZD PLN RUB SEK SGD TRY ZAR"
POINTS = dict.fromkeys(_FINE.split(), 10_000) | {"CZK": 1_000, "HUF": 100, "JPY": 100}
POINTS |= dict.fromkeys(["CLP", "KRW", "PHP", "TWD"], 1)
# The log forward premium for one month: in a crisis, and in a typical month.
WIDEST_PREMIUM, WIDEST_TYPICAL_PREMIUM = 0.3, 0.06
# The months for which a quote may repeat, and the move in the spot that makes that suspect.
LONGEST_REPEAT = {"outright": 2, "points": 11}
SPOT_MOVE = 0.005
OVERRULE = "If it is right, set skip_checks to forwards."


def usual_points(priced: str, priced_in: str) -> float | None:
    """What the points of a rate are divided by; None where no convention is known."""
    size = POINTS.get(priced if priced_in == "USD" else priced_in)
    upside_down = POINTS.get(priced, 10_000) != 10_000
    return None if upside_down else size


def refuse_outrights_as_points(spot: pd.Series, points: pd.Series, name: str) -> None:
    """Refuse points that stay as close to the spot as outright forwards do."""
    if ((points / spot).dropna().sub(1).abs() < WIDEST_TYPICAL_PREMIUM).mean() > 0.9:
        raise InputError(f"{name} follows the spot, so it is not points. Set forwards to outright.")


def stale_months(spot: pd.Series, forward: pd.Series, style: str) -> pd.Index:
    """The months in which a forward repeats itself while its spot moves, as a dead series does."""
    quoted = forward.dropna()
    repeats = quoted == quoted.shift()
    runs = spot[quoted.index].groupby((~repeats).cumsum())
    moves = runs.transform("max") / runs.transform("min") > 1 + SPOT_MOVE
    return quoted.index[repeats & moves & (runs.transform("size") > LONGEST_REPEAT[style])]


def refuse_stale(forward: pd.Series, months: pd.Index, name: str) -> None:
    """Refuse a forward with any stale months."""
    if len(months):
        raise InputError(
            f"{name} is stuck at {forward[months[0]]:g} from {span(months)} while its spot "
            "moves. Set stale to drop, to leave the repeats out."
        )


def refuse_far(spot: pd.Series, forward: pd.Series, name: str) -> None:
    """Refuse a forward too far from its spot for any interest rate to explain."""
    premium = np.log((forward / spot).dropna().clip(lower=1e-9)).abs()
    if premium.max() <= WIDEST_PREMIUM and premium.median() <= WIDEST_TYPICAL_PREMIUM:
        return
    month = premium.idxmax()
    found = (
        f"{name} is {forward[month]:g} in {label(month)}, implausibly far from its spot, "
        f"{spot[month]:g}."
    )
    if _upside_down(spot, forward):
        raise InputError(
            f"{found} They are quoted opposite ways: set spot_direction or forward_direction for "
            "this currency."
        )
    raise InputError(
        f"{found} Check the quote, forwards (outright or points) and points. {OVERRULE}"
    )


def _upside_down(spot: pd.Series, forward: pd.Series) -> bool:
    return bool(((forward * spot).dropna() - 1).abs().median() < WIDEST_TYPICAL_PREMIUM)


def refuse_no_premium(spot: pd.DataFrame, forward: pd.DataFrame, name: str) -> None:
    """Refuse forwards that are, for most currencies, the spots again."""
    if len(spot) >= 12 and (forward / spot - 1).abs().max().median() < 5e-5:
        raise InputError(
            f"{name}: the forwards all but equal the spots from {span(spot.index)}. Are they "
            f"spots, or points that were already divided (then set points to 1)? {OVERRULE}"
        )
