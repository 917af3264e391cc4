"""Find a redenomination in a series of exchange rates."""

import numpy as np
import pandas as pd

from factorworks.frames.periods import label

# A currency in crisis may halve in a month. A new unit is worth ten or more of the old.
LARGEST_MOVE = 5


def redenomination(spot: pd.Series) -> str | None:
    """In words, the first month in which a monthly spot rate moves over fivefold; None if none."""
    moves = np.abs(np.diff(np.log(spot.to_numpy())))
    jumps = np.flatnonzero(moves > np.log(LARGEST_MOVE))
    if len(jumps) == 0:
        return None
    at = int(jumps[0])
    return (
        f"jumps from {spot.iloc[at]:.4g} to {spot.iloc[at + 1]:.4g} in "
        f"{label(spot.index[at + 1])}, as in a redenomination. Put the whole series in one unit."
    )
