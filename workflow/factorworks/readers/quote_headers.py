"""Work out what a column of currency quotes holds from its header."""

import re
from typing import NamedTuple

from factorworks.errors import InputError
from factorworks.readers.currency_names import currencies_in, dealer_pair
from factorworks.readers.options import BASE_PER_UNIT, UNITS_PER_BASE

_TENOR = re.compile(r"(?<!\d)(\d\d?) ?(D|DAYS?|WK?|WEEKS?|M|MO|MTHS?|MONTHS?|YR?|YEARS?)\b")
_SHORT_TENOR = re.compile(r"\b(SW|TN|ON|SN)\b(?=.*\b(FWD|FORWARD|CURNCY))")
_FORWARD = re.compile(r"\b(FWD|FORWARDS?|OUTRIGHTS?|POINTS|PTS|PIPS|F)\b")
_POINTS = re.compile(r"\b(POINTS|PTS|PIPS)\b")
_UNUSED = re.compile(r"\b(OPEN|HIGH|LOW|VOLUME)\b|^#ERROR")


class Header(NamedTuple):
    """What a header says; None where it is silent."""

    text: str
    currency: str
    direction: str | None
    firm: bool  # whether the direction is spelt out, rather than a convention
    leg: str | None  # spot or forward
    side: str  # bid, ask or mid
    style: str | None  # outright or points


def read_header(text: str, base: str, file: str) -> Header | None:
    """A header's meaning; None for a column of no use, such as another tenor or a daily high."""
    words = _words(text)
    tenor = _TENOR.search(words)
    other_tenor = tenor and (tenor[1].lstrip("0"), tenor[2][0]) not in (("1", "M"), ("30", "D"))
    if other_tenor or _SHORT_TENOR.search(words) or _UNUSED.search(words):
        return None
    pair, firm = _pair(words, text, file)
    if pair == [base]:
        return None
    if len(pair) == 2 and base not in pair:
        raise InputError(f"{file}: {text!r} is not quoted against {base}. Set base.")
    direction = None
    if len(pair) == 2 and (firm or tuple(pair) == dealer_pair(*pair)):
        direction = BASE_PER_UNIT if pair[1] == base else UNITS_PER_BASE
    currency = pair[1] if pair[0] == base else pair[0]
    return Header(text, currency, direction, firm, leg_in(text), side_in(text), _style(words))


def leg_in(text: str) -> str | None:
    """Whether a header or a sheet's name says spot or forward."""
    words = _words(text)
    if _TENOR.search(words) or _FORWARD.search(words):
        return "forward"
    return "spot" if re.search(r"\b(SPOTS?|S)\b", words) else None


def side_in(text: str) -> str:
    """Whether a header, or the name of a sheet or file, says bid or ask; else mid."""
    words = _words(text)
    if re.search(r"\bBIDS?\b|\(EB\)", words):
        return "bid"
    return "ask" if re.search(r"\b(ASKS?|OFFERS?|OFFERED)\b|\(EO\)", words) else "mid"


def _words(text: str) -> str:
    """Text in upper case, with vendors' abbreviations set apart or spelt out."""
    words = text.upper().replace("_", " ").replace("ONE MONTH", "1M")
    words = re.sub(r"(?<=\w) BGN (?=CURNCY)", " ", words)  # a pricing source, not the lev
    return re.sub(r"\bU ?\$", "US $", words.replace("FWD", " FWD "))


def _pair(words: str, text: str, file: str) -> tuple[list[str], bool]:
    """The priced currency and, if known, the one it is priced in; and whether that is firm."""
    # Datastream's "SWISS FRANC TO US $" is francs per dollar.
    sides = [currencies_in(side) for side in re.split(r" (?:TO|PER) ", words, maxsplit=1)]
    if len(sides) == 2 and all(sides) and sides[0][0] != sides[1][0]:
        return [sides[1][0], sides[0][0]], True
    found = currencies_in(words)
    if len(found) not in (1, 2) or (len(sides) == 2 and not all(sides)):
        raise InputError(
            f"{file}: cannot tell which currency {text!r} is. Name it by its pair (EURUSD) or "
            "its code (EUR)."
        )
    if len(found) == 1 and "CURNCY" in words and found != ["USD"]:
        return list(dealer_pair(found[0], "USD")), False
    # EUR/USD is dollars per euro to a dealer, but euros per dollar in many papers.
    return found, len(found) == 2 and "".join(found) in words


def _style(words: str) -> str | None:
    if "OUTRIGHT" in words:
        return "outright"
    return "points" if _POINTS.search(words) or "CURNCY" in words else None
