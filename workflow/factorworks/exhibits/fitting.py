"""How wide a table is, and how to cut it into parts that fit a page. Widths are in ems."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import groupby
from typing import NamedTuple

from factorworks.exhibits.table import Section

GAP = 0.7  # between columns
HEAD = 5.0  # a head wraps beyond this width, unless its column is wider anyway
PROSE = 13.0  # a longer text may wrap, down to this width
# Computer Modern's letters, rounded up. Browsers' usual fonts are about as wide.
NARROW, WIDE = " .,:;'!|()[]-fijlrtI", "mwMW%&@#<>+=−×∞√"


class Widths(NamedTuple):
    """A column's width if its text wraps, and if it does not."""

    least: float
    natural: float


@cache
def width(text: str) -> float:
    return sum(map(_letter, text))


def wrapped(text: str, room: float) -> list[str]:
    """The lines that a text takes."""
    lines = [""]
    for word in text.split():
        longer = f"{lines[-1]} {word}".strip()
        if lines[-1] and width(longer) > room + 1e-6:
            lines.append(word)
        else:
            lines[-1] = longer
    return lines


def column_widths(sections: Sequence[Section]) -> list[Widths]:
    """Of the row labels and then of each column, for sections with the same heads."""
    lines = [line for section in sections for line in section.lines]
    columns = [_widths([label for _, label, _ in lines])]
    for at, (_, head) in enumerate(sections[0].heads):
        cells = _widths([cell.text for _, _, places in lines for cell in places[at]])
        needed = max(min(width(head), HEAD), _longest_word(head))
        columns.append(Widths(max(cells.least, needed), max(cells.natural, needed)))
    first = 1
    for group, count in sections[0].groups:
        own = columns[first : first + count]
        lacking = (_longest_word(group) - sum(each.least + GAP for each in own) + GAP) / count
        if lacking > 0:
            columns[first : first + count] = [Widths(a + lacking, b + lacking) for a, b in own]
        first += count
    return columns


def least_width(sections: Sequence[Section]) -> float:
    return sum(column.least + GAP for column in column_widths(sections)) - GAP


def shared_out(columns: Sequence[Widths], room: float) -> list[float]:
    """Each column's least width, and for those that wrap a share of the room that is left."""
    spare = room + GAP - sum(column.least + GAP for column in columns)
    wanted = sum(column.natural - column.least for column in columns)
    share = min(1.0, max(spare, 0) / wanted) if wanted else 0.0
    return [column.least + share * (column.natural - column.least) for column in columns]


def side_by_side(section: Section, room: float) -> Iterator[Section]:
    """A section in parts that each fit the room, cut between groups of heads where it can be."""
    labels, *columns = (column.least + GAP for column in column_widths([section]))
    room += GAP - labels
    runs: list[list[int]] = []
    for _, group in groupby(range(len(columns)), key=lambda at: section.heads[at][0]):
        run = list(group)
        runs += [run] if sum(columns[at] for at in run) <= room else [[at] for at in run]
    even = sum(columns) / math.ceil(sum(columns) / max(room, 1))
    parts: list[list[int]] = [[]]
    for run in runs:
        used, more = (sum(columns[at] for at in each) for each in (parts[-1], run))
        if parts[-1] and (used + more > room or used + more / 2 > even):
            parts.append([])
        parts[-1] += run
    for part in parts:
        yield replace(
            section,
            heads=[section.heads[at] for at in part],
            lines=[
                (family, label, [places[at] for at in part])
                for family, label, places in section.lines
            ],
        )


def _letter(char: str) -> float:
    if char in NARROW:
        return 0.38
    if char in WIDE:
        return 0.95
    if ord(char) >= 0x2E80:  # Chinese, Japanese and Korean
        return 1.0
    return 0.79 if char.isupper() else 0.54


def _longest_word(text: str) -> float:
    return max(map(width, text.split()), default=0)


def _widths(texts: list[str]) -> Widths:
    natural = max(map(width, texts), default=0)
    if natural <= PROSE:
        return Widths(natural, natural)
    return Widths(max(PROSE, *map(_longest_word, texts)), natural)
