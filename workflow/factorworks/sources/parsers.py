"""The publishers' layouts. Each parser gives one wide frame by month, with returns in percent.

Sorted portfolios are named `<sort>/<rank>`, lowest rank first.
"""

import io
import re
import zlib
from collections.abc import Callable, Mapping, Sequence
from datetime import date as Date
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np
import pandas as pd

from factorworks.errors import InputError, unknown
from factorworks.sources.archives import open_member, read_members
from factorworks.sources.french import read_french
from factorworks.sources.locate import not_data

Parser = Callable[..., pd.DataFrame]
PARSERS: dict[str, Parser] = {}
BROKEN = (ValueError, LookupError, TypeError, EOFError, BadZipFile, zlib.error)


def parser(function: Parser) -> Parser:
    PARSERS[function.__name__] = function
    return function


def parse(name: str, path: Path, part: str, options: Mapping[str, Any]) -> pd.DataFrame:
    """One file of a source. A file in any other layout is an InputError."""
    from python_calamine import CalamineError

    if name not in PARSERS:
        raise unknown("parser", name, PARSERS)
    if problem := not_data(path):
        raise InputError(f"{path} {problem}")
    try:
        frame = PARSERS[name](path, part, **options)
        if frame.empty or frame.isna().all().any():
            raise ValueError("a series has no values")
        if frame.index.has_duplicates:
            raise ValueError(f"{frame.index[frame.index.duplicated()][0]} appears twice")
    except InputError:
        raise
    except (*BROKEN, CalamineError) as error:
        raise InputError(f"{path} is not in its publisher's layout: {error}") from None
    return frame.sort_index()


@parser
def french(path: Path, part: str) -> pd.DataFrame:
    return read_french(path)


@parser
def french_grid(path: Path, part: str) -> pd.DataFrame:
    """A 5 × 5 sort, with portfolios named (size, characteristic)."""
    names = [f"({i},{j})" for i in range(1, 6) for j in range(1, 6)]
    return read_french(path).set_axis(names, axis=1)


@parser
def french_deciles(path: Path, part: str) -> pd.DataFrame:
    deciles = read_french(path).iloc[:, -10:]
    if not (deciles.columns[0].startswith("Lo") and deciles.columns[-1].startswith("Hi")):
        raise ValueError("its last ten columns are not deciles")
    return deciles.set_axis([f"{part}/{rank}" for rank in range(1, 11)], axis=1)


@parser
def q_factors(path: Path, part: str) -> pd.DataFrame:
    table = pd.read_csv(path)
    factors = table[["R_ME", "R_IA", "R_ROE", "R_EG"]].astype(float)
    return factors.set_axis(_months(table["year"], table["month"]))


@parser
def hxz(
    path: Path, part: str, anomalies: Mapping[str, Sequence[str]], by_size: bool = False
) -> pd.DataFrame:
    """Deciles, or 3 × 5 sorts named `<anomaly>/<size group>/<quintile>`."""
    names, prefix = anomalies[part], "portf_me" if by_size else "portf"
    members = read_members(path, [f"{prefix}_{name}_monthly_*.csv" for name in names])
    sorts = []
    for name, member in zip(names, members, strict=True):
        table = pd.read_csv(io.BytesIO(member))
        ranks = [c for c in table.columns if c.startswith("rank_") and c != "rank_ME"]
        table.index = _months(table["year"], table["month"])
        wide = table.pivot(columns=["rank_ME"] * by_size + ranks, values="ret_vw").sort_index(
            axis=1
        )
        labels = ["/".join(map(str, [name, *np.atleast_1d(key)])) for key in wide.columns]
        sorts.append(wide.astype(float).set_axis(labels, axis=1))
    return pd.concat(sorts, axis=1)


