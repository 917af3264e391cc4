"""Which periods each estimation window of a walk-forward test covers."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from factorworks.arrays import Indices
from factorworks.errors import InputError
from factorworks.pricing.settings import true_or_false


@dataclass(frozen=True)
class Schedule:
    """The first `window` periods are the first window, which then grows or rolls."""

    window: int = 240
    rolling: bool = False

    def bounds(self, returns: pd.DataFrame, count: int = 1) -> tuple[Indices, Indices]:
        """Each window's rows [start, end), for `count` factors. The last ends with the data."""
        if not isinstance(self.window, int | np.integer) or self.window < count + 2:
            raise InputError(
                f"The window must be a whole number of periods, {count + 2} or more, "
                f"not {self.window!r}."
            )
        true_or_false("rolling", self.rolling)
        if len(returns) < self.window + 2:
            raise InputError(
                f"Too few periods for a window of {self.window}: the sample has {len(returns)} "
                f"({returns.index[0]} to {returns.index[-1]}), and a test needs {self.window + 2}."
            )
        ends = np.arange(self.window, len(returns) + 1)
        return ends - self.window if self.rolling else np.zeros_like(ends), ends
