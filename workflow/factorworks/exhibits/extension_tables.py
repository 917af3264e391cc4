"""Tables of inference and robustness that neither paper has."""

from factorworks.exhibits.context import Context
from factorworks.exhibits.table import Table


def bootstrap_note(context: Context) -> str:
    row = context.rows(context.panels[0], "models")[0]
    return (
        f"Percent per period, on the models' common periods. {row['draws']:,} stationary block "
        f"bootstrap draws (seed {row['seed']}), the same for all models. The 90% intervals are for "
        "the root of a model's expected AD² in a sample of this length."
    )


def intervals(context: Context) -> Table:
    note = f"{bootstrap_note(context)} The set is the 90% model confidence set."
    table = context.model_table("models", ["AD", "low", "high", "p_best", "p_set", "in_set"], note)
    for cell in table.cells:
        if cell.column == "in_set":
            cell.text = {1: "yes", 0: "no"}.get(cell.value, cell.text)  # type: ignore[call-overload]
    return table


def differences(context: Context) -> Table:
    """The page sets each model against the one with the lowest AD; the CSV file has every pair."""
    cells = []
    for panel in context.panels:
        best = min(context.rows(panel, "models"), key=lambda row: row["AD"])["model"]
        for row in context.rows(panel, "differences"):
            if row["model"] == best:
                turned = {
                    "difference": -row["difference"],
                    "low": -row["high"],
                    "high": -row["low"],
                }
                row |= turned | {"model": row["other"], "other": best}
            line = f"{context.marked(row['model'])} less {context.marked(best)}"
            cells += context.cells(
                panel,
                f"{row['model']} less {row['other']}",
                row,
                ["difference", "low", "high"],
                row["model"],
                labels=context.spec["models"].get(row["other"], {}).get("labels", []),
                line=line * (row["other"] == best),
            )
    return context.table(
        cells,
        f"{bootstrap_note(context)} The page sets each model against the one with the lowest AD, "
        "and the CSV file has every pair. Each interval is for one pair, with no allowance for "
        "having picked the best: the model confidence set makes that allowance.",
    )


def since(context: Context) -> Table:
    benchmark = context.rows(context.panels[0], "since")[0]["benchmark"]
    return context.model_table(
        "since",
        ["AD", "RMSE_alpha", "RMSE_se", "T", "AD_benchmark", "AD_gap"],
        "Percent per period, each model as far as its factors run. AD is larger on a shorter "
        f"sample, so compare each model with the benchmark, {benchmark}, on the same periods.",
    )


def spanning(context: Context) -> Table:
    rows = context.rows("", "spanning")
    cells = [
        cell
        for row in rows
        for cell in context.cells(
            "",
            row["model"],
            row,
            ["alpha", "t", "p", "R2", "SR_without", "SR_with"],
            panel=row["factor"],
            section=row["factor"],
            labels=context.spec["labels"],
        )
    ]
    return context.table(
        cells,
        "Each factor is regressed on a model's other factors. α is in percent per period, t is "
        "Newey-West's, and SR is the model's maximum Sharpe ratio per period without and with it.",
        f"Not built: {rows[0]['absent']} (source missing)." * bool(rows[0]["absent"]),
    )
