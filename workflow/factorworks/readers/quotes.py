"""Read a user's currency quotes as month-end spot and one-month forward rates."""

import os
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, Literal

import pandas as pd

from factorworks.errors import InputError
from factorworks.readers.currency_rates import Rates, currency_rates
from factorworks.readers.forwards import refuse_no_premium
from factorworks.readers.options import QuoteOptions
from factorworks.readers.quote_tables import Collected, Series, as_quote, collect
from factorworks.readers.tables import Table, all_tables

Files = str | Path | Sequence[str | Path]
LEGS = {"spot": "spot", "forward": "one-month forward"}


def read_quotes(
    spot: Files,
    forward: Files | None = None,
    *,
    side: Literal["mid", "bid", "ask"] = "mid",
    **options: Any,
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Month-end spot and one-month outright forward rates, in `base` per unit of currency.

    Each leg is a file or several; without `forward`, the files hold both. The two frames have
    every month, a column per ISO code, and NaN where unquoted. `side` is the price of a unit of
    the currency, so a bid is below its ask however the file is quoted, and NaN where a month has
    only a mid. The options are those of `QuoteOptions`, such as `base`, `direction`, `forwards`,
    `points`, `exclude` and `stale`.

    >>> import pathlib, tempfile
    >>> path = pathlib.Path(tempfile.mkdtemp(), "quotes.csv")
    >>> _ = path.write_text("date,EURUSD,EURUSD 1M points\\n2024-01,1.08,14\\n2024-02,1.09,13\\n")
    >>> spot, forward = read_quotes(path)
    >>> forward
                EUR
    2024-01  1.0814
    2024-02  1.0913
    """
    if side not in ("mid", "bid", "ask"):
        raise InputError(f"side must be mid, bid or ask, not {side!r}.")
    reading = QuoteOptions.of(options)
    spots, forwards = _panels(read_rates(spot, forward, reading), side)
    for leg, panel, files in (("spot", spots, spot), ("forward", forwards, forward or spot)):
        if panel.isna().all().all():
            raise InputError(f"{_names(files)}: the {leg}s have no bids and asks, only mid quotes.")
        if reading.skip_checks:
            panel.attrs["skip_checks"] = reading.skip_checks
    return spots, forwards


def read_rates(spot: Files, forward: Files | None, options: QuoteOptions) -> dict[str, Rates]:
    """Each currency's rates, by ISO code. One refusal names every currency with a fault."""
    found = collect(_tables(spot, forward, options), options)
    for leg, files in (("spot", spot), ("forward", forward or spot)):
        if not found.troubles and not any(leg in legs for legs in found.series.values()):
            raise InputError(f"{_names(files)} has no {LEGS[leg]} quotes.")
    _refuse_unknown_currencies(found, options)
    rates, troubles = {}, dict(found.troubles)
    for currency, legs in sorted(found.series.items()):
        try:
            if len(legs) == 1:
                [(leg, series)] = legs.items()
                other = LEGS["forward" if leg == "spot" else "spot"]
                raise InputError(f"{series[0].name} is a {leg} with no {other} to go with it.")
            stated = {leg: _stated_direction(found, currency, leg, options) for leg in LEGS}
            quotes = as_quote(legs["spot"]), as_quote(legs["forward"])
            rates[currency] = currency_rates(*quotes, stated, options)
        except InputError as error:
            troubles[currency] = str(error)
    if troubles:
        lines = [*troubles.values(), f"To do without, set exclude to {list(troubles)}."]
        raise InputError(("\n" if len(troubles) > 1 else " ").join(lines))
    if "forwards" not in options.skip_checks:
        refuse_no_premium(*_panels(rates, "mid"), _names(forward or spot))
    return rates


def _paths(files: Files) -> list[Path]:
    return [Path(files)] if isinstance(files, str | os.PathLike) else [Path(f) for f in files]


def _names(files: Files) -> str:
    return ", ".join(path.name for path in _paths(files))


def _tables(
    spot: Files, forward: Files | None, options: QuoteOptions
) -> Iterator[tuple[Table, str | None]]:
    """Each table with the leg that it is given for; None where it may hold both."""
    spots, forwards = _paths(spot), _paths(forward or spot)
    sheets = {"spot": options.spot_sheet, "forward": options.forward_sheet}
    for path in dict.fromkeys(spots + forwards):
        legs = [leg for leg, paths in (("spot", spots), ("forward", forwards)) if path in paths]
        if len(legs) == 2 and not any(sheets.values()):
            yield from ((table, None) for table in all_tables(path, options.sheet, options))
            continue
        for leg in legs:
            others = sheets["forward" if leg == "spot" else "spot"] if len(legs) == 2 else ()
            for table in all_tables(path, sheets[leg] or options.sheet, options):
                if sheets[leg] or table.sheet not in others:
                    yield table, leg


def _refuse_unknown_currencies(found: Collected, options: QuoteOptions) -> None:
    known = {*found.series, *(str(each).upper() for each in options.exclude)}
    for name in ("direction", "spot_direction", "forward_direction", "points"):
        given = getattr(options, name)
        if isinstance(given, Mapping) and (absent := given.keys() - known):
            raise InputError(
                f"{name} names {min(absent)}, but the quotes are of {', '.join(found.series)}."
            )


def _stated_direction(
    found: Collected, currency: str, leg: str, options: QuoteOptions
) -> str | None:
    """The user's direction for a quote. One for all is meant for those whose headers are silent."""

    def silent(legs: Mapping[str, list[Series]], which: Sequence[str]) -> bool:
        return not any(series.header.firm for each in which for series in legs.get(each, []))

    own = options.spot_direction if leg == "spot" else options.forward_direction
    for given, which in ((own, [leg]), (options.direction, list(LEGS))):
        if isinstance(given, Mapping):
            if currency in given:
                return given[currency]
        elif given is not None:
            others = any(silent(legs, which) for legs in found.series.values())
            if silent(found.series[currency], which) or not others:
                return given
    return None


def _panels(rates: Mapping[str, Rates], side: str) -> tuple[pd.DataFrame, pd.DataFrame]:
    """One side of every currency's spot and forward, on every month from the first to the last."""
    spots = pd.DataFrame({currency: each.spot[side] for currency, each in rates.items()})
    forwards = pd.DataFrame({currency: each.forward[side] for currency, each in rates.items()})
    months = pd.period_range(spots.index.min(), spots.index.max(), freq="M")
    return spots.reindex(months), forwards.reindex(months)
