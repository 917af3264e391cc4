"""The protocols of the fusing paper's tables. A user's study runs under `real-time` alone."""

from collections.abc import Iterator, Sequence

from factorworks.analyses.protocols import (
    REAL_TIME_PROTOCOLS,
    Design,
    FusingTables,
    Outcome,
    Panel,
    Protocol,
    fusing_tables,
    outcomes,
)
from factorworks.errors import require_known
from factorworks.fusing.methods import RX_HML
from factorworks.papers.fusing.conventions import Switches
from factorworks.papers.fusing.panels import Assets
from factorworks.papers.fusing.published import Published, construction, timing
from factorworks.papers.paper import read_printed

# From the paper's tables towards real time: each step drops one more use of the future.
STEPS = {
    "published": Switches(),
    "published-past-gamma": Switches(gamma_rule=False),
    "published-past-choices": Switches(gamma_rule=False, printed_w=False),
    "published-past-window": Switches(gamma_rule=False, printed_w=False, test_month=False),
}
IN_REAL_TIME = {protocol.name: protocol for protocol in REAL_TIME_PROTOCOLS}


def published(name: str, switches: Switches, assets: Assets) -> Published:
    weights = {c.panel: float(c.text) for c in read_printed("fusing") if c.exhibit == "appendixA1"}
    return Published(
        name,
        construction(switches),
        timing(switches),
        switches,
        printed_w=weights.get(assets.name),
        currencies=not assets.sample.factors.empty,
        months=len(assets.sample.returns),
    )


def named_protocols(names: Sequence[str], assets: Assets) -> list[Protocol]:
    require_known("protocol", names, [*IN_REAL_TIME, *STEPS])
    return [IN_REAL_TIME.get(name) or published(name, STEPS[name], assets) for name in names]


def panel_of(assets: Assets, protocol: Protocol) -> Panel:
    return assets.panel(protocol.switches if isinstance(protocol, Published) else None)


def all_outcomes(
    assets: Assets, design: Design, protocols: Sequence[Protocol]
) -> Iterator[Outcome]:
    """Protocols on the same returns share one pass over the windows."""
    groups: list[tuple[Panel, list[Protocol]]] = []
    for protocol in protocols:
        panel = panel_of(assets, protocol)
        members = next((group for other, group in groups if _same(panel, other)), None)
        if members is None:
            groups.append((panel, [protocol]))
        else:
            members.append(protocol)
    for panel, members in groups:
        yield from outcomes(panel, design, members)


def fuse(assets: Assets, design: Design, names: Sequence[str], with_rx_hml: bool) -> FusingTables:
    """Some protocols on one set of assets, as tables."""
    protocols = named_protocols(names, assets)
    found = all_outcomes(assets, design, protocols)
    tables = fusing_tables(
        assets.sample, design, (o for o in found if with_rx_hml or o.method != RX_HML)
    )
    measures = tables.measures
    measures["total"] = measures["protocol"].isin(list(STEPS)) & (assets.total is not None)
    measures["estimated_w"] = measures["w"]
    for protocol in protocols:
        if (
            isinstance(protocol, Published)
            and protocol.switches.printed_w
            and "optimal-weight" in design.methods
        ):
            estimate = protocol.estimated_w(panel_of(assets, protocol), design)
            measures.loc[measures["protocol"] == protocol.name, "estimated_w"] = estimate
    return tables


def _same(one: Panel, other: Panel) -> bool:
    if one.rx_hml is None or other.rx_hml is None:
        return one.returns.equals(other.returns)
    return one.returns.equals(other.returns) and one.rx_hml.equals(other.rx_hml)
