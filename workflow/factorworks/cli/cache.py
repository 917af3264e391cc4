"""The commands that manage raw files."""

from argparse import Namespace
from pathlib import Path

from factorworks.config.files import defaults, merged, read_yaml
from factorworks.errors import InputError, require_known
from factorworks.runtime.inventory import Inventory
from factorworks.sources.freeze import freeze as copy_inputs
from factorworks.sources.locate import Locator, mirrors


def refresh(options: Namespace) -> None:
    from factorworks.sources.fetch import Fetcher
    from factorworks.sources.refresh import refresh as refresh_source

    path, locator, cached = options.configfile, Locator(mirrors=mirrors()), Locator()
    config = merged(defaults(), read_yaml(path) if path else {})
    known = Inventory(config, path.parent if path else Path(), locator).sources
    sources = {source.name: source for source in known.values() if source.downloadable}
    names = options.sources or [
        n for n, s in sources.items() if len(cached.lacking(s)) < len(s.parts)
    ]
    if not names:
        raise InputError(f"{cached.cache} holds no source to refresh.")
    require_known("source", names, sources)
    fetcher, failures = Fetcher(), 0
    for name in names:
        for fetched, line in refresh_source(sources[name], locator, fetcher):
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
