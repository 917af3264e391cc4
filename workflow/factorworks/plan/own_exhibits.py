"""The exhibits of a user's study follow from what it asks for."""

from factorworks.plan.settings import Settings

# Kinds and titles, by the section of the study that switches them on.
EXHIBITS = {
    "models": {
        "models": "The models compared",
        "alpha-plot": "Alphas and their standard errors",
        "alphas": "Each asset's pricing error",
        "newey-west": "Newey-West distances and maximum Sharpe ratios",
        "priors": "Distances under prior uncertainty",
        "prior-plot": "AD as prior uncertainty grows",
        "vintages": "What moves between two vintages of the data",
    },
    "benchmarks": {
        "equivalence": "Distance equivalence",
        "exclusions": "The value of each factor",
    },
    "spanning": {"spanning": "Spanning regressions"},
    "bootstrap": {
        "intervals": "Intervals for AD, shares of wins and the model confidence set",
        "differences": "Intervals for differences in AD",
        "interval-plot": "AD with 90% intervals",
    },
    "search": {
        "search": "The best model of each size",
        "ranks": "The models among all subsets of the factors",
        "shapley": "Each factor's Shapley value",
        "holdout": "Chosen on earlier periods, scored on later ones",
        "frontier-plot": "The lowest AD at each number of factors",
    },
    "history": {"since": "The models in later years", "rolling-plot": "AD in rolling windows"},
    "fusing": {
        "fusing": "Constructed factors",
        "sharpe": "Real-time Sharpe ratios: intervals, paired tests and trading",
        "gamma-plot": "The trained γ",
        "cumulative-plot": "Cumulative real-time returns at 10% volatility",
    },
}


def exhibits(study: Settings) -> Settings:
    """Each exhibit is named after its kind."""
    priced = bool(study["models"] and study["assets"])
    wanted = {section: priced and section in study for section in EXHIBITS} | {
        "benchmarks": priced and bool(study.get("priors", {}).get("benchmarks")),
        "spanning": bool(study["models"] and study["spanning"]["candidates"]),
        "fusing": "fusing" in study,
    }
    return {
        kind: {"kind": kind, "title": title}
        | ({"assets": list(study["fusing"]["assets"])} if section == "fusing" else {})
        for section, kinds in EXHIBITS.items()
        if wanted[section]
        for kind, title in kinds.items()
    }
