"""Lin, Tran and Zhou (2026), "Moment Fusing: An Informed Construction of Pricing Factors"."""

from factorworks.papers.fusing.claims import CLAIMS, CURRENCIES
from factorworks.papers.fusing.conventions import CONVENTIONS
from factorworks.papers.fusing.gaps import explain
from factorworks.papers.paper import Allowance, Paper, read_printed

# benchmarks/tolerances.py measures the allowances, and docs/replication.md gives the rule.
ALLOWANCES = {
    "SR": Allowance("Sharpe ratio", 0.03),
    "GRS": Allowance("GRS", 0.15, relative=True),
    **dict.fromkeys(
        ["RMSE_alpha", "unexplained"], Allowance("fit of constructed factors", 0.07, relative=True)
    ),
    # Currencies have one vintage only, so this one is borrowed from the Sharpe ratio's.
    **dict.fromkeys(
        ["RX", "HML", "USD", "JPY", "AUD", "p", "weight_on_ISR"],
        Allowance("correlation, p and w", 0.03),
    ),
}


def _assets(start: str, end: str, factors: list[int], last_gamma: int) -> dict[str, object]:
    return {"start": start, "end": end, "factors": factors, "gammas": [*range(-1, last_gamma + 1)]}


PAPER = Paper(
    printed=read_printed("fusing"),
    allowances=ALLOWANCES,
    design={
        "fusing": {
            "window": 240,
            "rolling": False,
            "floor": 0,
            "scaled_test_assets": False,
            "assets": {
                **dict.fromkeys(CURRENCIES, _assets("1985-01", "2025-10", [2], 50)),
                "lp-74": _assets("1963-11", "2024-12", [3, 5], 15),
                "lp-370": _assets("1963-11", "2024-12", [3, 5], 10),
                "ff-25": _assets("1963-11", "2024-12", [3, 5], 50) | {"published_total": True},
            },
        }
    },
    claims=CLAIMS,
    name="The fusing paper",
    reservation="The conventions under which its tables match were inferred from those tables. "
    "Three of them use the future: the test month is in its own estimation window, each month's "
    "γ is picked by that month's return, and OW takes the printed w. Unless you supply dealers' "
    "quotes, as the paper had, the currency cells rest on forwards built from public rates.",
    headline="headline",
    ranked_by="SR",
    conventions=CONVENTIONS,
    conventions_scope="in Tables 2, 3 and 6",
    explain=explain,
)
