"""The papers' data as frames, built by the workflow's own functions."""

from pathlib import Path

import pandas as pd

from factorworks.config.files import defaults
from support import tables
from timing import DATA

SETTINGS = defaults()
MODELS = SETTINGS["models"]
TABLES = tables(Path(), *DATA)


def table(name: str) -> pd.DataFrame:
    return TABLES[name].frame


def panel(name: str) -> tuple[pd.DataFrame, pd.DataFrame]:
    """A set of test assets and the 17 factors, on their common months of the paper's sample."""
    series = {f: table(e["from"])[e["column"]] for f, e in SETTINGS["factors"].items()}
    both = pd.concat({"x": table(name), "f": pd.DataFrame(series)}, axis=1).sort_index()
    both = both.loc["1972":"2015"].dropna()
    return both["x"], both["f"]
