"""Numbers as text, and users' text kept as text in a spreadsheet."""

import math

import pandas as pd

# Digits after the point, for monthly returns in percent; 2 for any other statistic.
DIGITS = dict.fromkeys(["T", "r", "size", "rank", "rank_late", "lags", "rank_other"], 0)
IN_RETURNS = ["AD", "RMSE_alpha", "RMSE_se", "MAE", "TD", "AD_NW", "low", "high", "difference"]
IN_RETURNS += ["AD_early", "AD_late", "AD_benchmark", "AD_gap", "shapley", "AD_other", "AD_change"]
DIGITS |= dict.fromkeys(IN_RETURNS, 3)
UNDEFINED = "–"


def number(value: float, digits: int) -> str:
    if math.isnan(value):
        return UNDEFINED
    return "∞" if value == math.inf else f"{value:z,.{digits}f}".replace("-", "−")


def digits(statistic: str, per_year: int = 12) -> int:
    """Weekly and daily returns are smaller, so they get one digit more."""
    return DIGITS.get(statistic, 2) + (
        per_year > 12 and statistic in [*IN_RETURNS, "alpha", "se", "d"]
    )


def inert(value: object) -> object:
    """A leading apostrophe keeps a spreadsheet from running text as a formula."""
    risky = isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{value}" if risky else value


def to_csv(table: pd.DataFrame) -> str:
    """Every digit of every number, without the index."""
    safe = {inert(name): c if c.dtype.kind in "fiub" else c.map(inert) for name, c in table.items()}
    return pd.DataFrame(safe).to_csv(index=False, lineterminator="\n")
