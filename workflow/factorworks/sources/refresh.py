"""Downloading cached files again, on request, and saying what changed."""

from collections.abc import Iterator
from pathlib import Path

import pandas as pd

from factorworks.errors import InputError, MissingData
from factorworks.sources.cache import admit, fetched
from factorworks.sources.fetch import Fetcher
from factorworks.sources.locate import Locator, sha256
from factorworks.sources.parsers import parse
from factorworks.sources.registry import Source


def refresh(source: Source, locator: Locator, fetcher: Fetcher) -> Iterator[tuple[bool, str]]:
    """For each of the source's files, whether it could be fetched and a line about it."""
    for part in source.parts:
        old = locator.find(source, part)
        try:
            with fetched(source, part, locator.cache, fetcher) as (path, url):
                if old and sha256(old) == sha256(path):
                    yield True, f"{path.name}: unchanged"
                    continue
                change = _change(source, part.key, old, path) if old else "new"
                if kept := admit(path, url, locator.cache) or old:
                    change += f"; the earlier file is {kept}"
                yield True, f"{path.name}: {change}"
        except MissingData as error:
            yield False, f"{part.name}: not refreshed: {error}"


def _change(source: Source, key: str, old: Path, new: Path) -> str:
    try:
        return changes(*(parse(source.parser, path, key, source.options) for path in (old, new)))
    except InputError:
        return "replaces a file that does not parse"


def changes(old: pd.DataFrame, new: pd.DataFrame) -> str:
    """How many values were revised, added and removed, and the largest revision."""
    old, new = old.align(new)
    gap = (new - old).abs()
    revised = int((gap > 0).sum().sum())
    added, removed = ((a.isna() & b.notna()).sum().sum() for a, b in ((old, new), (new, old)))
    text = f"{revised} values revised, {added} added, {removed} removed"
    if revised:
        column = gap.max().idxmax()
        text += (
            f"; the largest revision is {gap[column].max():.4g} ({column}, {gap[column].idxmax()})"
        )
    return text
