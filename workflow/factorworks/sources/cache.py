"""The download cache. A file enters it whole, after it has parsed, and is never lost.

Beside the files, `manifest/<name>.json` records where and when each came from,
`earlier/<time>/` keeps the vintages that a refresh replaced, and `dead-hosts/` marks the hosts
that failed lately.
"""

import json
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd

from factorworks.errors import InputError, MissingData
from factorworks.sources.fetch import DeadHosts, Fetcher, FetchError
from factorworks.sources.locate import EARLIER, Locator, offline, sha256
from factorworks.sources.origin import FORMAT, record_path
from factorworks.sources.registry import Part, Source


def download(source: Source, locator: Locator, fetcher: Fetcher | None = None) -> str:
    """Fetch the files that are nowhere on disk. Gives "", or why one could not be had."""
    fetcher = fetcher or Fetcher(DeadHosts(locator.cache / "dead-hosts"))
    for part in locator.lacking(source):
        try:
            with fetched(source, part, locator.cache, fetcher) as (path, url):
                admit(path, url, locator.cache)
        except MissingData as error:
            return str(error)
    return ""


@contextmanager
def fetched(
    source: Source, part: Part, cache: Path, fetcher: Fetcher
) -> Iterator[tuple[Path, str]]:
    """A temporary file that parses, and the first of the part's addresses to give one."""
    if offline():
        raise MissingData("FACTORWORKS_OFFLINE is set")
    failures = []
    cache.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".partial-", dir=cache) as folder:
        for name, urls in part.addresses.items():
            for url in urls:
                path = Path(folder, name)
                try:
                    fetch_and_parse(source, part, url, path, fetcher)
                except FetchError as error:
                    failures.append(f"{url} ({error})")
                    continue
                yield path, url
                return
    raise MissingData("; ".join(failures))


def fetch_and_parse(
    source: Source, part: Part, url: str, path: Path, fetcher: Fetcher
) -> pd.DataFrame:
    """Save one address at `path` and read it. Anything but the source's data is a FetchError."""
    from factorworks.sources.parsers import parse

    fetcher(url, path, source.agent)
    try:
        table = parse(source.parser, path, part.key, source.options)
    except InputError as error:
        raise FetchError(str(error).replace(f"{path.parent}{os.sep}", "")) from None
    if source.sha256 and sha256(path) != source.sha256:
        raise FetchError("its hash is not the pinned one")
    return table


def admit(path: Path, url: str, cache: Path) -> Path | None:
    """Move a verified file into the cache. Gives where the file that it replaces was kept."""
    target, now, kept = cache / path.name, datetime.now(UTC), None
    record = record_path(cache, path.name)
    if target.exists():
        kept = cache / EARLIER / now.strftime("%Y%m%dT%H%M%S.%fZ") / path.name
        for old, new in ((record, record_path(kept.parent, path.name)), (target, kept)):
            if old.exists():
                _place(Path(shutil.copy2(old, path.with_name(".copy"))), new)
    entry = {"format": FORMAT, "address": url, "sha256": sha256(path), "downloaded": f"{now:%F}"}
    draft = path.with_name(".record")
    draft.write_text(json.dumps(entry, indent=1), encoding="utf-8")
    _place(path, target)
    _place(draft, record)
    return kept


def _place(whole: Path, target: Path) -> None:
    """Flush a finished file to disk, then rename it: readers see the old file or the new."""
    with whole.open("rb+") as file:
        os.fsync(file.fileno())
    target.parent.mkdir(parents=True, exist_ok=True)
    whole.replace(target)
