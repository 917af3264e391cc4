"""Tables of the factors alone, which need no test assets."""

from typing import Any

from factorworks.exhibits.context import Context
from factorworks.exhibits.reasons import reasons
from factorworks.exhibits.statistics import loading_keys
from factorworks.exhibits.table import Table
from factorworks.names import distinct

MOMENTS = ["mean", "sd", "t", "t_NW", "SR", "skewness", "kurtosis", "AR1", "T"]
SPANNING = ["alpha", "t", "p", "t_OLS", "R2", "SR_without", "SR_with"]
JOINT = ["F", "p", "tested", "SR_without", "SR_with"]
# With more models, each is shown against the best one and the user's own.
MOST_MODELS_PAIRED = 5


def describe(context: Context) -> Table:
    cells, rows, labels = [], context.rows("", "moments"), context.contents.whole.stand_ins
    for row in rows:
        cells += context.cells("", row["series"], row, MOMENTS, stand_ins=labels, section="Moments")
        cells += context.cells("", row["series"], row, ["min", "max"], stand_ins=labels, line="")
    order = [row["series"] for row in rows]
    for row in context.rows("", "factor_correlations"):
        name, other = row["series"], row["other"]
        if order.index(other) < order.index(name):
            place = {"section": "Correlations", "panel": "correlations", "head": other}
            cells += context.cells(
                "", name, row, ["correlation"], stand_ins=labels, column=other, **place
            )
    return context.table(
        cells,
        "Each factor is on all its periods, and each correlation on those of its pair. The mean "
        "and sd are in percent per period, and SR is the Sharpe ratio per period. t is the "
        "mean's ordinary t-statistic, and t (NW) Newey and West's. Kurtosis is in excess of 3.",
        *reasons(rows, "series"),
    )


def spanning(context: Context) -> Table:
    """For each candidate, its alphas and then its loadings; for several, also a joint test."""
    cells, labels = [], context.contents.whole.stand_ins
    for row in context.rows("", "spanning"):
        factor = row["factor"]
        for keys, section in ((SPANNING, factor), (loading_keys(row), f"{factor}: loadings")):
            cells += context.cells(
                "", row["model"], row, keys, stand_ins=labels, panel=factor, section=section
            )
    joint = context.rows("", "joint_spanning")
    for row in joint:
        place: dict[str, Any] = {"panel": "joint", "section": "All these factors together"}
        cells += context.cells("", row["model"], row, JOINT, stand_ins=labels, **place)
    return context.table(
        cells,
        "Each factor is regressed on a model's other factors. α is in percent per period, t and p "
        "are Newey and West's, and SR is the model's highest Sharpe ratio per period without and "
        "with the factor.",
        "F tests that all the alphas are zero, allowing for heteroskedasticity." if joint else "",
        *reasons(joint),
    )


def squared_sharpe(context: Context) -> Table:
    rows = [row for row in context.rows("", "squared_sharpe") if row["other"] in context.models]
    ratios = {row["model"]: row["Sh2"] for row in rows}
    shown = list(ratios)
    if len(shown) > MOST_MODELS_PAIRED:
        shown = distinct([context.own_models, [max(ratios, key=ratios.__getitem__)]])
    cells = []
    for row in rows:
        model, other = row["model"], row["other"]
        cells += context.cells(
            "",
            f"{model} less {other}",
            row,
            ["Sh2", "Sh2_other", "Sh2_difference", "p", "nested"],
            model=model,
            stand_ins=context.contents.models[other].stand_ins,
            section=f"{context.marked(model)} against each other model",
            line=context.marked(other) if model in shown else "",
        )
    lags = rows[0]["lags"] if rows else 0
    return context.table(
        cells,
        "Sh² is the highest squared Sharpe ratio per period of a model's factors, adjusted for "
        "bias. A positive difference favours the model in the heading. p is that of Barillas, Kan, "
        "Robotti and Shanken's (2020) test of equal ratios, "
        + (f"with {lags} Newey-West lags." if lags else "robust to heteroskedasticity."),
        "" if rows else "There is no pair of models to compare.",
        *reasons(rows, "other"),
        in_csv="The CSV file has every pair.",
    )


def probabilities(context: Context) -> Table:
    cells, labels = [], context.contents.whole.stand_ins
    for name, key, section in (
        ("likeliest", "factors", "The likeliest models"),
        ("inclusion", "factor", "Each factor's probability of being in the model"),
    ):
        for row in context.rows("", name):
            head = f"s = {row['prior']}"
            place = {"panel": name, "section": section, "column": head, "head": head}
            cells += context.cells("", row[key], row, ["probability"], stand_ins=labels, **place)
    facts = context.rows("", "likeliest")[0]
    return context.table(
        cells,
        f"Posterior probabilities among {facts['subsets']:,} subsets of the factors, all equally "
        "likely beforehand. A subset is a model that gives the other factors zero alphas (Barillas "
        "and Shanken 2018). The prior's s is the root of a model's expected squared Sharpe ratio, "
        "per year.",
        facts["spanned"] and f"Left out as portfolios of other factors: {facts['spanned']}.",
    )
