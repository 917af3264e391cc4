"""Whether a source's addresses answer with files that parse. The cache is left alone."""

import re
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from factorworks.frames.periods import span
from factorworks.sources.cache import fetch_and_parse
from factorworks.sources.fetch import Fetcher, FetchError
from factorworks.sources.registry import Part, Source


class Answer(NamedTuple):
    """What one address gave: the months of its file, or why there is none."""

    url: str
    works: bool
    detail: str


def probe(source: Source, part: Part, fetcher: Fetcher) -> Iterator[Answer]:
    """Try each address of one file. Of a file with releases, stop at the first that works."""
    for pattern in part.patterns:
        for name in filter(re.compile(pattern).fullmatch, part.addresses):
            answers = [_ask(source, part, name, url, fetcher) for url in part.addresses[name]]
            yield from answers
            if any(answer.works for answer in answers):
                break


def _ask(source: Source, part: Part, name: str, url: str, fetcher: Fetcher) -> Answer:
    with TemporaryDirectory() as folder:
        try:
            table = fetch_and_parse(source, part, url, Path(folder, name), fetcher)
        except FetchError as error:
            return Answer(url, False, str(error))
    return Answer(url, True, span(table.dropna(how="all").index))
