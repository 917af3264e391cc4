"""Any publisher's plain table, with a column of dates and a column per series."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from factorworks.errors import require_known
from factorworks.sources.months import from_cells


def wide(
    path: Path,
    part: str,
    date: str,
    date_format: str,
    units: str,
    columns: Sequence[str] | None = None,
    sheet: str | int | None = None,
) -> pd.DataFrame:
    """A CSV file, or a sheet whose header is the row that starts with `date`."""
    require_known("value of the option `units`", [units], ["percent", "decimal"])
    if sheet is None:
        table = pd.read_csv(path, dtype={date: str})
        require_known("column in the option `date`", [date], table.columns)
        table = table.set_index(date)
    else:
        cells = pd.read_excel(path, sheet, header=None, index_col=0, engine="calamine")
        require_known("heading in the option `date`", [date], cells.index.map(str))
        header = list(cells.index).index(date)
        table = cells.iloc[header + 1 :].set_axis(list(cells.iloc[header]), axis=1)
        table = table[table.index.notna()]
    if columns is not None:
        require_known("column in the option `columns`", columns, table.columns)
        table = table[list(columns)]
    percent = table.to_numpy(float) * {"percent": 1, "decimal": 100}[units]
    return pd.DataFrame(percent, from_cells(table.index, date_format), list(table.columns))
