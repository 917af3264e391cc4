"""Tables as plain text."""

import json
import textwrap
from pathlib import Path

from factorworks.exhibits.table import Section, Table


def to_text(table: Table) -> str:
    sections = [_section(section) for block in table.blocks().values() for section in block]
    paragraphs = [" ".join([*table.notes, table.in_csv]), *table.inputs]
    notes = [textwrap.fill(_printable(text), 100, break_on_hyphens=False) for text in paragraphs]
    return "\n\n".join([table.title, *sections, "\n".join(notes)])


def saved_table(path: Path) -> str:
    return to_text(Table.from_dict(json.loads(path.read_bytes())))


def _printable(text: str) -> str:
    """A name may hold control characters, and a copied number should have a plain minus."""
    return "".join(filter(str.isprintable, text)).replace("−", "-")


def _section(section: Section) -> str:
    rows = [["", *(head for _, head in section.heads)]]
    rows += [
        [label, *(" ".join(cell.text for cell in cells) for cells in places)]
        for _, label, places in section.lines
    ]
    rows = [list(map(_printable, row)) for row in rows]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = [
        "  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]).rstrip()
        for row in rows
    ]
    return "\n".join(filter(None, [f"{section.title} {section.sample}".strip(), *lines]))
