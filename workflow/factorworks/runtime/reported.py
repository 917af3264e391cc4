"""What a run's report covers."""

from factorworks.runtime.exhibits import exhibits_of, wanted
from factorworks.runtime.inventory import Inventory

SAMPLE = "sample"


def report_titles(inventory: Inventory) -> dict[str, str]:
    """By study. The sample study is reported only while no exhibit of a paper can be built."""
    config = inventory.config
    papers = exhibits_of(inventory, [name for name in config.run if name in config.papers])
    left_out = [] if all(each.why_not_built for each in papers) else [SAMPLE]
    return {name: config.studies[name].title for name in config.run if name not in left_out}


def report_entries(inventory: Inventory) -> list[dict[str, str]]:
    """Each exhibit, built or not, with the fields of `Entry`."""
    return [
        {"study": c.study, "name": c.name, "title": c.title, "why_not_built": c.why_not_built}
        for c in exhibits_of(inventory, report_titles(inventory))
    ]


def exhibits_lacking(inventory: Inventory) -> dict[str, list[str]]:
    """For each missing source, the reported exhibits that would use it."""
    found: dict[str, list[str]] = {}
    for study in report_titles(inventory):
        for name in inventory.config.studies[study].exhibits:
            tables = wanted(inventory.config, study, name).tables
            for source in inventory.missing([*tables, *inventory.preferred_sources(tables)]):
                found.setdefault(source, []).append(f"{study}.{name}")
    return found
