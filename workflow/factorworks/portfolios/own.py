"""Test assets from a user's file."""

import pandas as pd

from factorworks.errors import InputError, unknown
from factorworks.frames.units import Units
from factorworks.portfolios.equities import excess
from factorworks.readers.files import returns_in
from factorworks.readers.tables import Table
from factorworks.risk_free import RISK_FREE, is_rate


def read_assets(
    file: Table,
    units: Units,
    returns: str,
    risk_free: str | None = None,
    columns: list[str] | None = None,
    decimal: str | None = None,
) -> pd.DataFrame:
    """The file's assets in percent, less its `risk_free` column if one is named.

    A column called RF is a risk-free rate, never a test asset.
    """
    if returns == "excess" and risk_free:
        raise InputError(f"{file.name}: excess returns need no risk-free rate. Are they total?")
    wanted = columns and [*columns, risk_free or RISK_FREE]
    table = returns_in(file, units, decimal, wanted)
    for name in [*(columns or []), *filter(None, [risk_free])]:
        if name not in table:
            raise InputError(f"{file.name}: {unknown('column', name, table.columns)}")
    if table.attrs.get("french"):
        actual = "excess" if "Mkt-RF" in table or (table.shape[1] == 1 and not columns) else "total"
        if returns != actual:
            raise InputError(f"{file.name} is French's, and holds {actual} returns, not {returns}.")
    assets = table.drop(columns=[c for c in table if c == risk_free or is_rate(c)])
    if assets.shape[1] == 0:
        raise InputError(f"{file.name} has no test assets.")
    return excess(assets, table[risk_free], file.name) if risk_free else assets
