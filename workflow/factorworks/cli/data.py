"""A command's files and options, handed to the one loader."""

import csv
import sys
from argparse import Namespace
from collections.abc import Sequence

from factorworks.analyses.sample import NO_MODELS, Sample, find_models, load_sample, published
from factorworks.cli.built_in import is_built_in
from factorworks.cli.own_files import FactorFiles, built_in_assets, open_assets
from factorworks.errors import InputError, located
from factorworks.frames.named import NamedTable
from factorworks.names import RISK_FREE, distinct, find_rate
from factorworks.portfolios.risk_free import excess_returns


def say(text: str) -> None:
    """Remarks go to standard error, so that standard output is the table alone."""
    print(text, file=sys.stderr)


def open_factors(options: Namespace) -> FactorFiles:
    return FactorFiles(options)


def read_models(options: Namespace, files: FactorFiles) -> dict[str, list[str]]:
    """The --model options, in the names of the files' columns.

    A published model keeps the built-in US factors, if the command has all of them.
    """
    if not options.model:
        return find_models(None, files.columns)
    models = {}
    for text in options.model:
        split = text.find("=", 1)
        if split < 0:
            with located("Write your own model as NAME=A,B,C"):
                name, factors = text, published([text])[text]
        else:
            name, factors = text[:split].strip(), next(csv.reader([text[split + 1 :]]), [])
        if name in models:
            raise InputError(f"Two models are called {name!r}.")
        as_published = split < 0 and set(factors) <= set(files.us_factors)
        with located(f"{files.name}: Model {name!r}"):
            models[name] = factors if as_published else files.meant(factors)
    with located(files.name):
        return find_models(models, files.columns, files.rates)


def load(
    options: Namespace,
    factors: FactorFiles | None = None,
    models: dict[str, list[str]] | None = None,
    more: Sequence[str] = (),
    non_traded: bool = False,
) -> Sample:
    """The command's sample in percent. Only the columns that it uses are read."""
    used = distinct([more, *(models or {}).values()])
    tables = factors.read(used) if factors else []
    sample = load_sample(
        _test_assets(options, factors, tables) if hasattr(options, "assets") else None,
        tables,
        models or NO_MODELS,
        more=more,
        start=options.start,
        end=options.end,
        non_traded=non_traded,
    )
    if sample.trimmed:
        say(sample.trimmed)
    return sample


def _test_assets(
    options: Namespace, factors: FactorFiles | None, tables: list[NamedTable]
) -> NamedTable:
    if is_built_in(options.assets):
        return built_in_assets(options)
    file, assets = open_assets(options)
    if options.returns == "excess":
        return assets
    others = {factors.origin(path): each for path, each in factors.names.items()} if factors else {}
    rate = find_rate(options.risk_free, {"": file.columns} | others)
    if rate is None:
        return excess_returns(assets, _bill_rate(), RISK_FREE)
    home = next((table for table in tables if table.origin == rate.table), assets)
    return excess_returns(assets, home, rate.name, options.risk_free_per or "unsaid")


def _bill_rate() -> NamedTable:
    from factorworks.runtime.datasets import BuiltInData

    advice = "Total returns need a risk-free rate: add a column RF, or name one with --risk-free"
    with located(f"{advice}. Ken French's could not be had"):
        return BuiltInData().bill_rate()
