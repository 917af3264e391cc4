"""The papers' main claims, each as a list of cases that hold or fail."""

import math
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import NamedTuple

import pandas as pd

Values = Mapping[tuple[str, ...], float]
Case = Callable[[Values], bool]

MODELS = ["CAPM", "FF3", "FF5", "FF6", "BKRS", "q4", "q5", "BS", "SY", "DHS"]
LEADERS = ["FF6", "q5", "SY"]
BROAD = {
    "ff-150": "table4",
    "hxz-300": "table4",
    "ff-15": "table5",
    "hxz-30": "table5",
    "ghz-85": "table5",
}
EXHIBITS = BROAD | {"size-mom-25": "table3", "ff-140": "without-momentum"}
EXHIBITS |= {"lp-74": "table4", "lp-370": "table5", "ff-25": "table6"}
CURRENCIES = {f"fx-{code}": (f"fx-{code}", 2) for code in ("USD", "JPY", "AUD", "GBP")}
EQUITIES = {
    f"{assets} K={k}": (assets, k) for assets in ("lp-74", "lp-370", "ff-25") for k in (3, 5)
}
MODEST = 2  # percent: the paper's modest prior uncertainty


class Claim(NamedTuple):
    paper: str
    text: str
    cases: dict[str, Case]


def _value(values: Values, *key: str) -> float:
    if math.isnan(values[key]):
        raise KeyError(key)
    return values[key]


def _top(values: Values, assets: str, column: str) -> list[str]:
    return sorted(
        MODELS, key=lambda m: _value(values, "distance", EXHIBITS[assets], assets, m, column)
    )[:3]


def _leads(assets: str, values: Values) -> bool:
    return set(_top(values, assets, "AD")) == set(LEADERS)


def _rank_differently(assets: str, values: Values) -> bool:
    return len({tuple(_top(values, assets, column)) for column in ("AD", "GRS", "MAE")}) == 3


def _without(values: Values, model: str, factor: str, column: str = "sigma_star") -> float:
    return _value(values, "distance", "table7", f"ghz-85/{model}", f"without {factor}", column)


def _matters_most(model: str, factor: str, others: str, values: Values) -> bool:
    distance = partial(_without, values, model, column="AD")
    return distance(factor) > max(map(distance, others.split()))


def _catches_up(sigma: int, model: str, values: Values) -> bool:
    """Whether its AD at that σ is down to the best leader's at 0, within footnote 14's margin."""
    best = min(_value(values, "distance", "table6", "ghz-85/sigma=0", m, "AD") for m in LEADERS)
    return (
        _value(values, "distance", "table6", f"ghz-85/sigma={sigma}", model, "AD") <= best + 0.005
    )


def _footnote(better: str, worse: str, values: Values) -> bool:
    first, second = (
        _value(values, "distance", "footnote16", "ghz-85", m, "AD") for m in (better, worse)
    )
    return first <= second


def _beats(methods: str, benchmarks: str, panel: tuple[str, int], values: Values) -> bool:
    """Whether each of the methods has a higher out-of-sample Sharpe ratio than each benchmark."""
    assets, count = panel
    place = "fusing", EXHIBITS.get(assets, "table3"), f"{assets}/K={count}/out-of-sample"
    own, other = (
        [_value(values, *place, m, "SR") for m in each.split()] for each in (methods, benchmarks)
    )
    return min(own) > max(other)


def _across(
    panels: Mapping[str, tuple[str, int]], methods: str, benchmarks: str
) -> dict[str, Case]:
    return {name: partial(_beats, methods, benchmarks, panel) for name, panel in panels.items()}


def _level(assets: str, values: Values) -> bool:
    return all(
        abs(_value(values, "fusing", "table2", assets, row, "RX")) > 0.9
        for row in ("PC1", "SR-PCA1")
    )


