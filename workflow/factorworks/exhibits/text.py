"""Numbers as text, and users' text kept as text in a spreadsheet."""

import math

import pandas as pd

from factorworks.exhibits.statistics import Statistic, Unit

UNDEFINED = "–"


def number(value: float, digits: int) -> str:
    if math.isnan(value):
        return UNDEFINED
    return "∞" if value == math.inf else f"{value:z,.{digits}f}".replace("-", "−")


def formatted(value: float, statistic: Statistic, per_year: int = 12) -> str:
    if statistic.unit is Unit.YES_NO and not math.isnan(value):
        return "yes" if value else "no"
    return number(value, statistic.digits_at(per_year))


def as_spreadsheet_text(value: object) -> object:
    """A leading apostrophe keeps a spreadsheet from running text as a formula."""
    risky = isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{value}" if risky else value


def to_csv(table: pd.DataFrame) -> str:
    """Every digit of every number, without the index."""
    safe = {
        as_spreadsheet_text(name): cells
        if cells.dtype.kind in "fiub"
        else cells.map(as_spreadsheet_text)
        for name, cells in table.items()
    }
    return pd.DataFrame(safe).to_csv(index=False, lineterminator="\n")
