"""What a factor's name means, and which column is the risk-free rate, in every interface."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from factorworks.errors import InputError, unknown

RISK_FREE = "RF"
NON_TRADED = " (non-traded)"  # ends the name of a factor that is not a return
# How French, WRDS, global-q and R spell the built-in factors. Capitals make no difference.
SPELLINGS = {
    "MKT": ["mkt", "mkt-rf", "mktrf", "mkt_rf", "mkt.rf", "mkt rf", "rm-rf", "rmrf", "r_mkt"],
    "UMD": ["umd", "mom", "wml"],
    **{name: [name.lower(), f"r_{name.lower()}"] for name in ("ME", "IA", "ROE", "EG")},
    **{name: [name.lower()] for name in ("SMB", "HML", "RMW", "CMA", "HMLm", "RMWCP")},
    **{name: [name.lower()] for name in ("SMB_SY", "MGMT", "PERF", "FIN", "PEAD")},
}
_RISK_FREE = r"r[_. ]?f(r|ree|rate)?|risk.?(free|less)(.?rate)?"
_BILLS = r"t.?bills?|cash|t[39]0ret|tb\d+ms"
_MARKET = re.compile(r"(r_?)?(mkt|market)|r_?m", re.IGNORECASE)
EXCESS_MARKET = re.compile(r"(mkt|market|r_?m)[-_. ]*(rf|excess)", re.IGNORECASE)


class FileColumns(NamedTuple):
    """A file's series, those of them that may be factors, and its risk-free rates."""

    series: list[str]
    factors: list[str]
    rates: list[str]


class Column(NamedTuple):
    table: str
    name: str


def distinct(lists: Iterable[Iterable[str]]) -> list[str]:
    """Every name in some lists, once, in order of first appearance."""
    return list(dict.fromkeys(name for names in lists for name in names))


def with_file(column: str, file: str) -> str:
    """The name of a user's column that a built-in factor has too."""
    return f"{column} ({file})"


def is_traded(name: str) -> bool:
    return not name.endswith(NON_TRADED)


def as_non_traded(name: str) -> str:
    return name.removesuffix(NON_TRADED) + NON_TRADED


def refuse_non_traded(names: Iterable[str]) -> None:
    for name in names:
        if not is_traded(name):
            raise InputError(
                f"{name} is not a return, so alphas, AD and Sharpe ratios mean nothing with it. "
                "Test it by its risk premium or by the HJ distance."
            )


@lru_cache(maxsize=20_000)
def has_rate_name(name: object, or_bills: bool = True) -> bool:
    """Whether a column is named like a risk-free rate (RF, R_F, rf_1m) or bills, but not Mkt-RF."""
    text, words = str(name).strip(), f"{_RISK_FREE}|{_BILLS}" if or_bills else _RISK_FREE
    if not is_traded(text) or not re.fullmatch(
        rf"(.*[^a-z])?({words})([^a-z].*)?", text, re.IGNORECASE
    ):
        return False
    return not (re.search(r"(- ?|minus.?)r_?f$", text, re.IGNORECASE) or EXCESS_MARKET.match(text))


def is_market_name(name: str) -> bool:
    """Whether a column is named like the market's return, total or excess."""
    return bool(_MARKET.fullmatch(name) or EXCESS_MARKET.fullmatch(name))


def find_factor(name: str, columns: Sequence[str]) -> str | None:
    """The column that a factor's name means: that very name, or else its only other spelling."""
    if name in columns:
        return name
    if as_non_traded(name) in columns:
        return as_non_traded(name)
    spellings = SPELLINGS.get(name, [])
    found = [column for column in dict.fromkeys(columns) if column.casefold() in spellings]
    if len(found) > 1:
        raise InputError(f"{name} could be {' or '.join(found)}: write the one that you mean.")
    return found[0] if found else None


def find_rate(named: str | None, tables: Mapping[str, FileColumns]) -> Column | None:
    """The risk-free rate of total returns, given the columns of the assets and then the factors.

    It is the `named` column, or else the rate of the first table that has any. None means Ken
    French's bill rate.
    """
    for table, columns in tables.items():
        if named in columns.series:
            return Column(table, named)
        if named is None and columns.rates:
            if len(columns.rates) > 1 and columns.rates[0].upper() != RISK_FREE:
                raise InputError(
                    f"The risk-free rate could be {' or '.join(columns.rates)}. Name it with "
                    "risk_free (--risk-free)."
                )
            return Column(table, columns.rates[0])
    if named is not None:
        raise unknown("risk-free column", named, distinct(each.series for each in tables.values()))
    return None
