"""What each exhibit of a study can show with the data at hand, and the files that it becomes."""

import re
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from factorworks.config.config import Config
from factorworks.config.load import OTHER
from factorworks.config.study import Study
from factorworks.errors import require_known
from factorworks.exhibits.contents import Contents
from factorworks.exhibits.kinds import KINDS, Factors
from factorworks.names import distinct
from factorworks.provenance import Provenance
from factorworks.runtime.inventory import Inventory


class Wanted(NamedTuple):
    """What an exhibit would use if no source were missing."""

    study: Study  # whose results it shows
    panels: list[str]
    models: list[str]  # those that it shows
    fitted: list[str]  # those that enter its numbers
    more_factors: list[str]

    @property
    def tables(self) -> list[str]:
        factors = distinct([*(self.study.all_models[m] for m in self.fitted), self.more_factors])
        return [*self.panels, *self.study.tables(factors)]


def wanted(config: Config, owner: str, name: str) -> Wanted:
    require_known("study", [owner], config.studies)
    require_known(f"exhibit of {owner}", [name], config.studies[owner].exhibits)
    exhibit = config.studies[owner].exhibits[name]
    kind, study = KINDS[exhibit.kind], config.studies[exhibit.study or owner]
    panels = study.assets if exhibit.assets is None else exhibit.assets
    if kind.data is not None:
        panels = list(kind.data)
    shown = list(study.models) if exhibit.models is None else exhibit.models
    if kind.factors is Factors.NONE:
        return Wanted(study, panels, [], [], [])
    if kind.factors is Factors.BENCHMARKS:
        named = [study.fusing.assets[panel].benchmark for panel in panels]
        return Wanted(study, panels, [], [], distinct([filter(None, named)]))
    if kind.factors is Factors.PRICED:
        priced = list(study.priced_models)
        return Wanted(study, panels, exhibit.models or priced, priced, [])
    if kind.factors is Factors.SHOWN:
        return Wanted(study, panels, shown, shown, [])
    if kind.factors is Factors.CANDIDATES:
        models = study.spanning_models
        return Wanted(study, panels, models, models, study.spanning.candidates or [])
    searched = study.searched_factors if kind.factors is Factors.SEARCHED else []
    return Wanted(study, panels, shown, list(study.models), searched)


@cache
def contents_of(inventory: Inventory, owner: str, name: str) -> Contents:
    """An inventory keeps its word on each source, so this is worked out once."""
    config = inventory.config
    study, panel_names, shown, fitted, more = wanted(config, owner, name)
    exhibit = config.studies[owner].exhibits[name]
    kind = KINDS[exhibit.kind]
    panels = {key: _panel(inventory, key) for key in panel_names}
    models = {
        model: inventory.provenance(study.tables(study.all_models[model]), model, model)
        for model in fitted
    }
    factors = {factor: inventory.provenance(study.tables([factor])) for factor in more}
    # It needs one panel, one model, one spanning candidate and every forced factor.
    needed = [list(panels.values()), [models[model] for model in shown]]
    if kind.factors is Factors.CANDIDATES:
        needed.append(list(factors.values()))
    if kind.factors is Factors.SEARCHED:
        needed += [[inventory.provenance(study.tables([f]))] for f in study.search.forced]
    lost = [part for choice in needed if all(each.missing for each in choice) for part in choice]
    used = distinct(
        [
            (factor for factor, found in factors.items() if not found.missing),
            *(study.all_models[model] for model, found in models.items() if not found.missing),
        ]
    )
    tables = [*(key for key, panel in panels.items() if not panel.missing), *study.tables(used)]
    revised = [
        s + OTHER for s in inventory.provenance(tables).sources if s + OTHER in config.sources
    ]
    whole = inventory.provenance([*tables, *revised] if kind.two_vintages else tables)
    if lost:
        whole = Provenance(missing=distinct(part.missing for part in lost))
    return Contents(
        study=owner,
        name=name,
        kind=exhibit.kind,
        title=exhibit.title,
        panels=panels,
        models={model: models[model] for model in shown},
        whole=whole,
        source_names={source: _short_name(inventory, source) for source in whole.sources},
        makers={source: _maker(inventory, source) for source in whole.sources},
        absent_factors=[factor for factor, found in factors.items() if found.missing],
        us_models=study.us_models,
        families=study.families if exhibit.models is None else {},
        methods=exhibit.methods,
        protocols=exhibit.protocols,
        radius=exhibit.radius,
        factor_names=exhibit.factor_names,
        note=exhibit.note,
        no_second_vintage=kind.two_vintages and not lost and not revised,
    )


def exhibits_of(inventory: Inventory, studies: Iterable[str]) -> list[Contents]:
    """Every exhibit of some studies. A user's study has `vintages` only if it can be built."""
    config = inventory.config
    found = [
        contents_of(inventory, s, name) for s in studies for name in config.studies[s].exhibits
    ]
    return [each for each in found if not (config.study and each.no_second_vintage)]


def exhibit_files(study: str, name: str, kind: str) -> list[str]:
    """The files that people read."""
    return [f"results/{study}/{name}.{ending}" for ending in KINDS[kind].endings]


def figure_names(config: Config) -> str:
    """A pattern for a figure's name in a path. It tells a figure's .tex file from a table's."""
    figures = [
        f"(?<=/{re.escape(owner)}/){re.escape(name)}"
        for owner, study in config.studies.items()
        for name, exhibit in study.exhibits.items()
        if KINDS[exhibit.kind].figure
    ]
    return "|".join([*figures, "(?<=/figures/)[^/.]+"])


def layout_file(study: str, name: str, kind: str) -> str:
    """What the report reads."""
    return f"results/work/{study}/{'figures' if KINDS[kind].figure else 'tables'}/{name}.json"


def _panel(inventory: Inventory, key: str) -> Provenance:
    portfolios = inventory.config.portfolios.get(key)
    if portfolios is None:
        return inventory.provenance([key], key, key)
    return inventory.provenance([key], portfolios.name or key, portfolios.title)


def _maker(inventory: Inventory, name: str) -> str:
    """A source's credit, up to any remark on how to cite it."""
    source = inventory.sources[name]
    return "own data" if source.paths else re.split(r";| \(", source.credit or source.title)[0]


def _short_name(inventory: Inventory, name: str) -> str:
    source = inventory.sources[name]
    if source.name.startswith("french"):
        return "French"
    return source.title if source.paths else source.name
