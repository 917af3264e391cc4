"""Download what a source lacks. A failure is recorded, not raised: the run goes on without it."""

from pathlib import Path

from factorworks.sources.cache import download
from factorworks.sources.fetch import Fetcher
from factorworks.sources.locate import Locator, mirrors
from factorworks.sources.registry import declared
from factorworks.stages.store import Inputs, Spec


def run(inputs: Inputs, spec: Spec) -> None:
    source = declared(spec["name"], spec["entry"])
    failure = download(source, Locator(mirrors=mirrors()), Fetcher())
    Path(spec["outputs"][0]).write_text(failure, encoding="utf-8")
