"""The commands that manage raw files."""

import platform
from argparse import Namespace
from datetime import date
from pathlib import Path

from factorworks import __version__
from factorworks.config.files import defaults, merged, read_yaml
from factorworks.errors import InputError, require_known
from factorworks.runtime.inventory import Inventory
from factorworks.sources.freeze import freeze as copy_inputs
from factorworks.sources.locate import Locator, mirrors, offline


def sources(options: Namespace) -> None:
    from factorworks.runtime.source_list import dependants, vintage, whereabouts
    from factorworks.sources.fetch import Fetcher
    from factorworks.sources.probe import probe

    inventory = _inventory(options)
    public = {s.name: s for s in inventory.sources.values() if s.parts and not s.paths}
    require_known("source", options.sources, public)
    if options.probe:
        if offline():
            raise InputError("--probe needs the network, and FACTORWORKS_OFFLINE is set.")
        system = f"Python {platform.python_version()}, {platform.system()}"
        print(f"factorworks {__version__}, {system}, {date.today()}\n")
    fetcher, lost = Fetcher(), []
    for name in options.sources or public:
        print(f"{name}: {public[name].title}")
        facts = {"on disk": whereabouts, "vintage": vintage, "used by": dependants}
        for label, fact in facts.items():
            if text := fact(inventory, name):
                print(f"  {label}: {text}", flush=True)
        if not (options.probe and public[name].downloadable):
            continue
        for part in public[name].parts:
            works = False
            for answer in probe(public[name], part, fetcher):
                verdict = "works" if answer.works else "FAILS"
                print(f"  {verdict}: {answer.url} ({answer.detail})", flush=True)
                works = works or answer.works
            if not works and name not in lost:
                lost.append(name)
    for path, why in inventory.locator.skipped.items():
        print(f"Skipped {path}: it {why}.")
    if lost:
        raise InputError(f"These sources have a file that no address gives: {', '.join(lost)}.")


def refresh(options: Namespace) -> None:
    from factorworks.sources.fetch import Fetcher
    from factorworks.sources.refresh import refresh as refresh_source

    inventory, cached = _inventory(options), Locator()
    sources = {source.name: source for source in inventory.sources.values() if source.downloadable}
    names = options.sources or [
        n for n, s in sources.items() if len(cached.lacking(s)) < len(s.parts)
    ]
    if not names:
        raise InputError(f"{cached.cache} holds no source to refresh.")
    require_known("source", names, sources)
    fetcher, failures = Fetcher(), 0
    for name in names:
        for fetched, line in refresh_source(sources[name], inventory.locator, fetcher):
            print(line, flush=True)
            failures += not fetched
    if failures:
        raise InputError(
            f"{failures} of the files could not be fetched; the cache keeps what it had."
        )


def freeze(options: Namespace) -> None:
    count = copy_inputs(options.manifest, options.folder, Locator(mirrors=mirrors()))
    print(
        f"Copied {count} files. To repeat the run: FACTORWORKS_MIRROR={options.folder} "
        "FACTORWORKS_OFFLINE=1"
    )


def _inventory(options: Namespace) -> Inventory:
    path = options.configfile
    config = merged(defaults(), read_yaml(path) if path else {})
    return Inventory(config, path.parent if path else Path(), Locator(mirrors=mirrors()))
