"""Search every subset of the factors on one set of test assets."""

import pandas as pd

from factorworks.pricing.search import all_subsets, holdout
from factorworks.stages.sample import sample
from factorworks.stages.store import Inputs, Spec, Tables


def run(inputs: Inputs, spec: Spec) -> Tables:
    settings = spec["settings"]
    common = sample(inputs, spec, spec["assets"][0], spec["models"], settings["factors"])
    returns, factors, models = common.data.returns, common.data.factors, common.data.models
    forced, outside = (
        settings["forced"],
        [f for f in factors.columns if f not in settings["factors"]],
    )
    subsets = all_subsets(returns, factors, forced, outside)
    distances = {model: common.data.regress(model).distance for model in models}
    ranks = pd.DataFrame(
        {"model": model, "size": len(models[model]), "AD": ad, "rank": subsets.rank_of(ad)}
        for model, ad in distances.items()
    )
    split = settings["split"] and str(settings["split"])
    later = holdout(returns, factors, split, forced, outside, models)
    tables = {
        "frontier": subsets.frontier(),
        "ranks": ranks,
        "shapley": subsets.shapley().rename("shapley").rename_axis("factor").reset_index(),
        "holdout": later.assign(early=later.attrs["early"], late=later.attrs["late"]),
    }
    facts: Spec = common.facts | {"subsets": len(subsets), "absent": ", ".join(settings["absent"])}
    return {name: table.assign(**facts) for name, table in tables.items()}
