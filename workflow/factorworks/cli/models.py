"""The one-off commands on factor models."""

from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager

import pandas as pd

from factorworks.cli.data import (
    column,
    common,
    factor_file,
    parse_models,
    read_excess,
    read_factors,
)
from factorworks.cli.output import plot, show
from factorworks.errors import InputError
from factorworks.pricing.distance import asset_errors, comparison
from factorworks.pricing.inputs import ModelData, model_data
from factorworks.readers.files import column_names

READABLE = [
    "AD",
    "RMSE_alpha",
    "RMSE_se",
    "MSE_ratio",
    "GRS",
    "p",
    "MAE",
    "MAE_over_MAR",
    "AR2",
    "SR",
]


@contextmanager
def _models(options: Namespace) -> Iterator[ModelData]:
    file = factor_file(options)
    models = parse_models(options, column_names(file))
    factors = read_factors(options, file, [name for names in models.values() for name in names])
    with common(options, read_excess(options, file), factors) as (returns, factors):
        yield model_data(returns, factors, models)


def compare(options: Namespace) -> None:
    with _models(options) as data:
        table, sample = comparison(data, options.newey_west), data.returns.index
    plot(options, sample, lambda plots, ax: plots.plot_distances(table, ax))
    notes = [f"Newey-West standard errors with {options.newey_west} lags."] * (
        options.newey_west is not None
    )
    if options.alphas:
        errors = {
            m: asset_errors(data.regress(m), data.returns.columns, options.newey_west)
            for m in data.models
        }
        show(options, pd.concat(errors, names=["model"]), sample, "Pricing errors", notes)
        return
    notes += [f"{note}." for note in dict.fromkeys(table["note"]) if note]
    table = table if options.format in ("csv", "json") else table.sort_values("AD", kind="stable")
    title = f"Models on {data.returns.shape[1]} test assets, best first"
    show(options, table, sample, title, notes, READABLE)


def bootstrap(options: Namespace) -> None:
    import numpy as np
    from tqdm import tqdm

    from factorworks.pricing.bootstrap import resample, summarise
    from factorworks.pricing.settings import whole_number

    draws = range(whole_number("--draws", options.draws, least=1))
    with _models(options) as data:
        starts = tqdm(draws[::1000], desc="Thousands of draws", delay=1, leave=False)
        parts = [resample(data, draws[first : first + 1000], options.seed) for first in starts]
        inference, sample = summarise(data, np.concatenate(parts)), data.returns.index
    plot(options, sample, lambda plots, ax: plots.plot_distances(inference.models, ax))
    table = (
        inference.differences.set_index(["model", "other"])
        if options.differences
        else inference.models
    )
    if table.empty:
        raise InputError("--differences needs two models or more.")
    show(
        options,
        table,
        sample,
        "90% bootstrap intervals",
        [f"{options.draws:,} draws, seed {options.seed}."],
    )


def search(options: Namespace) -> None:
    from factorworks.pricing.search import all_subsets, holdout

    file = factor_file(options)
    columns = column_names(file)
    forced, excluded = (
        [column(options, name, columns) for name in names]
        for names in (options.force, options.exclude)
    )
    models = parse_models(options, columns) if options.model else {}
    (candidates,) = parse_models(Namespace(**vars(options) | {"model": None}), columns).values()
    wanted = [name for name in candidates if name not in excluded] + [
        f for m in models.values() for f in m
    ]
    with common(
        options, read_excess(options, file), read_factors(options, file, wanted + forced)
    ) as data:
        returns, factors = data
        excluded = [name for name in excluded if name in factors]
        subsets = all_subsets(returns, factors, forced, excluded)
        notes = [f"{len(subsets):,} models. The search flatters its winners' AD."]
        if models:
            named = model_data(returns, factors, models)
            notes += [f"{m} ranks {subsets.rank_of(named.regress(m).distance):,}." for m in models]
        if options.show == "holdout":
            table = holdout(returns, factors, options.split, forced, excluded, models).set_index(
                "label"
            )
            notes.append(f"Chosen on {table.attrs['early']}, scored on {table.attrs['late']}.")
        elif options.show == "shapley":
            table = subsets.shapley().rename_axis("factor").to_frame("shapley")
        elif options.show == "frontier":
            table = subsets.frontier().set_index("size")
        else:
            table = subsets.top(options.top)
            table.index = pd.RangeIndex(1, len(table) + 1, name="rank")
    plot(options, returns.index, lambda plots, ax: plots.plot_frontier(subsets.frontier(), ax=ax))
    if "factors" in table:
        table["factors"] = table["factors"].map(",".join)
    show(options, table, returns.index, "Subsets of the factors", notes)


def history(options: Namespace) -> None:
    from factorworks.frames.periods import label
    from factorworks.pricing.rolling import rolling_distance

    with _models(options) as data:
        table = rolling_distance(data.returns, data.factors, data.models, options.years)
    plot(
        options,
        data.returns.index,
        lambda plots, ax: plots.lines(dict(table.items()), ax).set(ylabel="AD"),
    )
    long = pd.DataFrame({"AD": table.rename(index=label).stack()}).rename_axis(["end", "model"])
    show(options, long, data.returns.index, f"AD in {options.years}-year windows")


def span(options: Namespace) -> None:
    from factorworks.pricing.spanning import spanning

    file = factor_file(options)
    columns = column_names(file)
    models = parse_models(options, columns)
    new = [column(options, name, columns) for name in options.factor]
    needed = new + [name for names in models.values() for name in names]
    with common(options, read_factors(options, file, needed)) as (factors,):
        table = spanning(factors, new, models, lags=options.newey_west)
    show(options, table, factors.index, "Spanning regressions", ["t is Newey-West's."])
