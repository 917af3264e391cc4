"""The notes of a table of results, gathered for the foot of an exhibit."""

from collections.abc import Iterable, Mapping
from typing import Any

from factorworks.names import distinct


def reasons(rows: Iterable[Mapping[Any, Any]], key: str = "model") -> list[str]:
    """Each sentence in the rows' notes, once. One that is not true of every row says which."""
    holders: dict[str, list[str]] = {}
    everyone = set()
    for row in rows:
        everyone.add(row[key])
        for sentence in filter(None, row["note"].split(". ")):
            holders.setdefault(sentence, []).append(row[key])
    return [
        f"{sentence}."
        if set(names) == everyone
        else f"{sentence} ({', '.join(distinct([names]))})."
        for sentence, names in holders.items()
    ]