DISTANCE: dict[str, dict[str, Case]] = {
    "FF6, q5 and SY are the top three by AD": {a: partial(_leads, a) for a in BROAD},
    "AD, GRS and MAE each order the top three differently": {
        a: partial(_rank_differently, a) for a in ["size-mom-25", *BROAD]
    },
    "At most 2% of prior uncertainty separates FF6, q5 and SY": {
        model: partial(_catches_up, MODEST, model) for model in LEADERS
    },
    "HML is redundant in FF6: dropping it costs under 2%": {
        "ghz-85": lambda values: _without(values, "FF6", "HML") < MODEST
    },
    "UMD is essential to FF6, and EG to q5: dropping it costs over 2%": {
        "UMD": lambda values: _without(values, "FF6", "UMD") > MODEST,
        "EG": lambda values: _without(values, "q5", "EG") > MODEST,
    },
    "MKT matters most in FF6 and q5, and MGMT in SY": {
        "FF6": partial(_matters_most, "FF6", "MKT", "SMB HML RMW CMA UMD"),
        "q5": partial(_matters_most, "q5", "MKT", "ME IA ROE EG"),
        "SY": partial(_matters_most, "SY", "MGMT", "MKT SMB PERF"),
    },
    "More factors need not help: ten do not beat FF6, and BS is better without HMLm": {
        "ten factors": partial(_footnote, "FF6", "Ten factors"),
        "BS": partial(_footnote, "BS without HMLm", "BS"),
    },
    "Without the momentum deciles, FF5 is in the top three by AD": {
        "ff-140": lambda values: "FF5" in _top(values, "ff-140", "AD")
    },
}
FUSING: dict[str, dict[str, Case]] = {
    "In equities, OW beats RP-PCA out of sample": _across(EQUITIES, "OW", "RP-PCA"),
    "With five factors on the large equity sets, SR-PCA beats RP-PCA out of sample": _across(
        {assets: (assets, 5) for assets in ("lp-74", "lp-370")}, "SR-PCA", "RP-PCA"
    ),
    "In currencies, EW and OW beat RP-PCA and RX-HML out of sample": _across(
        CURRENCIES, "EW OW", "RP-PCA RX-HML"
    ),
    "In currencies, SR-PCA and ISR-PCA beat RX-HML out of sample": _across(
        CURRENCIES, "SR-PCA ISR-PCA", "RX-HML"
    ),
    "The first factors of PCA and SR-PCA are the level factor RX (correlation above 0.9)": {
        assets: partial(_level, assets) for assets in CURRENCIES
    },
}
CLAIMS = [
    Claim(paper, *item)
    for paper, own in (("distance", DISTANCE), ("fusing", FUSING))
    for item in own.items()
]


def verdict(claim: Claim, values: Values) -> str:
    """holds, fails, partly (naming the cases that fail), or unavailable."""
    results = dict(_results(claim, values))
    failed = [name for name, holds in results.items() if not holds]
    if not results:
        return "unavailable"
    count = f"{len(results) - len(failed)} of {len(results)}"
    count += f", with {len(claim.cases) - len(results)} unavailable" * (
        len(results) < len(claim.cases)
    )
    if 0 < len(failed) < len(results):
        return f"partly ({count}; not {', '.join(failed)})"
    return f"{'fails' if failed else 'holds'} ({count})"


def _results(claim: Claim, values: Values) -> Iterator[tuple[str, bool]]:
    for name, case in claim.cases.items():
        try:
            yield name, case(values)
        except KeyError:
            continue


def graded_claims(
    printed: Values, published: Values, default: Values, stand_ins: set[tuple[str, ...]]
) -> pd.DataFrame:
    """On the printed numbers, on ours under the paper's conventions, and on ours in real time with
    σ per year. `stand_in` says whether a verdict of ours rests on substitute or shorter data."""
    exact = {key: value for key, value in published.items() if key not in stand_ins}
    return pd.DataFrame(
        {
            "paper": claim.paper,
            "claim": claim.text,
            "printed": verdict(claim, printed).replace("unavailable", "not printed"),
            "published": verdict(claim, published),
            "real_time_per_year": verdict(claim, default),
            "stand_in": len(list(_results(claim, exact))) < len(list(_results(claim, published))),
        }
        for claim in CLAIMS
    )
