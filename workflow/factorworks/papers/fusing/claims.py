"""The fusing paper's main claims, each with the cases in which it holds or fails."""

from collections.abc import Callable
from functools import partial

from factorworks.papers.paper import Claim, Values

# Each case's table and panel.
CURRENCIES = {f"fx-{code}": ("table3", f"fx-{code}/K=2") for code in ("USD", "JPY", "AUD", "GBP")}
EQUITY_TABLES = {"lp-74": "table4", "lp-370": "table5", "ff-25": "table6"}
EQUITIES = {
    f"{assets} K={k}": (table, f"{assets}/K={k}")
    for assets, table in EQUITY_TABLES.items()
    for k in (3, 5)
}
LARGE_SETS = {assets: EQUITIES[f"{assets} K=5"] for assets in ("lp-74", "lp-370")}


def _beats(
    methods: list[str], benchmarks: list[str], cases: dict[str, tuple[str, str]]
) -> dict[str, Callable[[Values], bool]]:
    """Whether each of the methods has a higher out-of-sample Sharpe ratio than each benchmark."""

    def holds(table: str, panel: str, values: Values) -> bool:
        sharpe = {m: values[table, f"{panel}/out-of-sample", m, "SR"] for m in methods + benchmarks}
        return min(sharpe[m] for m in methods) > max(sharpe[m] for m in benchmarks)

    return {name: partial(holds, *place) for name, place in cases.items()}


def _first_factor_is_level(assets: str, values: Values) -> bool:
    return all(abs(values["table2", assets, row, "RX"]) > 0.9 for row in ("PC1", "SR-PCA1"))


CLAIMS = [
    Claim("In equities, OW beats RP-PCA out of sample", _beats(["OW"], ["RP-PCA"], EQUITIES)),
    Claim(
        "With five factors on the large equity sets, SR-PCA beats RP-PCA out of sample",
        _beats(["SR-PCA"], ["RP-PCA"], LARGE_SETS),
    ),
    Claim(
        "In currencies, EW and OW beat RP-PCA and RX-HML out of sample",
        _beats(["EW", "OW"], ["RP-PCA", "RX-HML"], CURRENCIES),
    ),
    Claim(
        "In currencies, SR-PCA and ISR-PCA beat RX-HML out of sample",
        _beats(["SR-PCA", "ISR-PCA"], ["RX-HML"], CURRENCIES),
    ),
    Claim(
        "The first factors of PCA and SR-PCA are the level factor RX (correlation above 0.9)",
        {assets: partial(_first_factor_is_level, assets) for assets in CURRENCIES},
    ),
]
