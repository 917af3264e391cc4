"""The loader's checks of test assets against factors, and how a user of Python overrules any."""

from collections.abc import Collection, Iterable, Mapping

import numpy as np
import pandas as pd

from factorworks.frames.checks import doubt, known_checks, option
from factorworks.frames.dated import Data, dated
from factorworks.frames.joins import rate_in_errors, timing_offset
from factorworks.frames.rates import unnamed_rates


def skip_checks(data: Data, *checks: str) -> pd.DataFrame:
    """A copy of some returns or factors, for which every analysis leaves out the named checks.

    >>> import factorworks as fw, pandas as pd
    >>> fw.skip_checks(pd.DataFrame({"A": [1.5, -99.0]}), "codes").attrs
    {'skip_checks': ('codes',)}
    """
    frame = data.copy() if isinstance(data, pd.DataFrame) else dated(data, "the data")
    frame.attrs["skip_checks"] = (*frame.attrs.get("skip_checks", ()), *known_checks(checks))
    return frame


def skipped_checks(frames: Iterable[pd.DataFrame]) -> tuple[str, ...]:
    """The checks that were overruled for any of a sample's frames."""
    return tuple({check: None for f in frames for check in f.attrs.get("skip_checks", ())})


def refuse_rates_as_factors(factors: pd.DataFrame, skip: Collection[str]) -> None:
    """Refuse an interest rate among factors that nobody chose by name."""
    if "rates" not in skip and (found := unnamed_rates(factors)):
        raise doubt(
            "rates",
            f"{found[0]!r} moves like an interest rate, not like a factor's return. Leave it out "
            f"by naming each model's factors or, if it is the rate of total returns, set "
            f"{option('risk_free')} to it.",
        )


def refuse_offset(
    returns: pd.DataFrame, factors: Mapping[str, pd.DataFrame], skip: Collection[str]
) -> None:
    """Refuse test assets that the factors of some file explain only one period apart."""
    if "timing" in skip:
        return
    for origin, frame in factors.items():
        if offset := timing_offset(returns.to_numpy(), frame.to_numpy()):
            raise doubt(
                "timing",
                f"the assets fit {origin} at a lag of one period (R² {offset.fit:.2f}), and not as "
                f"they are dated (R² {max(offset.fit_as_dated, 0):.2f}). Are weeks stamped with "
                f"their start, or month starts saved in UTC? To move the assets' dates, set "
                f"{option('shift')} to {offset.periods}.",
            )


def refuse_total_returns(
    returns: pd.DataFrame,
    factors: pd.DataFrame,
    rates: Mapping[str, pd.Series],
    skip: Collection[str],
) -> None:
    """Refuse excess returns that plainly still hold one of `rates`, which are by their names."""
    if "total" in skip or factors.shape[1] == 0:
        return
    for name, series in rates.items():
        rate = series.reindex(returns.index).to_numpy()
        known = ~np.isnan(rate)
        slope = rate_in_errors(returns.to_numpy()[known], factors.to_numpy()[known], rate[known])
        if slope is not None:
            raise doubt(
                "total",
                f"the assets look like total returns, not excess returns: their average pricing "
                f"error moves one for one with {name} (slope {slope:.2f}). Subtract that rate, or "
                f"set {option('returns')} to total.",
            )
