"""The distance paper's main claims, each with the cases in which it holds or fails."""

from functools import partial

from factorworks.papers.paper import Claim, Values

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
MODEST = 2  # percent: the paper's modest prior uncertainty


def _top_three(values: Values, assets: str, column: str) -> list[str]:
    return sorted(MODELS, key=lambda model: values[EXHIBITS[assets], assets, model, column])[:3]


def _leaders_lead(assets: str, values: Values) -> bool:
    return set(_top_three(values, assets, "AD")) == set(LEADERS)


def _rank_differently(assets: str, values: Values) -> bool:
    return len({tuple(_top_three(values, assets, column)) for column in ("AD", "GRS", "MAE")}) == 3


def _without(values: Values, model: str, factor: str, column: str = "sigma_star") -> float:
    return values["table7", f"ghz-85/{model}", f"without {factor}", column]


def _matters_most(model: str, factor: str, others: list[str], values: Values) -> bool:
    distance = partial(_without, values, model, column="AD")
    return distance(factor) > max(map(distance, others))


def _catches_up(model: str, values: Values) -> bool:
    """Whether its AD at 2% is down to the best leader's at 0, within footnote 14's margin."""
    best = min(values["table6", "ghz-85/sigma=0", leader, "AD"] for leader in LEADERS)
    return values["table6", f"ghz-85/sigma={MODEST}", model, "AD"] <= best + 0.005


def _no_worse(model: str, other: str, values: Values) -> bool:
    return (
        values["footnote16", "ghz-85", model, "AD"] <= values["footnote16", "ghz-85", other, "AD"]
    )


CLAIMS = [
    Claim(
        "FF6, q5 and SY are the top three by AD",
        {assets: partial(_leaders_lead, assets) for assets in BROAD},
    ),
    Claim(
        "AD, GRS and MAE each order the top three differently",
        {assets: partial(_rank_differently, assets) for assets in ["size-mom-25", *BROAD]},
    ),
    Claim(
        "At most 2% of prior uncertainty separates FF6, q5 and SY",
        {model: partial(_catches_up, model) for model in LEADERS},
    ),
    Claim(
        "HML is redundant in FF6: dropping it costs under 2%",
        {"ghz-85": lambda values: _without(values, "FF6", "HML") < MODEST},
    ),
    Claim(
        "UMD is essential to FF6, and EG to q5: dropping it costs over 2%",
        {
            "UMD": lambda values: _without(values, "FF6", "UMD") > MODEST,
            "EG": lambda values: _without(values, "q5", "EG") > MODEST,
        },
    ),
    Claim(
        "MKT matters most in FF6 and q5, and MGMT in SY",
        {
            "FF6": partial(_matters_most, "FF6", "MKT", ["SMB", "HML", "RMW", "CMA", "UMD"]),
            "q5": partial(_matters_most, "q5", "MKT", ["ME", "IA", "ROE", "EG"]),
            "SY": partial(_matters_most, "SY", "MGMT", ["MKT", "SMB", "PERF"]),
        },
    ),
    Claim(
        "More factors need not help: ten do not beat FF6, and BS is better without HMLm",
        {
            "ten factors": partial(_no_worse, "FF6", "Ten factors"),
            "BS": partial(_no_worse, "BS without HMLm", "BS"),
        },
    ),
    Claim(
        "Without the momentum deciles, FF5 is in the top three by AD",
        {"ff-140": lambda values: "FF5" in _top_three(values, "ff-140", "AD")},
    ),
]
