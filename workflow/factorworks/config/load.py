"""From YAML to a `Config` in which a user's study and files stand beside the built-in ones."""

from collections.abc import Callable, Collection, Mapping
from pathlib import Path
from typing import Any

from factorworks.config.config import Config, validated
from factorworks.config.data import OwnSource
from factorworks.config.own_files import OwnFiles
from factorworks.config.own_study import add_study
from factorworks.config.study import Exhibit
from factorworks.errors import InputError, located, require_known
from factorworks.exhibits.kinds import KINDS, Factors
from factorworks.names import FileColumns

OTHER = "@other"  # ends the name of a source, a table or a study on the second vintage of the data


def load_config(
    given: Mapping[str, Any], folder: Path, columns_of: Callable[[OwnSource], FileColumns]
) -> Config:
    """The paths of the user's files start from `folder`, and `columns_of` opens such a file."""
    config = validated(given)
    files = OwnFiles(config, folder, columns_of)
    files.replace_stand_ins()
    if config.study:
        add_study(config.study, files)
    with located("In run"):
        require_known("study", config.run, config.studies)
    tables = [*config.portfolios, *config.sources]
    for name, portfolios in config.portfolios.items():
        with located(f"In portfolios.{name}"):
            require_known("source or portfolio", portfolios.tables, tables)
    for study in config.studies.values():
        study.factors = config.factors | study.factors
    for name, study in config.studies.items():
        with located(f"Study {name}"):
            study.check_names()
            require_known("source or portfolio", study.tables(study.factors), tables)
            for exhibit in study.exhibits.values():
                _check_exhibit(exhibit, name, config)
    return config


def _check_exhibit(exhibit: Exhibit, owner: str, config: Config) -> None:
    require_known("kind of exhibit", [exhibit.kind], KINDS)
    require_known("study", [exhibit.study or owner], config.studies)
    kind, study = KINDS[exhibit.kind], config.studies[exhibit.study or owner]
    assets = study.assets if exhibit.assets is None else exhibit.assets
    require_known("set of test assets", assets, [*config.portfolios, *config.sources])
    if kind.section == "fusing":
        require_known("set of assets for fusing", assets, study.fusing.assets)
    if kind.factors is Factors.CANDIDATES and not study.spanning.candidates:
        raise InputError("spanning needs candidates.")
    # Further models are regressed, and enter no other analysis.
    allowed = {Factors.SHOWN: study.regressed_models, Factors.PRICED: study.priced_models}
    models = allowed.get(kind.factors, study.models)
    require_known(f"model for an exhibit of kind {exhibit.kind}", exhibit.models or [], models)


def add_other_vintage(config: Config, revised: Collection[str]) -> None:
    """Copy the `revised` sources, all portfolios and all studies, under names that end in OTHER."""
    copied = {*revised, *config.portfolios}

    def renamed(name: str) -> str:
        return name + OTHER if name in copied else name

    for name in revised:
        config.sources[name + OTHER] = config.sources[name]
    for name, original in list(config.portfolios.items()):
        config.portfolios[name + OTHER] = portfolios = original.model_copy(deep=True)
        for choice in filter(None, [portfolios, portfolios.otherwise]):
            if choice.tables:
                choice.tables = list(map(renamed, choice.tables))
    for name, study in list(config.studies.items()):
        factors = {
            key: factor.model_copy(update={"table": renamed(factor.table)})
            for key, factor in study.factors.items()
        }
        config.studies[name + OTHER] = study.model_copy(update={"factors": factors, "paper": None})
