"""Find a redenomination in a series of exchange rates."""

import numpy as np
import pandas as pd

from factorworks.frames.checks import doubt
from factorworks.frames.periods import label

# A currency in crisis may halve in a month. A new unit is worth ten or more of the old.
LARGEST_MOVE = 5


def refuse_redenominations(spot: pd.DataFrame) -> None:
    """Refuse monthly spot rates, a column per currency, if any moves over fivefold at once."""
    rates = spot.to_numpy()
    jumps = np.argwhere(np.abs(np.diff(np.log(rates), axis=0)) > np.log(LARGEST_MOVE))
    faults = [
        f"{spot.columns[at]} jumps from {rates[row, at]:.4g} to {rates[row + 1, at]:.4g} in "
        f"{label(spot.index[row + 1])}"
        for row, at in jumps[:5]
    ]
    if faults:
        raise doubt(
            "jumps", f"{'; '.join(faults)}, as in a redenomination. Use one unit throughout."
        )
