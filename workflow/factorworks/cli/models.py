"""The one-off commands on factor models. Each imports its own analysis, to start quickly."""

from argparse import Namespace

import pandas as pd

from factorworks.analyses.sample import Sample
from factorworks.cli.data import load, open_factors, read_models
from factorworks.cli.output import plot, show
from factorworks.errors import InputError, located
from factorworks.exhibits.reasons import reasons
from factorworks.exhibits.statistics import COMPARED
from factorworks.frames.periods import label
from factorworks.pricing.models import factor_columns
from factorworks.pricing.settings import MOST_DRAWS, whole_number


def load_models(options: Namespace, non_traded: bool = False) -> Sample:
    file = open_factors(options)
    return load(options, file, read_models(options, file), non_traded=non_traded)


def compare(options: Namespace) -> None:
    from factorworks.analyses.compare import comparison, errors_by_model

    sample, lags = load_models(options), options.newey_west
    with sample.naming_files():
        table = comparison(sample, lags)
    plot(options, sample, lambda plots, ax: plots.plot_distances(table, ax))
    notes = [] if lags is None else [f"Newey-West standard errors with {lags} lags."]
    if options.alphas:
        notes = notes or ["se, t and d are the distance paper's Bayesian ones."]
        show(options, errors_by_model(sample, lags), sample, "Pricing errors", notes)
        return
    notes += [f"{note}." for note in dict.fromkeys(table["note"]) if note]
    if options.format not in ("csv", "json"):
        table = table.sort_values("AD", kind="stable")
    title = f"Models on {sample.returns.shape[1]} test assets, best first"
    show(options, table, sample, title, notes, COMPARED)


def bootstrap(options: Namespace) -> None:
    import numpy as np
    from tqdm import tqdm

    from factorworks.pricing.bootstrap import resample, summarise

    draws, sample = (
        range(whole_number("--draws", options.draws, least=1, most=MOST_DRAWS)),
        load_models(options),
    )
    with sample.naming_files():
        starts = tqdm(draws[::1000], desc="Thousands of draws", delay=1, leave=False)
        parts = [resample(sample, draws[first : first + 1000], options.seed) for first in starts]
        inference = summarise(sample, np.concatenate(parts))
    plot(options, sample, lambda plots, ax: plots.plot_distances(inference.models, ax))
    table = inference.models
    if options.differences:
        table = inference.differences.set_index(["model", "other"])
    if table.empty:
        raise InputError("--differences needs two models or more.")
    note = f"{options.draws:,} draws, seed {options.seed}."
    show(options, table, sample, "90% bootstrap intervals", [note])


def search(options: Namespace) -> None:
    from factorworks.analyses.search import (
        find_candidates,
        rank_models,
        score_holdout,
        search_subsets,
    )

    file = open_factors(options)
    forced, excluded = file.meant(options.force), file.meant(options.exclude)
    with located(file.name):
        candidates = find_candidates(file.columns, forced, excluded)
    models = read_models(options, file) if options.model else None
    sample = load(options, file, models, candidates.factors)
    with sample.naming_files():
        subsets = search_subsets(sample, candidates)
        notes = [f"{len(subsets):,} models. The search flatters its winners' AD."]
        ranks = rank_models(sample, subsets).set_index("model")["rank"]
        notes += [f"{model} ranks {rank:,}." for model, rank in ranks.items()]
        if options.show == "holdout":
            table = score_holdout(sample, candidates, options.split).set_index("label")
            notes.append(f"Chosen on {table.attrs['early']}, scored on {table.attrs['late']}.")
        elif options.show == "shapley":
            table = subsets.shapley().to_frame()
        elif options.show == "frontier":
            table = subsets.frontier().set_index("size")
        else:
            table = subsets.top(options.top)
            table.index = pd.RangeIndex(1, len(table) + 1, name="rank")
    plot(options, sample, lambda plots, ax: plots.plot_frontier(subsets.frontier(), ax=ax))
    if "factors" in table:
        table["factors"] = table["factors"].map(",".join)
    show(options, table, sample, "Subsets of the factors", notes)


def history(options: Namespace) -> None:
    from factorworks.analyses.history import rolling_windows

    sample = load_models(options)
    with sample.naming_files():
        table = rolling_windows(sample, options.years)
    plot(options, sample, lambda plots, ax: plots.lines(dict(table.items()), ax).set(ylabel="AD"))
    long = pd.DataFrame({"AD": table.rename(index=label).stack()}).rename_axis(["end", "model"])
    show(options, long, sample, f"AD in {options.years}-year windows")


def span(options: Namespace) -> None:
    from factorworks.analyses.spanning import joint_tests, spanning_regressions

    file = open_factors(options)
    with located(file.name):
        candidates = factor_columns(file.meant(options.factor), file.columns, file.rates)
    sample = load(options, file, read_models(options, file), candidates)
    if options.joint:
        with sample.naming_files():
            table = joint_tests(sample, options.newey_west or 0)
        notes = [f"F tests that {', '.join(candidates)} all have zero alphas."]
        notes += reasons(table.reset_index().to_dict("records"))
        show(options, table, sample, "Joint spanning tests", notes, list(table.columns[:-1]))
        return
    with sample.naming_files():
        table = spanning_regressions(sample, options.newey_west)
    show(options, table, sample, "Spanning regressions", ["t is Newey-West's."])
