"""Recompute the evidence on the papers' conventions."""

from pathlib import Path

from _job import snakemake
from factorworks.frames.named import leg
from factorworks.papers.fusing.candidates import candidates
from factorworks.papers.fusing.evidence import Evidence, as_table, conventions
from factorworks.papers.fusing.outside import outside
from factorworks.papers.paper import read_printed
from factorworks.runtime.store import read_returns, save

data: dict[str, dict] = {}
for path in map(Path, [*snakemake.input.tables, *snakemake.input.more]):
    kind = {"total_returns": "total", "rx_hml": "factors"}.get(path.parent.name, "table")
    data.setdefault(path.stem, {})[kind] = read_returns(path).frame
if "currencies" in data:
    data["currencies"] = {
        name: leg(data["currencies"]["table"], name) for name in ("spot", "forward")
    }
printed: dict[tuple[str, ...], float] = {
    (paper, *cell[:4]): float(cell.text)
    for paper in ("distance", "fusing")
    for cell in read_printed(paper)
}
evidence = Evidence(printed, data)
save(as_table(conventions(evidence)), snakemake.output.conventions)
save(as_table(candidates(evidence)), snakemake.output.candidates)
save(as_table(outside(evidence)), snakemake.output.outside)
