"""A command's files and options, handed to the one loader."""

import csv
import sys
from argparse import Namespace
from collections.abc import Sequence

from factorworks.analyses.own_files import OwnFile
from factorworks.analyses.sample import NO_MODELS, Sample, find_models, load_sample, published
from factorworks.errors import InputError, located
from factorworks.frames.named import NamedTable
from factorworks.names import RISK_FREE, distinct, find_rate, is_rate
from factorworks.portfolios.risk_free import excess_returns
from factorworks.readers.names import clean_name


def say(text: str) -> None:
    """Remarks go to standard error, so that standard output is the table alone."""
    print(text, file=sys.stderr)


def open_factors(options: Namespace) -> OwnFile:
    units = getattr(options, "factor_units", None) or options.units
    sheet = getattr(options, "factor_sheet", None) or options.sheet
    return OwnFile(options.factors, units, sheet, options.date_format, options.decimal)


def factors_in(options: Namespace, file: OwnFile) -> list[str]:
    """The file's columns, less any risk-free rate."""
    rate = getattr(options, "risk_free", None)
    return [name for name in file.columns if name != rate and not is_rate(name)]


def read_models(options: Namespace, file: OwnFile) -> dict[str, list[str]]:
    """The --model options, in the names of the file's columns."""
    if not options.model:
        return find_models(None, factors_in(options, file))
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
        models[name] = list(map(clean_name, factors))
    with located(file.name):
        return find_models(models, file.columns)


def load(
    options: Namespace,
    factors: OwnFile | None = None,
    models: dict[str, list[str]] | None = None,
    more: Sequence[str] = (),
) -> Sample:
    """The command's sample in percent. Only the columns that it uses are read."""
    used = distinct([more, *(models or {}).values()])
    sample = load_sample(
        _test_assets(options, factors) if hasattr(options, "assets") else None,
        [factors.read(used)] if factors else [],
        models or NO_MODELS,
        more=more,
        start=options.start,
        end=options.end,
    )
    if sample.trimmed:
        say(sample.trimmed)
    return sample


def _test_assets(options: Namespace, factors: OwnFile | None) -> NamedTable:
    file = OwnFile(
        options.assets, options.units, options.sheet, options.date_format, options.decimal
    )
    assets = file.read_assets(options.returns, options.risk_free)
    if options.returns == "excess":
        return assets
    columns = {"assets": file.columns, "factors": factors.columns if factors else []}
    rate = find_rate(options.risk_free, columns)
    if rate is None:
        return excess_returns(assets, _bill_rate(), RISK_FREE)
    if rate.table == "factors" and factors:
        return excess_returns(assets, factors.read([rate.name]), rate.name)
    return excess_returns(assets, assets, rate.name)


def _bill_rate() -> NamedTable:
    from factorworks.config.files import defaults
    from factorworks.sources.cache import download
    from factorworks.sources.fetch import Fetcher
    from factorworks.sources.french import read_french
    from factorworks.sources.locate import Locator, mirrors
    from factorworks.sources.registry import declared

    source = declared("french-3", defaults()["sources"]["french-3"])
    locator = Locator(mirrors=mirrors())
    failure = download(source, locator, Fetcher())
    path = locator.find(source, source.parts[0])
    if path is None:
        raise InputError(
            "Total returns need a risk-free rate: add a column RF, or name one with --risk-free. "
            f"Ken French's could not be had ({failure})."
        )
    return NamedTable(read_french(path), path.name)
