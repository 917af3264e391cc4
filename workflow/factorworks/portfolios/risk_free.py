"""Excess returns: total returns less a risk-free rate."""

from factorworks.errors import InputError, located, require_known
from factorworks.frames.checks import option
from factorworks.frames.codes import refuse_missing_codes
from factorworks.frames.named import NamedTable
from factorworks.frames.periods import frequency, periods_per_year, span
from factorworks.frames.rates import risk_free_columns

# In percent a year. Above this, a rate per period is more likely a rate per year.
HIGHEST_USUAL_RATE = 10


def excess_returns(
    total: NamedTable, rates: NamedTable, column: str, per: str = "period"
) -> NamedTable:
    """The test assets less one column of `rates`, all in percent; NaN where that rate is unknown.

    `per` says whether the rate is per "period", or per "year" and so divided by the periods in a
    year. If "unsaid", it is per period, unless that makes it over 10% a year.
    """
    with located(rates.origin):
        require_known("risk-free column", [column], rates.frame.columns)
    own = [column] if rates.origin == total.origin else []
    assets = total.frame.drop(columns=[*own, *risk_free_columns(total.frame)], errors="ignore")
    if frequency(assets.index) != frequency(rates.frame.index):
        raise InputError(
            f"{total.origin} is {frequency(assets.index)} but the risk-free rate is "
            f"{frequency(rates.frame.index)}: give a risk-free column of the same frequency."
        )
    for table in (total, rates):
        if "codes" not in table.frame.attrs.get("skip_checks", ()):
            refuse_missing_codes(table.frame, table.origin)
    rate, per_year = rates.frame[column].reindex(assets.index), periods_per_year(assets.index)
    name, known = f"the column {column} of {rates.origin}", rate.dropna().index
    if len(known) == 0:
        raise InputError(f"{total.origin} is from {span(assets.index)}, when {name} has no values.")
    if per == "year":
        rate, name = rate / per_year, f"{name} divided by {per_year}"
    level = rate.mean() * per_year
    if per == "unsaid" and abs(level) > HIGHEST_USUAL_RATE and not rates.frame.attrs.get("french"):
        raise InputError(
            f"As a rate per period, {name} is {level:.3g}% a year. Set {option('risk_free_per')} "
            f"to year if it is an annual rate of {rate.mean():.3g}%, or to period if not."
        )
    subtracted = f"{name} ({level:.3g}% a year, {span(known)})"
    return NamedTable(assets - rate.to_numpy()[:, None], total.origin, subtracted)
