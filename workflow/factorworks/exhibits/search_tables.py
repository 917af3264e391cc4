"""Tables of the search over all subsets of the factors."""

from factorworks.exhibits.context import Context
from factorworks.exhibits.table import Table


def search_note(context: Context) -> str:
    count = context.rows(context.panels[0], "ranks")[0]["subsets"]
    return f"Percent per period. {count:,} models, on the factors' common periods."


def search(context: Context) -> Table:
    cells = []
    for panel in context.panels:
        for row in context.rows(panel, "frontier"):
            distance, best = context.cells(
                panel,
                f"{row['size']} factors",
                row,
                ["AD", "size"],
                stand_ins=context.contents.whole.stand_ins,
                line=str(row["size"]),
            )
            best.head, best.statistic = "Best model", ""
            best.text = best.note = " ".join(row["factors"]) or "none"
            cells += [distance, best]
    return context.table(cells, search_note(context), "The search flatters its winners' AD.")


def ranks(context: Context) -> Table:
    return context.model_table("ranks", ["size", "AD", "rank"], search_note(context))


def shapley(context: Context) -> Table:
    cells = []
    for panel in context.panels:
        for row in context.rows(panel, "shapley"):
            cells += context.cells(
                panel,
                row["factor"],
                row,
                ["shapley"],
                model="",
                stand_ins=context.contents.whole.stand_ins,
                section="",
                line=row["factor"],
                head=context.short_name(panel),
            )
    return context.table(
        cells,
        search_note(context),
        "A factor's value is its mean reduction in AD over all orders of adding the factors.",
    )


def holdout(context: Context) -> Table:
    cells = []
    for panel in context.panels:
        for row in context.rows(panel, "holdout"):
            for part, keys in (("early", ["AD_early"]), ("late", ["AD_late", "rank_late"])):
                cells += context.cells(
                    panel,
                    row["label"],
                    row,
                    keys,
                    stand_ins=context.contents.whole.stand_ins,
                    sample=row[part],
                    note=" ".join(row["factors"]),
                    group=part.title(),
                )
    return context.table(
        cells,
        search_note(context),
        "The best model of each size is chosen on the early periods, then refitted and ranked "
        "among all the subsets on the late ones.",
        in_csv="The CSV file names each model's factors.",
    )
