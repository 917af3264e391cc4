"""Numbers as text, and users' text kept as text in a spreadsheet."""

import math
from typing import TYPE_CHECKING

from factorworks.exhibits.statistics import Statistic, Unit

if TYPE_CHECKING:
    import pandas as pd

UNDEFINED = "–"


def number(value: float, digits: int) -> str:
    if math.isnan(value):
        return UNDEFINED
    return "∞" if value == math.inf else f"{value:z,.{digits}f}".replace("-", "−")


def formatted(value: float, statistic: Statistic, per_year: int = 12) -> str:
    if statistic.unit is Unit.YES_NO and not math.isnan(value):
        return "yes" if value else "no"
    smallest = 10.0**-statistic.digits
    if statistic.unit is Unit.P_VALUE and value < smallest:
        return f"<{number(smallest, statistic.digits)}"
    return number(value, statistic.digits_at(per_year))


def as_spreadsheet_text(value: object) -> object:
    """A leading apostrophe keeps a spreadsheet from running text as a formula."""
    risky = isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{value}" if risky else value


def to_csv(table: "pd.DataFrame") -> str:
    """Every digit of every number, without the index."""
    import pandas as pd  # not at the top, because the report does without it

    safe = {
        as_spreadsheet_text(name): cells
        if cells.dtype.kind in "fiub"
        else cells.map(as_spreadsheet_text)
        for name, cells in table.items()
    }
    return pd.DataFrame(safe).to_csv(index=False, lineterminator="\n")
