"""How far a value may lie from the printed one and still match.

A tolerance is half a unit of the last printed digit plus an allowance for revisions to the data.
`benchmarks/tolerances.py` measures the allowances; docs/replication.md gives the rule.
"""

from typing import NamedTuple


class Allowance(NamedTuple):
    size: float
    relative: bool  # whether it is a share of the printed value
    statistics: tuple[str, ...]  # as <paper>/<column>


def _distance(*columns: str) -> tuple[str, ...]:
    return tuple(f"distance/{column}" for column in columns)


def _fusing(*columns: str) -> tuple[str, ...]:
    return tuple(f"fusing/{column}" for column in columns)


ALLOWANCES = {
    "mean distance": Allowance(0.015, False, _distance("AD", "RMSE_alpha", "MAE")),
    "standard error": Allowance(0.003, False, _distance("RMSE_se", "se")),
    "one asset's error": Allowance(0.03, False, _distance("alpha", "d")),
    "t and σ*": Allowance(0.3, False, _distance("t", "sigma_star")),
    "R²": Allowance(0.005, False, _distance("AR2")),
    "GRS": Allowance(0.15, True, _distance("GRS") + _fusing("GRS")),
    "ratio": Allowance(0.07, True, _distance("MSE_ratio", "MAE_over_MAR")),
    "fit of constructed factors": Allowance(0.07, True, _fusing("RMSE_alpha", "unexplained")),
    "Sharpe ratio": Allowance(0.03, False, _fusing("SR")),
    # Currencies have one vintage only, so this one is borrowed from the Sharpe ratio's.
    "correlation, p and w": Allowance(
        0.03, False, _fusing("RX", "HML", "USD", "JPY", "AUD", "p", "weight_on_ISR")
    ),
}
NAMES = {statistic: name for name, each in ALLOWANCES.items() for statistic in each.statistics}


def rounding(published: str) -> float:
    """Half a unit of the last printed digit. A bare 0 or 1 stands in a column of two decimals."""
    return 0.5 * 10.0 ** -(len(published.partition(".")[2]) or 2)


def tolerance(paper: str, column: str, published: str) -> float:
    size, relative, _ = ALLOWANCES[NAMES[f"{paper}/{column}"]]
    return round(rounding(published) + size * (abs(float(published)) if relative else 1), 6)
