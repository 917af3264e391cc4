"""What `factorworks sources` says of a source: where it is, its vintage, and what rests on it."""

from factorworks.errors import InputError
from factorworks.frames.periods import span
from factorworks.names import distinct
from factorworks.runtime.exhibits import wanted
from factorworks.runtime.inventory import Inventory
from factorworks.sources.origin import origin
from factorworks.sources.parsers import parse_source


def whereabouts(inventory: Inventory, name: str) -> str:
    """The folders that hold its files, and when they were downloaded."""
    parts, paths = inventory.sources[name].parts, inventory.files(name).values()
    if name in inventory.locator.withheld:
        return "left out, because the frozen run did without it"
    if not paths:
        return "no"
    text = ", ".join(dict.fromkeys(str(path.parent) for path in paths))
    if len(paths) < len(parts):
        text = f"only {len(paths)} of {len(parts)} files, in {text}"
    if dates := sorted({origin(path).get("downloaded", "") for path in paths} - {""}):
        text += f", downloaded {', '.join(dates)}"
    return text


def vintage(inventory: Inventory, name: str) -> str:
    """The months that its files cover and the vintages that they state, or why they don't parse."""
    source, paths = inventory.sources[name], inventory.files(name)
    if not paths:
        return ""
    try:
        table, files = parse_source(name, source.parser, paths, source.options)
    except InputError as error:
        return f"unreadable: {error}"
    stated = sorted({file.vintage for file in files if file.vintage})
    return ", ".join([span(table.frame.dropna(how="all").index), *stated])


def dependants(inventory: Inventory, name: str) -> str:
    """The models, the sets of assets and the exhibits of the studies in `run` that may use it."""
    config = inventory.config
    models, assets, exhibits = [], [], []
    for study in config.run:
        for exhibit in config.studies[study].exhibits:
            uses = wanted(config, study, exhibit)
            if name not in inventory.possible_sources(uses.tables):
                continue
            exhibits.append(f"{study}/{exhibit}")
            for model in uses.fitted:
                tables = uses.study.tables(uses.study.all_models[model])
                if model in uses.study.models and name in inventory.possible_sources(tables):
                    models.append(model)
            for panel in filter(config.portfolios.__contains__, uses.panels):
                if name in inventory.possible_sources([panel]):
                    assets.append(config.portfolios[panel].name or panel)
    shown = exhibits if len(exhibits) <= 3 else [f"{len(exhibits)} exhibits"]
    groups = [", ".join(distinct([names])) for names in (models, assets, shown) if names]
    return "; ".join(groups) or "nothing in this run"
