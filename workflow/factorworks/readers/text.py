"""Text files. The first lines and any irregular ones are split here; Arrow parses the rest."""

import csv
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from charset_normalizer import from_bytes
from numpy.typing import NDArray
from pyarrow import csv as arrow_csv

from factorworks.errors import InputError
from factorworks.frames.checks import option
from factorworks.frames.limits import check_cells
from factorworks.readers.grids import Column, Numbered, Row, Rows, Shape, filled

ENCODINGS = ["utf_8", "utf_16", "cp1252", "gb18030"]
# The comma comes last because it may be a decimal mark.
DELIMITERS = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas"}


def decode(content: bytes, name: str, encoding: str | None) -> tuple[str, str]:
    """A file's text, and the encoding that it was read in."""
    if encoding is not None:
        try:
            return content.decode(encoding).removeprefix("\ufeff"), encoding
        except (LookupError, UnicodeError) as error:
            raise InputError(f"{name} cannot be read as {encoding}: {error}.") from None
    best = from_bytes(content, cp_isolation=ENCODINGS).best()
    if best is None or "\0" in str(best)[:200]:
        raise InputError(
            f"{name} is neither text nor a format that is supported. Save it as CSV or, if it is "
            f"text, set {option('encoding')}."
        )
    return str(best), best.encoding.replace("_", "-")


class TextGrid:
    """A delimited text file."""

    def __init__(self, text: str, name: str) -> None:
        if "\r" in text:
            text = text.replace("\r\n", "\n").replace("\r", "\n")
        delimiter = _delimiter(text)
        self.separator = DELIMITERS.get(delimiter or "", "spaces")
        self.text = text if delimiter else "\n".join(map(_tabs_for_spaces, text.split("\n")))
        self.delimiter, self.name = delimiter or "\t", name

    def head(self, count: int | None) -> Numbered:
        return list(islice(self._split(_lines(self.text), 1), count))

    def rows(self, shape: Shape) -> Rows:
        start = sum(map(len, islice(_lines(self.text), shape.first - 1)))
        table, numbers, uneven = self._parse(self.text[start:].encode(), shape)
        check_cells(self.name, table.num_rows * shape.width)
        dated = _are_dates(table.column(shape.date_at), shape)
        others: Numbered = []
        if not dated.all():
            others = _as_rows(table.filter(~dated), numbers[~dated])
            table, numbers = table.filter(dated), numbers[dated]
        # A row may differ from the header by empty cells at its end alone.
        fitting = {
            n: shape.padded(row) for n, row in uneven if shape.dated(row) and shape.fits(row)
        }
        others += [(number, row) for number, row in uneven if number not in fitting]
        if fitting:
            cells = [
                [cell or None for cell in each] for each in zip(*fitting.values(), strict=True)
            ]
            numbers = np.concatenate([numbers, list(fitting)])
            order = np.argsort(numbers)
            table = pa.concat_tables([table, pa.table(cells, schema=table.schema)]).take(order)
            numbers = numbers[order]
        return Rows(numbers, table.columns, sorted(others))

    def _split(self, lines: Iterator[str], first: int) -> Iterator[tuple[int, Row]]:
        reader = csv.reader(lines, delimiter=self.delimiter, skipinitialspace=True)
        number = first
        try:
            for cells in reader:
                if filled(row := tuple(map(str.strip, cells))):
                    yield number, row
                number = first + reader.line_num
        except csv.Error as error:
            raise InputError(f"{self.name}, row {number}: {error}.") from None

    def _parse(self, body: bytes, shape: Shape) -> tuple[Any, NDArray[np.intp], Numbered]:
        """The rows as wide as the header, as columns of text; their numbers; and the other rows."""
        uneven: dict[int, str] = {}

        def set_aside(row: Any) -> str:
            uneven[shape.first + row.number - 1] = row.text
            return "skip"

        names = [str(at) for at in range(shape.width)]
        try:
            table = arrow_csv.read_csv(
                pa.py_buffer(body),
                # Arrow numbers the rows only when it reads them in turn.
                arrow_csv.ReadOptions(column_names=names, use_threads=False, block_size=2**24),
                arrow_csv.ParseOptions(
                    delimiter=self.delimiter,
                    newlines_in_values=b'"' in body,
                    ignore_empty_lines=False,
                    invalid_row_handler=set_aside,
                ),
                arrow_csv.ConvertOptions(
                    column_types=dict.fromkeys(names, pa.string()),
                    null_values=[""],
                    strings_can_be_null=True,
                    check_utf8=False,
                ),
            )
        except pa.ArrowException as error:
            raise InputError(f"{self.name} cannot be split into cells: {error}") from None
        for number, text in uneven.items():
            if text.count('"') % 2 and "\n" in text:
                raise InputError(f"{self.name}, row {number}: a quotation mark is never closed.")
        places = np.array(list(uneven), dtype=np.intp) - shape.first
        numbers = shape.first + np.delete(np.arange(table.num_rows + len(uneven)), places)
        rows = [row for n, text in uneven.items() for row in self._split(iter([text]), n)]
        return table, numbers, rows


def _lines(text: str) -> Iterator[str]:
    """The lines with their ends, without copying the whole text."""
    start = 0
    while start < len(text):
        end = text.find("\n", start) + 1 or len(text)
        yield text[start:end]
        start = end


def _delimiter(text: str) -> str | None:
    """The first delimiter that most lines with digits have; None for columns set off by spaces."""
    lines = [line[:2000] for line in islice(_lines(text), 300) if re.search(r"\d", line)]
    unquoted = [re.sub(r'"[^"]*"', "", line) for line in lines]
    for delimiter in DELIMITERS:
        if 2 * sum(delimiter in line for line in unquoted) >= len(lines):
            return delimiter
    return None


def _tabs_for_spaces(line: str) -> str:
    return "\t".join(re.findall(r'"[^"]*"|\S+', line) if '"' in line else line.split())


def _are_dates(cells: Column, shape: Shape) -> NDArray[np.bool_]:
    """Which cells are dates. Those written like the first need no closer look."""
    distinct = pc.unique(cells).drop_null()
    if len(distinct) and shape.is_date(distinct[0].as_py()):
        parts = re.findall(r"[0-9]+|[A-Za-z]+|.", distinct[0].as_py())
        alike = pc.match_substring_regex(distinct, f"^{''.join(map(_pattern, parts))}$")
        distinct = distinct.filter(pc.invert(alike))
    wrong = [cell for cell in distinct.to_pylist() if not shape.is_date(cell.strip(' "'))]
    if not wrong and not cells.null_count:
        return np.ones(len(cells), dtype=bool)
    return ~np.asarray(pc.is_in(cells, pa.array([*wrong, None], pa.string())))


def _pattern(part: str) -> str:
    """What stands for one part of a date in the dates like it."""
    if part.isdigit():
        return r"\d\d?" if len(part) <= 2 else rf"\d{{{len(part)}}}"
    return "[A-Za-z]+" if part.isalpha() and part.isascii() else rf"\x{{{ord(part):x}}}"


def _as_rows(table: Any, numbers: NDArray[np.intp]) -> Numbered:
    """The rows of an Arrow table that are not empty."""
    used = np.any([np.asarray(column.is_valid()) for column in table.columns], axis=0)
    cells = zip(*(column.to_pylist() for column in table.filter(used).columns), strict=True)
    rows = (tuple((cell or "").strip() for cell in row) for row in cells)
    return [(n, row) for n, row in zip(numbers[used].tolist(), rows, strict=True) if filled(row)]
