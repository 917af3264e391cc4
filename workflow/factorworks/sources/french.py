"""Read the files of Ken French's data library, as downloaded or saved again from Excel."""

import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import numpy as np
import pandas as pd

from factorworks.arrays import Array
from factorworks.errors import InputError
from factorworks.frames.codes import FRENCH_CODES
from factorworks.frames.dated import dated
from factorworks.sources.archives import first_bytes, read_members

# A header with no name over the dates, then rows that start with a year, month or day. Empty
# lines belong to the table when more rows follow them.
_ROW = r'[ \t"]*\d{4}(?:\d\d){0,2}[ \t"]*,[^\n]*\n'
_TABLE = re.compile(rf'^[ \t"]*,([^\n]*[^\s,][^\n]*)\n((?:(?:[ \t,]*\n)*+{_ROW})++)', re.MULTILINE)
_STRAY = re.compile(r"^ *\d+ *$|^[^,\n]{0,12}, *-?\d*\.\d+[-\d., ]*$", re.MULTILINE)
_VINTAGE = re.compile(r"using the (\d{6} \w+) database")
_SIGNS = re.compile(r"This file was created|Missing data are indicated by -99|Kenneth R\. French")


def read_french(path: Path, table: int = 0) -> pd.DataFrame:
    """One table of a file, in percent, with NaN for missing values.

    `attrs["vintage"]` is the database that the preamble names, such as "202605 CRSP".
    """
    zipped = first_bytes(path).startswith(b"PK")
    content = read_members(path, ["*.csv"])[0] if zipped else path.read_bytes()
    text = content.decode("latin-1").replace("\r\n", "\n").replace("\r", "\n") + "\n"
    found = next(islice(_tables(text, path.name), table, None), None)
    if found is None:
        which = "no table" if table == 0 else f"no table {table} (the first is 0)"
        raise InputError(f"{path.name} has {which} in the layout of Ken French's data library.")
    names = [french_name(cell.strip(' \t"')) for cell in found[1].rstrip(", \t").split(",")]
    rows = [row for row in found[2].replace('"', "").splitlines() if row.strip(", \t")]
    frame = without_missing_codes(dated(_frame(rows, names, path.name), path.name))
    frame.attrs["vintage"] = vintage(text[: found.start()])
    return frame


def is_french(text: str) -> bool:
    """Whether the text around a table is the library's."""
    return bool(_SIGNS.search(text))


def vintage(preamble: str) -> str:
    """The database that a preamble names, or ''."""
    match = _VINTAGE.search(preamble)
    return match[1] if match else ""


def french_name(header: str) -> str:
    """Undo Excel's reading of the decile `Dec 2` as a date."""
    return re.sub(r"^(?:0?(\d)-Dec|\d{4}-12-0(\d))$", lambda m: f"Dec {m[1] or m[2]}", header)


def without_missing_codes(frame: pd.DataFrame) -> pd.DataFrame:
    """NaN in place of -99.99 and -999."""
    return frame.mask(np.isin(frame.to_numpy(), FRENCH_CODES))


def _tables(text: str, name: str) -> Iterator[re.Match[str]]:
    """The tables in order, found one at a time.

    Refuses numbers outside a table, which mean that one was cut short or passed over.
    """
    start = 0
    for table in _TABLE.finditer(text):
        before, start = text[start : table.start()], table.end()
        if stray := _STRAY.search(before + text[start : text.find("\n", start) + 1]):
            raise InputError(f"{name}: the table is damaged at {stray[0].strip()[:40]!r}.")
        yield table


def _frame(rows: list[str], names: list[str], name: str) -> pd.DataFrame:
    """Rows of text as a frame indexed by their first cells."""
    try:
        cells: Array = np.loadtxt(rows, delimiter=",", usecols=range(len(names) + 1), ndmin=2)
    except ValueError:
        return _text_frame(rows, names, name)
    return pd.DataFrame(cells[:, 1:], index=cells[:, 0].astype(np.int64), columns=names)


def _text_frame(rows: list[str], names: list[str], name: str) -> pd.DataFrame:
    """The cells as text, for a table with empty or wrong cells."""
    cells = [row.split(",")[: len(names) + 1] for row in rows]
    for row in cells:
        if len(row) <= len(names):
            raise InputError(f"{name}: the row for {row[0].strip()} is cut short.")
    return pd.DataFrame([row[1:] for row in cells], [row[0] for row in cells], names)
