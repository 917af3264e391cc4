"""Files of Ken French's library, declared by name as sources and portfolios."""

import re

from factorworks.config.config import Config
from factorworks.errors import InputError, located, require_known
from factorworks.names import RISK_FREE, Column, FileColumns

BILL_RATE = Column("french-3", RISK_FREE)
# A study is planned before any download, so a factor file's columns follow from its name.
FACTOR_COLUMNS = {
    "_5_factors": ["Mkt-RF", "SMB", "HML", "RMW", "CMA", RISK_FREE],
    "_3_factors": ["Mkt-RF", "SMB", "HML", RISK_FREE],
    "research_data_factors": ["Mkt-RF", "SMB", "HML", RISK_FREE],
    "_mom_factor": ["WML"],
    "momentum_factor": ["Mom"],
    "st_reversal_factor": ["ST_Rev"],
    "lt_reversal_factor": ["LT_Rev"],
}


def library_name(given: str) -> str:
    """A file's name without its ending."""
    name = re.sub(r"(_CSV\.zip|\.csv|\.zip)$", "", given.strip(), flags=re.IGNORECASE)
    if not re.fullmatch(r"[\w.+-]+", name):
        raise InputError(f"{given!r} is not the name of a file in French's library.")
    return name


def holds_factors(name: str) -> bool:
    return "factor" in name.lower()


def factor_file_columns(name: str, chosen: list[str] | None) -> FileColumns:
    """The columns of a file of factors, of which the `chosen` ones, if any, are used."""
    known = next((names for part, names in FACTOR_COLUMNS.items() if part in name.lower()), None)
    if not holds_factors(name) or not (columns := known or chosen):
        raise InputError(
            f"{name} is not a known file of French's factors, such as Japan_5_Factors. "
            "If it is a new one, list its `columns`."
        )
    with located(name):
        require_known("column", chosen or [], columns)
    factors = [column for column in chosen or columns if column != RISK_FREE]
    return FileColumns(columns, factors, [RISK_FREE] if RISK_FREE in columns else [])


def add_file(config: Config, name: str) -> str:
    """Declare a file as a source, and give the source's key."""
    changes = {"title": name, "parts": [name], "parser": "french"}
    config.sources[f"french.{name}"] = config.sources[BILL_RATE.table].model_copy(update=changes)
    return f"french.{name}"


def add_portfolio_file(config: Config, name: str) -> list[str]:
    """Declare a file of portfolios. Gives its key, and that of the rate at its frequency."""
    if holds_factors(name):
        raise InputError(f"{name} holds factors, not portfolios' total returns.")
    rate = BILL_RATE.table
    if frequency := re.search(r"_(daily|weekly)$", name, re.IGNORECASE):
        rate = add_file(config, f"F-F_Research_Data_Factors{frequency[0].lower()}")
    return [add_file(config, name), rate]
