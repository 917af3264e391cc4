"""Tables of the search over all subsets of the factors."""

from factorworks.exhibits.context import Context
from factorworks.exhibits.table import Table


def search_note(context: Context) -> str:
    row = context.rows(context.panels[0], "ranks")[0]
    absent = f" Not searched, for a missing source: {row['absent']}." * bool(row["absent"])
    return f"Percent per period. {row['subsets']:,} models, on the factors' common periods.{absent}"


def search(context: Context) -> Table:
    cells = []
    for panel in context.panels:
        for row in context.rows(panel, "frontier"):
            names, shared = " ".join(row["factors"]) or "none", {"labels": context.spec["labels"]}
            label = f"{row['size']} factors"
            cells += context.cells(panel, label, row, ["AD"], line=str(row["size"]), **shared)
            listed = {"text": names, "note": names, "head": "Best model", "line": str(row["size"])}
            cells += context.cells(panel, label, row, ["size"], **listed, **shared)
    return context.table(cells, search_note(context), "The search flatters its winners' AD.")


def ranks(context: Context) -> Table:
    return context.model_table("ranks", ["size", "AD", "rank"], search_note(context))


def shapley(context: Context) -> Table:
    cells = [
        cell
        for panel in context.panels
        for row in context.rows(panel, "shapley")
        for cell in context.cells(
            panel,
            row["factor"],
            row,
            ["shapley"],
            "",
            section="",
            line=row["factor"],
            head=context.short_name(panel),
            labels=context.spec["labels"],
        )
    ]
    return context.table(
        cells,
        search_note(context),
        "A factor's value is its mean reduction in AD over all orders of adding the factors.",
    )


def holdout(context: Context) -> Table:
    cells = []
    for panel in context.panels:
        for row in context.rows(panel, "holdout"):
            shared = {"labels": context.spec["labels"], "note": " ".join(row["factors"])}
            for columns, sample in ((["AD_early"], "early"), (["AD_late", "rank_late"], "late")):
                values = row | {"sample": row[sample]}
                cells += context.cells(
                    panel, row["label"], values, columns, group=sample.title(), **shared
                )
    return context.table(
        cells,
        search_note(context),
        "The best model of each size is chosen on the early periods, then refitted and ranked "
        "among all the subsets on the late ones. The CSV file names its factors.",
    )
