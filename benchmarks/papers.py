"""The papers' data as frames, built by the workflow's own stages."""

from functools import cache
from pathlib import Path

import pandas as pd

from factorworks.plan.settings import defaults
from support import built, plan
from timing import DATA

SETTINGS = defaults()
MODELS = SETTINGS["models"]


@cache
def table(name: str) -> pd.DataFrame:
    return built(plan(Path(), *DATA).data.job(name))["table"]


def panel(name: str) -> tuple[pd.DataFrame, pd.DataFrame]:
    """A set of test assets and the 17 factors, on their common months of the paper's sample."""
    series = {f: table(e["from"])[e["column"]] for f, e in SETTINGS["factors"].items()}
    both = pd.concat({"x": table(name), "f": pd.DataFrame(series)}, axis=1).sort_index()
    both = both.loc["1972":"2015"].dropna()
    return both["x"], both["f"]
