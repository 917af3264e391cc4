"""The series that `fuse --benchmark` names."""

from argparse import Namespace

from factorworks.analyses.own_files import OwnFile
from factorworks.analyses.sample import Sample
from factorworks.cli.built_in import BuiltIn, is_built_in
from factorworks.cli.data import say
from factorworks.cli.file_options import shared_options
from factorworks.cli.own_files import stated_units
from factorworks.errors import InputError, located, unknown
from factorworks.frames.named import NamedTable
from factorworks.names import find_factor
from factorworks.pricing.models import factor_columns
from factorworks.readers.options import ReturnOptions


def read_benchmark(options: Namespace, sample: Sample) -> NamedTable | None:
    """A column of --benchmark-file; without that, a test asset or else a built-in factor."""
    if options.benchmark_file:
        return _from_file(options)
    if options.benchmark is None:
        return None
    if column := find_factor(options.benchmark, list(sample.returns.columns)):
        return NamedTable(sample.returns[[column]], sample.assets_origin)
    from factorworks.runtime.datasets import BuiltInData

    data = BuiltInData()
    if options.benchmark not in data.config.factors:
        raise unknown("benchmark", options.benchmark, [*data.config.factors, *sample.returns])
    table = data.factors([options.benchmark])
    for note in data.notes:
        say(note)
    return table


def _from_file(options: Namespace) -> NamedTable:
    path, units = options.benchmark_file, options.benchmark_units or options.units
    file: OwnFile | BuiltIn
    if is_built_in(path):
        file = BuiltIn(path, ReturnOptions())
    else:
        file = OwnFile(path, stated_units(units, path), shared_options(options))
    columns = file.columns.factors
    if options.benchmark is None and len(columns) != 1:
        raise InputError(f"{path.name} has {len(columns)} series: name one with --benchmark.")
    with located(path.name):
        chosen = factor_columns([options.benchmark or columns[0]], columns)
    try:
        table = file.read(chosen)
    except InputError as error:
        named = str(error).replace(": units is", ": units (--benchmark-units) is")
        raise InputError(named) from None
    for note in table.caveats:
        say(note)
    return table
