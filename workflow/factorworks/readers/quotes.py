"""Read a user's currency quotes as month-end spot and one-month forward rates."""

from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path

import pandas as pd

from factorworks.errors import InputError
from factorworks.readers.forwards import outright, refuse_far, refuse_no_premium, refuse_stuck
from factorworks.readers.month_ends import month_ends
from factorworks.readers.quote_headers import BASE_PER_UNIT, DIRECTIONS
from factorworks.readers.quote_tables import Quote, mid_quotes
from factorworks.readers.tables import read_table

Direction = str | Mapping[str, str] | None

# A unit of these has always been worth far less than one of the major currencies.
SMALL_UNITS = {"CLP", "CZK", "DKK", "HKD", "HUF", "IDR", "INR", "JPY", "KRW", "NOK", "SEK", "THB"}
MAJORS = {"USD", "EUR", "GBP"}


def read_quotes(
    spot: Path,
    forward: Path | None = None,
    *,
    base: str = "USD",
    direction: Direction = None,
    forwards: str | None = None,
    date_format: str | None = None,
    decimal: str | None = None,
    sheet: str | None = None,
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Month-end mid spot and one-month outright forward rates, in `base` per unit of currency.

    Without `forward`, one file holds both. `direction` ("base-per-unit" or "units-per-base", or
    a mapping from currency to those) and `forwards` ("outright" or "points") say what the
    headers do not. Both frames have every month, a column per ISO code, and NaN where unquoted.
    """
    _check_options(direction, forwards)
    base = base.upper()
    files: dict[str | None, Path] = {None: spot}
    if forward is not None and Path(forward) != Path(spot):
        files = {"spot": spot, "forward": forward}
    quotes: dict[str, dict[str, Quote]] = defaultdict(dict)
    for role, path in files.items():
        table = read_table(Path(path), sheet, date_format)
        for (currency, leg), quote in mid_quotes(table, role, base, decimal).items():
            quotes[currency][leg] = quote
    stated = _stated_directions(quotes, direction)
    rates = {c: _rates(quotes[c], stated.get(c), forwards, base) for c in sorted(quotes)}
    spots, outrights = _panel(rates, "spot"), _panel(rates, "forward")
    refuse_no_premium(spots, outrights, Path(forward or spot).name)
    return spots, outrights


def _check_options(direction: Direction, forwards: str | None) -> None:
    for each in direction.values() if isinstance(direction, Mapping) else [direction]:
        if each not in (None, *DIRECTIONS):
            raise InputError(f"direction must be {' or '.join(DIRECTIONS)}, not {each!r}.")
    if forwards not in (None, "outright", "points"):
        raise InputError(f"forwards must be outright or points, not {forwards!r}.")


def _stated_directions(
    quotes: Mapping[str, Mapping[str, Quote]], direction: Direction
) -> dict[str, str]:
    """The user's direction by currency. One for all is meant for those whose headers are silent."""
    if isinstance(direction, Mapping):
        stated = {code.upper(): each for code, each in direction.items()}
        for code in sorted(stated.keys() - quotes.keys()):
            raise InputError(f"direction names {code}, but the quotes are of {', '.join(quotes)}.")
        return stated
    silent = [c for c, legs in quotes.items() if not any(q.header.firm for q in legs.values())]
    return dict.fromkeys(silent or quotes, direction) if direction else {}


def _direction(quote: Quote, other: Quote, stated: str | None) -> str:
    """How a quote runs: as spelt out, as stated, by convention, or like the other leg."""
    header = quote.header
    if header.firm and stated not in (None, header.direction):
        raise InputError(f"{quote.name} is {header.direction}, but direction says {stated}.")
    if found := stated or header.direction or other.header.direction:
        return found
    raise InputError(
        f"{quote.name} does not say which way it is quoted. Set direction to "
        f"{' or '.join(DIRECTIONS)}, for all currencies or for each."
    )


def _rates(
    legs: Mapping[str, Quote], stated: str | None, forwards: str | None, base: str
) -> pd.DataFrame:
    """One currency's checked spot and outright forward by month, in base per unit."""
    if len(legs) == 1:
        [(leg, quote)] = legs.items()
        other = "one-month forward" if leg == "spot" else "spot"
        raise InputError(f"{quote.name} is a {leg} with no {other} to go with it.")
    spot, forward = legs["spot"], legs["forward"]
    currency, direction = spot.header.currency, _direction(forward, spot, stated)
    same_way = _direction(spot, forward, stated) == direction
    rates = month_ends(spot.mid if same_way else 1 / spot.mid, forward.mid, forward.name)
    if rates["forward"].isna().all():
        raise InputError(f"{forward.name} and its spot have no common month-end.")
    style = forwards or forward.header.style or "outright"
    refuse_stuck(rates["spot"], rates["forward"], style, forward.name)
    if style == "points":
        rates["forward"] = outright(rates["spot"], rates["forward"], {currency, base}, forward.name)
    refuse_far(rates["spot"], rates["forward"], forward.name)
    rates = rates if direction == BASE_PER_UNIT else 1 / rates
    if currency in SMALL_UNITS and base in MAJORS and (worth := rates["spot"].median()) > 3:
        raise InputError(
            f"{spot.name} would make 1 {currency} {worth:.4g} {base}. Check direction."
        )
    return rates


def _panel(rates: Mapping[str, pd.DataFrame], leg: str) -> pd.DataFrame:
    """One leg of every currency, on every month from the first to the last."""
    panel = pd.DataFrame({currency: both[leg] for currency, both in rates.items()})
    return panel.reindex(pd.period_range(panel.index.min(), panel.index.max(), freq="M"))
