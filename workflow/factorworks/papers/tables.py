"""Tables that any paper may have: its inferred conventions, and how near its stand-ins come."""

import math

from factorworks.exhibits.context import Context
from factorworks.exhibits.statistics import STATISTICS
from factorworks.exhibits.table import Cell, Table
from factorworks.exhibits.text import number
from factorworks.papers.paper import load_paper


def conventions(context: Context) -> Table:
    rows = context.rows("", "conventions")
    paper = load_paper(rows[0]["paper"])
    meanings: list[Cell] = []
    counts: list[Cell] = []
    examples: list[Cell] = []
    for convention, row in zip(paper.conventions, rows, strict=True):
        name = convention.name
        row |= {"uses_future": convention.uses_future, "candidates": math.nan, "meaning": math.nan}
        meaning, future = context.cells(
            "", name, row, ["meaning", "uses_future"], section="What each one is"
        )
        meaning.text = meaning.note = convention.meaning
        meanings += [meaning, future]
        tried, *lost = context.cells(
            "", name, row, ["candidates", "lost", "gained"], section="What rests on it"
        )
        tried.text = tried.note = convention.tried
        counts += [tried, *lost]
        exhibit, *place = convention.example
        where = f"{exhibit.replace('table', 'Table ')}: {', '.join(place).replace('/', ', ')}"
        label = STATISTICS[place[2]].label if place[2] in STATISTICS else place[2]
        shown = f"{where.partition(':')[0]}: {context.in_words(place[0])}, {place[1]}, {label}"
        for column, head in (
            ("printed", "Printed"),
            ("with_it", "With it"),
            ("without_it", "Without it"),
        ):
            (cell,) = context.cells(
                "",
                name,
                row | {"evidence": row[column]},
                ["evidence"],
                column=column,
                head=head,
                section="One cell as an example",
                line=f"{name} ({shown})",
                note=where,
            )
            cell.text = number(cell.value, 3 if place[-1] == "AD" else 2)
            examples.append(cell)
    notes = [
        "These conventions were inferred from the printed numbers, so a match under them is a fit, "
        "not an independent confirmation; the more candidates were tried, the less it shows. We "
        "have not seen the authors' code.",
        f"Lost and gained are the printed cells, {paper.conventions_scope}, that leave and enter "
        "the tolerance when that one alone is dropped; the counts overlap.",
    ]
    if "gap published" in rows[0]:
        notes.append(
            "The scale of σ needs no data: Table 6's AD follows from its own Panel A to within "
            f"{rows[0]['gap published']:.4f} on this scale, and "
            f"{rows[0]['gap per-year']:.2f} with σ per year."
        )
    return context.table([*meanings, *counts, *examples], *notes)


def stand_ins(context: Context) -> Table:
    cells, rows = [], context.rows("", "nearness")
    for row in rows:
        cells += context.cells(
            "",
            row["panel"],
            row,
            ["cells", "share_within", "rank_correlation"],
            stand_ins=context.contents.whole.stand_ins,
            panel=row["exhibit"],
            section=row["exhibit"].replace("table", "Table "),
            line=context.in_words(row["panel"]),
        )
    if not rows:
        return context.table([], "No printed panel rests wholly on stand-in data in this run.")
    return context.table(
        cells,
        "Each line is a printed panel for which we have only substitute data or a shorter sample, "
        "under the inferred conventions. None of its cells counts as a match. The rank correlation "
        f"is between our order of its rows by {rows[0]['ranked_by']} and the printed order.",
    )
