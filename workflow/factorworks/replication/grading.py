"""Each printed number beside ours, with a status and a reason."""

import math
import re
from collections.abc import Collection, Mapping
from typing import Any

import pandas as pd

from factorworks.exhibits.table import KEY, Cell
from factorworks.replication.printed import cell_name
from factorworks.replication.tolerances import tolerance

COLUMNS = [*KEY, "published", "replicated", "tolerance", "status", "note"]
# Gaps that share a question which results/fusing/open-questions takes up, by cell name.
OPEN_QUESTIONS = {
    r"fusing/table3/.*/in-sample/.*/(GRS|p)": "the paper's currency GRS",
    r"fusing/.*/out-of-sample/.*/(GRS|p)": "the paper's out-of-sample GRS",
    r"fusing/table2/cross-numeraire/HML/.*": "the paper's HML across numeraires",
    r"fusing/table3/.*/in-sample/RX-HML/SR": "the paper's Sharpe ratio of RX and HML",
    r"fusing/.*/out-of-sample/(RP-PCA|I?SR-PCA|EW|OW)/.*": "how the paper picks γ out of sample",
}
VINTAGE = "Data vintage: it matches on another vintage of French's files."
CURRENCIES = "On the public currency panel."


def paper_cells(
    tables: Mapping[str, Mapping[str, Any]], conventions: Collection[str]
) -> dict[tuple[str, ...], Cell]:
    """The cells of saved tables (by `<paper>.<exhibit>`) under some conventions, by KEY."""
    return {
        (*name.split("."), cell["panel"], cell["row"], cell["column"]): Cell(**cell)
        for name, table in tables.items()
        for cell in table["cells"]
        if cell["convention"] in conventions
    }


def grade(
    printed: pd.DataFrame,
    tables: Mapping[str, Mapping[str, Any]],
    absent: Mapping[str, str],
    vintage_sensitive: Collection[str],
) -> pd.DataFrame:
    """`absent` says why an exhibit, or a set of assets, was not built."""
    cells = paper_cells(tables, ("", "published"))
    found = [cells.get(key) for key in map(tuple, printed[KEY].to_numpy())]
    graded = printed.assign(replicated=[cell.value if cell else math.nan for cell in found])
    graded["replicated"] *= _signs(graded)
    graded["tolerance"] = list(
        map(tolerance, graded["paper"], graded["column"], graded["published"])
    )
    verdicts = [
        _verdict(row, cell, absent, vintage_sensitive)
        for row, cell in zip(graded.to_dict("records"), found, strict=True)
    ]
    graded["status"], graded["note"] = zip(*verdicts, strict=True)
    return graded[COLUMNS]


def _signs(graded: pd.DataFrame) -> pd.Series:
    """A factor's sign is arbitrary, so each in fusing Table 2 takes the printed one's."""
    factors = graded.query("paper == 'fusing' and exhibit == 'table2' and column in ('RX', 'HML')")
    agreement = (factors["printed"] * factors["replicated"]).groupby(
        [factors["panel"], factors["row"]]
    )
    return 1 - 2 * (agreement.transform("sum") < 0).reindex(graded.index, fill_value=False)


def _verdict(
    row: Mapping[Any, Any], cell: Cell | None, absent: Mapping[str, str], sensitive: Collection[str]
) -> tuple[str, str]:
    if cell is None or cell.note.startswith("missing"):
        places = f"{row['paper']}.{row['exhibit']}", row["panel"].partition("/")[0]
        reasons = [
            *([cell.note] if cell else []),
            *(absent[key] for key in places if key in absent),
        ]
        return "unavailable", reasons[
            0
        ] if reasons else "a source of its factors or assets is missing"
    close = abs(row["replicated"] - row["printed"]) <= row["tolerance"]
    if cell.stand_in:
        return (
            "stand-in",
            f"{cell.stand_in} Sample {cell.sample}. {'Within' if close else 'Outside'} the "
            "tolerance.",
        )
    name = cell_name(row)
    notes = [CURRENCIES] * cell.public_quotes
    if close:
        return "match", " ".join(notes)
    if math.isnan(row["replicated"]):
        return "differs", " ".join([f"{cell.note}.", *notes])
    topics = [
        f": {topic}" for pattern, topic in OPEN_QUESTIONS.items() if re.fullmatch(pattern, name)
    ]
    reason = VINTAGE if name in sensitive else f"unexplained{''.join(topics[:1])}."
    return "differs", " ".join([reason, *notes])
