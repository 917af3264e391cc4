"""Build one set of portfolios by its recipe."""

import pandas as pd

from factorworks.errors import InputError
from factorworks.frames.periods import span
from factorworks.portfolios.currencies import currency_portfolios, public_quotes
from factorworks.portfolios.equities import excess, matching, size_neutral_factor, spreads
from factorworks.risk_free import RISK_FREE
from factorworks.stages.store import Inputs, Spec, Tables


def run(inputs: Inputs, spec: Spec) -> Tables:
    """`table` holds excess returns. Quotes come as `spot` and `forward` instead."""
    given, recipe = [inputs[name] for name in spec["from"]], spec["recipe"]
    if recipe == "public-quotes":
        spot, forward = public_quotes(*(each["table"] for each in given))
        return {"spot": spot, "forward": forward}
    if recipe == "quotes":
        return {name: given[0][name] for name in ("spot", "forward")}
    if recipe == "currencies":
        quotes = given[0]["spot"], given[0]["forward"]
        built = currency_portfolios(*quotes, spec["numeraire"], spec.get("base", "USD"))
        tables = {"table": _cut(built.returns, spec), "factors": _cut(built.factors, spec)}
        return tables | {"dropped": built.dropped}
    table = _cut(given[0]["table"], spec)
    table = matching(table, spec["keep"]) if "keep" in spec else table
    if recipe == "excess":
        return {"table": excess(table, given[1]["table"][RISK_FREE], spec["name"]), "total": table}
    if recipe == "complete":
        complete = table.dropna(axis=1)
        if complete.empty:
            raise InputError(f"{spec['name']}: no series is complete over {span(table.index)}.")
        return {"table": complete}
    build = {
        "unchanged": pd.DataFrame,
        "spreads": spreads,
        "size-neutral-factor": size_neutral_factor,
    }
    return {"table": build[recipe](table)}  # type: ignore[operator]


def _cut(table: pd.DataFrame, spec: Spec) -> pd.DataFrame:
    start, end = (spec.get(key) and str(spec[key]) for key in ("start", "end"))
    return table.loc[start:end]