@parser
def kozak(path: Path, part: str, characteristics: Sequence[str]) -> pd.DataFrame:
    members = read_members(path, [f"ret10_{name}.csv" for name in characteristics])
    sorts = []
    for name, member in zip(characteristics, members, strict=True):
        table = pd.read_csv(io.BytesIO(member))
        deciles = table[[f"p{rank}" for rank in range(1, 11)]].to_numpy(float)
        labels = [f"{name}/{rank}" for rank in range(1, 11)]
        sorts.append(pd.DataFrame(100 * deciles, _dates(table["date"], "%m/%Y"), labels))
    return pd.concat(sorts, axis=1)


@parser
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
    if sheet is None:
        table = pd.read_csv(path, index_col=date, dtype={date: str})
    else:
        cells = pd.read_excel(path, sheet, header=None, index_col=0, engine="calamine")
        header = list(cells.index).index(date)
        table = cells.iloc[header + 1 :].set_axis(list(cells.iloc[header]), axis=1)
        table = table[table.index.notna()]
    table = table if columns is None else table[list(columns)]
    percent = table.to_numpy(float) * {"percent": 1, "decimal": 100}[units]
    return pd.DataFrame(percent, _dates(table.index, date_format), list(table.columns))


@parser
def fred(path: Path, part: str, usd_per_unit: Sequence[str]) -> pd.DataFrame:
    """USD per unit at each month's last quote. An unfinished month is left out."""
    table = pd.read_csv(path, index_col=0, na_values=".")
    quotes = (
        table.iloc[:, 0]
        .astype(float)
        .set_axis(pd.to_datetime(table.index.astype(str), format="%Y-%m-%d"))
    )
    quotes = quotes.sort_index()
    last = quotes.groupby(pd.DatetimeIndex(quotes.index).to_period("M")).last()
    if (quotes.index[-1] + pd.offsets.BDay()).month == quotes.index[-1].month:
        last = last.iloc[:-1]
    return (last if part in usd_per_unit else 1 / last).to_frame(part)


@parser
def verdelhan(path: Path, part: str, countries: Mapping[str, str]) -> pd.DataFrame:
    """`change/<code>`, in log units per USD, and `differential/<code>`: monthly decimals."""
    kinds = {"change": "Changes in Exchange Rates", "differential": "Interest Rate Differences"}
    sheets = pd.read_excel(path, list(kinds.values()), index_col=0, engine="calamine")
    series = {
        f"{kind}/{code}": sheets[sheet][country].astype(float)
        for kind, sheet in kinds.items()
        for code, country in countries.items()
    }
    table = pd.DataFrame(series)
    return table.set_axis(_dates(table.index, "%Y-%m-%d"))


@parser
def bis(path: Path, part: str, areas: Mapping[str, str]) -> pd.DataFrame:
    """Monthly policy rates in percent per year. The file is streamed: most of it is daily."""
    with open_member(path, "*.csv") as member:
        lines = io.BufferedReader(member, 1 << 20)  # type: ignore[type-var]
        kept = [lines.readline(), *(line for line in lines if b"M: Monthly" in line)]
    table = pd.read_csv(io.BytesIO(b"".join(kept)), dtype=str)
    table.columns = [re.split(":", name)[0] for name in table.columns]
    table = table[table["FREQ"] == "M: Monthly"].assign(area=table["REF_AREA"].str[:2])
    rates = table.pivot(index="TIME_PERIOD", columns="area", values="OBS_VALUE")
    values = rates[list(areas.values())].to_numpy(float)
    return pd.DataFrame(values, _dates(rates.index, "%Y-%m"), list(areas))


def _months(year: pd.Series, month: pd.Series) -> pd.PeriodIndex:
    if not month.between(1, 12).all():
        raise ValueError("a month is not between 1 and 12")
    return pd.PeriodIndex.from_ordinals(12 * (year.to_numpy(int) - 1970) + month - 1, freq="M")


def _dates(cells: pd.Series | pd.Index, date_format: str) -> pd.PeriodIndex:
    """Months from spreadsheet dates, or from text or whole numbers in the given format."""
    texts = [cell if isinstance(cell, Date) else str(cell) for cell in cells]
    return pd.to_datetime(pd.Index(texts, dtype=object), format=date_format).to_period("M")
