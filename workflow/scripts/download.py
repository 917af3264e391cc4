"""Download what a source lacks. A failure is recorded, not raised."""

from pathlib import Path

from _job import snakemake
from factorworks.sources.cache import download
from factorworks.sources.locate import Locator, mirrors
from factorworks.sources.registry import declared

source = declared(snakemake.wildcards.source, snakemake.params.source)
failure = download(source, Locator(mirrors=mirrors()))
Path(snakemake.output.receipt).write_text(failure, encoding="utf-8")
