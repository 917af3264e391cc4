"""An exhibit as its job saved it, and as the report shows it."""

import base64
import gzip
import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from factorworks.exhibits.contents import SHORT, Contents
from factorworks.exhibits.table import Cell, Table

FORMATS = {".csv": "CSV", ".tex": "LaTeX", ".pdf": "PDF"}
MEDIA = {".tex": "application/x-tex", ".pdf": "application/pdf", ".png": "image/png"}


class Download(NamedTuple):
    label: str
    file: str
    address: str  # the file itself, as a data URL


@dataclass(frozen=True)
class Entry:
    """An exhibit's place in the report, whether or not it was built."""

    study: str
    name: str
    title: str
    why_not_built: str = ""

    @property
    def key(self) -> str:
        return f"{self.study}.{self.name}"

    @property
    def number(self) -> str:
        """Table 3 for table3, and nothing for an exhibit that has no number in its paper."""
        match = re.fullmatch(r"(table|figure|appendix)([A-Z]?\d+)", self.name)
        return f"{match[1].title()} {match[2]}" if match else ""

    @property
    def heading(self) -> str:
        return f"{self.number}. {self.title}" if self.number else self.title


@dataclass(frozen=True)
class Saved:
    contents: Contents
    notes: list[str]
    inputs: list[str]
    period: str  # month, week and so on
    short: bool  # whether a sample is shorter than asked for
    table: Table | None
    picture: str  # a figure, as a data URL
    downloads: list[Download]

    @property
    def key(self) -> str:
        return f"{self.contents.study}.{self.contents.name}"

    @property
    def cells(self) -> list[Cell]:
        return self.table.cells if self.table else []

    @property
    def line_count(self) -> int:
        return len({(cell.section, cell.family, cell.line) for cell in self.cells})

    @property
    def caveats(self) -> list[str]:
        whole = self.contents.whole
        short = [SHORT] if self.short else []
        return [*whole.stand_ins, *whole.notes, *short]


def read_saved(layout_file: Path) -> Saved:
    layout = json.loads(layout_file.read_bytes())
    files = [Path(name) for name in layout["written"]]
    return Saved(
        contents=Contents.from_dict(layout["contents"]),
        notes=layout["notes"],
        inputs=layout["inputs"],
        period=layout["period"],
        short=layout["short"],
        table=Table.from_dict(layout) if "cells" in layout else None,
        picture="".join(download(file).address for file in files if file.suffix == ".png"),
        downloads=[download(file) for file in files if file.suffix in FORMATS],
    )


def download(path: Path) -> Download:
    """CSV files shrink tenfold with gzip. The page's script unpacks them on a click."""
    name, content, media = path.name, path.read_bytes(), MEDIA.get(path.suffix, "application/gzip")
    if path.suffix == ".csv":
        name, content = f"{name}.gz", gzip.compress(content, 6, mtime=0)
    address = f"data:{media};base64,{base64.b64encode(content).decode()}"
    return Download(FORMATS.get(path.suffix, ""), name, address)
