"""What a factor's name means, and which column is the risk-free rate, in every interface."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from factorworks.errors import InputError, unknown

RISK_FREE = "RF"
# How French, WRDS, global-q and R spell the built-in factors. Capitals make no difference.
SPELLINGS = {
    "MKT": ["mkt", "mkt-rf", "mktrf", "mkt_rf", "mkt.rf", "mkt rf", "rm-rf", "rmrf", "r_mkt"],
    "UMD": ["umd", "mom", "wml"],
    **{name: [name.lower(), f"r_{name.lower()}"] for name in ("ME", "IA", "ROE", "EG")},
    **{name: [name.lower()] for name in ("SMB", "HML", "RMW", "CMA", "HMLm", "RMWCP")},
    **{name: [name.lower()] for name in ("SMB_SY", "MGMT", "PERF", "FIN", "PEAD")},
}


class Column(NamedTuple):
    table: str
    name: str


def distinct(lists: Iterable[Iterable[str]]) -> list[str]:
    """Every name in some lists, once, in order of first appearance."""
    return list(dict.fromkeys(name for names in lists for name in names))


def is_rate(name: object) -> bool:
    """A column of this name is never a factor or a test asset."""
    return str(name).strip().upper() == RISK_FREE


def find_factor(name: str, columns: Sequence[str]) -> str | None:
    """The column that a factor's name means: that very name, or else its only other spelling."""
    if name in columns:
        return name
    spellings = SPELLINGS.get(name, [])
    found = [column for column in dict.fromkeys(columns) if column.casefold() in spellings]
    if len(found) > 1:
        raise InputError(f"{name} could be {' or '.join(found)}: write the one that you mean.")
    return found[0] if found else None


def find_rate(named: str | None, tables: Mapping[str, Sequence[str]]) -> Column | None:
    """The risk-free rate of total returns, given the columns of the assets and then the factors.

    It is the `named` column, or else the first one called RF. None means Ken French's bill rate.
    """
    for table, columns in tables.items():
        for column in columns:
            if column == named or (named is None and is_rate(column)):
                return Column(table, column)
    if named is not None:
        raise unknown("risk-free column", named, distinct(tables.values()))
    return None
