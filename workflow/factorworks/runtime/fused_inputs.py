"""A rule's files, opened as the sets of assets that the fusing protocols take."""

from pathlib import Path
from typing import Any

from factorworks.analyses.sample import load_sample
from factorworks.papers.fusing.panels import Assets
from factorworks.runtime.store import read_returns


def fused_sets(inputs: Any, sets: dict[str, dict[str, str]]) -> list[Assets]:
    """The input `returns` has a file for each set. `total` and `rx_hml` have one for some sets,
    and `quotes`, where a protocol needs them, one for each file of `rx_hml`."""
    total = {Path(path).stem: read_returns(path).frame for path in inputs.total}
    rx_hml = {Path(path).stem: [read_returns(path)] for path in inputs.rx_hml}
    quotes = {
        name: read_returns(path).frame for name, path in zip(rx_hml, inputs.quotes, strict=False)
    }
    opened = []
    for (name, own), path in zip(sets.items(), inputs.returns, strict=True):
        sample = load_sample(
            read_returns(path), rx_hml.get(name, []), start=own["start"], end=own["end"]
        )
        opened.append(Assets(name, sample, total.get(name), quotes.get(name), own["numeraire"]))
    return opened
