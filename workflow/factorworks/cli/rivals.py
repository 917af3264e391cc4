"""The commands for a paper's first tables, and for the tests that rival the distance paper's."""

from argparse import Namespace
from dataclasses import replace

import pandas as pd

from factorworks.analyses.sample import Sample, factor_names
from factorworks.cli.data import load, open_factors, read_models
from factorworks.cli.models import load_models
from factorworks.cli.output import plot, show
from factorworks.errors import InputError, located
from factorworks.exhibits.reasons import reasons
from factorworks.names import distinct


def describe(options: Namespace) -> None:
    from factorworks.analyses.describe import correlation_matrix, each_series, moments

    files = open_factors(options)
    tables = files.read(distinct(read_models(options, files).values()))
    samples = each_series(tables, options.start, options.end)
    whole = _side_by_side(samples)
    read = [f"From {t.origin}, {t.risk_free} was subtracted." for t in tables if t.risk_free]
    if absent := [name for name in factor_names(tables) if name not in whole.factors]:
        read.append(f"Left out for having no values in these dates: {', '.join(absent)}.")
    if options.correlations:
        notes = ["Each pair is on its common periods.", *read]
        show(
            options, correlation_matrix(samples), whole, "Correlations", notes, None, "correlation"
        )
        return
    table = pd.concat([moments(sample, options.newey_west) for sample in samples])
    on_page = ["mean", "sd", "t", "t_NW", "SR", "skewness", "kurtosis", "AR1", "start", "end"]
    notes = ["Each series is on its own periods.", *read, *_reasons(table, "series")]
    show(options, table, whole, "Descriptive statistics", notes, on_page)


def sharpe(options: Namespace) -> None:
    from factorworks.analyses.squared_sharpe import sharpe_comparisons

    sample = load_models(options)
    with sample.naming_files():
        table = sharpe_comparisons(sample, options.newey_west).set_index(["model", "other"])
    table = table.rename(columns={"difference": "Sh2_difference"})
    notes = ["Sh² is adjusted for bias. A positive difference favours the first model."]
    on_page = ["Sh2", "Sh2_other", "Sh2_difference", "p", "nested"]
    show(options, table, sample, "Squared Sharpe ratios", notes + _reasons(table, "other"), on_page)


def premia(options: Namespace) -> None:
    from factorworks.analyses.premia import premia_by_model

    sample = load_models(options, non_traded=True)
    if options.plot and len(sample.models) > 1:
        raise InputError("--plot draws one model: give one --model.")
    with sample.naming_files():
        table, means = premia_by_model(
            sample, gls=options.gls, zero_beta=options.zero_beta, lags=options.newey_west
        )
    plot(options, sample, lambda plots, ax: plots.plot_fitted_means(means, ax))
    notes = ["se, t and p allow for estimated betas and a misspecified model.", *_reasons(table)]
    on_page = [name for name in table.columns if name != "note"]
    show(
        options, table, sample, f"Risk premia by {'GLS' if options.gls else 'OLS'}", notes, on_page
    )


def hj(options: Namespace) -> None:
    from factorworks.analyses.hj_distance import hj_distances

    sample = load_models(options, non_traded=True)
    with sample.naming_files():
        table = hj_distances(sample, options.newey_west)
    notes = ["The 95% interval is about the adjusted value.", *_reasons(table)]
    on_page = [name for name in table.columns if name != "note"]
    show(options, table, sample, "Squared Hansen-Jagannathan distances", notes, on_page)


def probabilities(options: Namespace) -> None:
    from factorworks.analyses.probabilities import probability_tables
    from factorworks.analyses.search import find_candidates

    files = open_factors(options)
    names = distinct(read_models(options, files).values())
    # A published model has the built-in factor, even where the user has one of that name.
    pairs = zip(options.force, files.meant(options.force), strict=True)
    forced = [meant if meant in names else typed for typed, meant in pairs]
    with located(files.name):
        candidates = find_candidates(names, forced, [])
    sample = load(options, files, None, candidates.factors)
    with sample.naming_files():
        tables = probability_tables(sample, candidates, options.prior_sharpe, options.top)
    table = tables.inclusion if options.inclusion else tables.likeliest
    title = "Probabilities of inclusion" if options.inclusion else "The likeliest models"
    notes = ["The prior's s is the root of a model's expected squared Sharpe ratio, per year."]
    show(options, table.add_prefix("s = "), sample, title, notes, every_column="probability")


def alpha_test(options: Namespace) -> None:
    from factorworks.analyses.alpha_test import alpha_tests

    sample = load_models(options)
    with sample.naming_files():
        table = alpha_tests(sample, options.draws, options.seed).drop(columns=["draws", "seed"])
    notes = [f"p is from {options.draws:,} flips of signs, seed {options.seed}.", *_reasons(table)]
    on_page = ["mean_t2", "p", "GRS", "p_GRS"]
    show(options, table, sample, "Tests that all alphas are zero", notes, on_page)


def scorecard(options: Namespace) -> None:
    from factorworks.analyses.scorecard import MEASURES, RANKS, scores

    sample = load_models(options)
    with sample.naming_files():
        table = scores(sample, options.prior_sharpe / sample.per_year**0.5)
    title = "The models' scores" if options.values else "The models' ranks, where 1 is the best"
    notes = [f"The prior Sharpe ratio is {options.prior_sharpe:g} a year.", *_reasons(table)]
    show(options, table, sample, title, notes, list(MEASURES) if options.values else RANKS)


def _side_by_side(samples: list[Sample]) -> Sample:
    """For the statement of what was read: all the series, over all their periods."""
    series = pd.concat([sample.factors for sample in samples], axis=1).sort_index()
    origins = {name: origin for sample in samples for name, origin in sample.origins.items()}
    caveats = distinct(sample.caveats for sample in samples)
    return replace(samples[0], returns=series, factors=series, origins=origins, caveats=caveats)


def _reasons(table: pd.DataFrame, key: str = "model") -> list[str]:
    return reasons(table.reset_index().to_dict("records"), key)
