"""One currency's quotes as checked month-end rates, in base per unit."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
import pandas as pd

from factorworks.errors import InputError
from factorworks.frames.jumps import refuse_redenominations
from factorworks.readers import forwards
from factorworks.readers.month_ends import month_ends
from factorworks.readers.options import BASE_PER_UNIT, DIRECTIONS, QuoteOptions
from factorworks.readers.quote_tables import Quote

# A unit of these has always been worth far less than one of the major currencies.
SMALL_UNITS = {"CLP", "CZK", "DKK", "HKD", "HUF", "IDR", "INR", "JPY", "KRW", "NOK", "SEK", "THB"}
MAJORS = {"USD", "EUR", "GBP"}


class Rates(NamedTuple):
    """Spot and outright forward by month, each as mid, bid and ask; and how they were read."""

    spot: pd.DataFrame
    forward: pd.DataFrame
    reading: str


def currency_rates(
    spot: Quote, forward: Quote, stated: Mapping[str, str | None], options: QuoteOptions
) -> Rates:
    """A currency's rates. `stated` is the direction that the user gave for each leg, if any."""
    currency = spot.header.currency
    spot_way = _direction(spot, forward, stated["spot"], stated["forward"])
    way = _direction(forward, spot, stated["forward"], stated["spot"])
    # Points are added to the spot as the forward is quoted, so that is the way to check them.
    alike = spot.sides if spot_way == way else _inverted(spot.sides)
    spots, quoted = month_ends(alike, forward.sides, forward.name)
    has_points = currency in (options.points or {})
    style = options.forwards or ("points" if has_points else forward.header.style) or "outright"
    reading = f"spot {spot_way}, forward {way}, {style}"
    checked = "forwards" not in options.skip_checks
    stale = forwards.stale_months(spots["mid"], quoted["mid"], style)
    if options.stale == "drop" and len(stale):
        quoted.loc[stale] = np.nan
        reading += f", {len(stale)} stale months dropped"
    elif checked:
        forwards.refuse_stale(quoted["mid"], stale, forward.name)
    if style == "points":
        if checked:
            forwards.refuse_outrights_as_points(spots["mid"], quoted["mid"], forward.name)
        size = _points(forward, way, options)
        quoted = spots + quoted / size
        reading = reading.replace("points", f"points / {size:,g}")
    if checked or (quoted["mid"] <= 0).any():
        forwards.refuse_far(spots["mid"], quoted["mid"], forward.name)
    if "jumps" not in options.skip_checks:
        refuse_redenominations(spots["mid"].to_frame(spot.name))
    if way != BASE_PER_UNIT:
        spots, quoted = _inverted(spots), _inverted(quoted)
    worth = spots["mid"].median()
    if currency in SMALL_UNITS and options.base in MAJORS and worth > 3:
        raise InputError(
            f"{spot.name} would make 1 {currency} {worth:.4g} {options.base}. Check direction."
        )
    return Rates(spots, quoted, reading)


def _inverted(sides: pd.DataFrame) -> pd.DataFrame:
    """A quote the other way round: the dealer who bids for one currency offers the other."""
    return 1 / sides.rename(columns={"bid": "ask", "ask": "bid"})[sides.columns]


def _direction(quote: Quote, other: Quote, stated: str | None, for_other: str | None) -> str:
    """How a quote runs: as spelt out, as stated, by convention, or like the other leg."""
    header = quote.header
    if header.firm and stated not in (None, header.direction):
        raise InputError(f"{quote.name} is {header.direction}, but direction says {stated}.")
    if found := stated or header.direction or other.header.direction or for_other:
        return found
    raise InputError(
        f"{quote.name} does not say which way it is quoted. Set direction to "
        f"{' or '.join(DIRECTIONS)}, for all currencies or for each."
    )


def _points(forward: Quote, way: str, options: QuoteOptions) -> float:
    """What a currency's points are divided by."""
    currency = forward.header.currency
    pair = (currency, options.base) if way == BASE_PER_UNIT else (options.base, currency)
    size = (options.points or {}).get(currency) or forwards.usual_points(*pair)
    if size is None:
        raise InputError(
            f"{forward.name}: the size of a point is not known. Set points to what they are "
            f'divided by, such as {{"{currency}": 10000}}.'
        )
    return size
