"""Tables of inference and robustness that neither paper has."""

from factorworks.exhibits.context import Context
from factorworks.exhibits.table import Table


def bootstrap_note(context: Context) -> str:
    row = context.rows(context.panels[0], "intervals")[0]
    return (
        f"Percent per period, on the models' common periods. {row['draws']:,} stationary block "
        f"bootstrap draws (seed {row['seed']}), the same for all models. The 90% intervals are for "
        "the root of a model's expected AD² in a sample of this length."
    )


def intervals(context: Context) -> Table:
    return context.model_table(
        "intervals",
        ["AD", "low", "high", "p_best", "p_set", "in_set"],
        f"{bootstrap_note(context)} The set is the 90% model confidence set.",
    )


def differences(context: Context) -> Table:
    """The page sets each model against the one with the lowest AD; the CSV file has every pair."""
    cells = []
    for panel in context.panels:
        for row in context.rows(panel, "differences"):
            model, other = row["model"], row["other"]
            if other not in context.models:
                continue
            line = f"{context.marked(model)} less {context.marked(other)}"
            cells += context.cells(
                panel,
                f"{model} less {other}",
                row,
                ["difference", "low", "high"],
                model=model,
                stand_ins=context.contents.models[other].stand_ins,
                line=line if row["against_best"] else "",
            )
    return context.table(
        cells,
        f"{bootstrap_note(context)} Each model is set against the one with the lowest AD. "
        "Each interval is for one pair, with no allowance for having picked the best: the model "
        "confidence set makes that allowance.",
        in_csv="The CSV file has every pair.",
    )


def since(context: Context) -> Table:
    benchmark = context.rows(context.panels[0], "since")[0]["benchmark"]
    return context.model_table(
        "since",
        ["AD", "RMSE_alpha", "RMSE_se", "T", "AD_benchmark", "AD_gap"],
        "Percent per period, each model as far as its factors run. AD is larger on a shorter "
        f"sample, so compare each model with the benchmark, {benchmark}, on the same periods.",
    )
