"""Excess returns: total returns less a risk-free rate."""

from factorworks.errors import InputError, located, require_known
from factorworks.frames.named import NamedTable
from factorworks.frames.periods import frequency
from factorworks.frames.units import refuse_missing_codes
from factorworks.names import is_rate


def excess_returns(total: NamedTable, rates: NamedTable, column: str) -> NamedTable:
    """The test assets less one column of `rates`; NaN where that rate is unknown."""
    with located(rates.origin):
        require_known("risk-free column", [column], rates.frame.columns)
    rate = rates.frame[[column]]
    assets = total.frame[[name for name in total.frame if name != column and not is_rate(name)]]
    if frequency(assets.index) != frequency(rate.index):
        raise InputError(
            f"{total.origin} is {frequency(assets.index)} but the risk-free rate is "
            f"{frequency(rate.index)}: give a risk-free column of the same frequency."
        )
    refuse_missing_codes(assets, total.origin)
    refuse_missing_codes(rate, rates.origin)
    excess = assets - rate.reindex(assets.index).to_numpy()
    return NamedTable(excess, total.origin, f"the column {column} of {rates.origin}")
