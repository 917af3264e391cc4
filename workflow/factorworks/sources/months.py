"""Months from the ways in which publishers write them."""

from datetime import date as Date

import pandas as pd


def from_year_and_month(year: pd.Series, month: pd.Series) -> pd.PeriodIndex:
    if not month.between(1, 12).all():
        raise ValueError("a month is not between 1 and 12")
    return pd.PeriodIndex.from_ordinals(12 * (year.to_numpy(int) - 1970) + month - 1, freq="M")


def from_cells(cells: pd.Series | pd.Index, date_format: str) -> pd.PeriodIndex:
    """Months from spreadsheet dates, or from text or whole numbers in the given format."""
    texts = [cell if isinstance(cell, Date) else str(cell) for cell in cells]
    return pd.to_datetime(pd.Index(texts, dtype=object), format=date_format).to_period("M")
