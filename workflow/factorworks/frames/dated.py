"""Turn any table of returns into the one form that the rest of the package takes."""

from collections import Counter
from collections.abc import Iterable

import numpy as np
import pandas as pd

from factorworks.arrays import Array
from factorworks.errors import InputError
from factorworks.frames.date_columns import split_dates
from factorworks.frames.limits import check_size
from factorworks.frames.periods import label, ordinals, to_periods

Data = pd.DataFrame | pd.Series | np.ndarray

UNLABELLED = "row"

# How statistics packages and data vendors write a missing number, in lower case.
MISSING = frozenset(
    {"", ".", "..", "-", "--", "–", "—", "na", "n/a", "n.a.", "nan", "<na>", "nd", "null", "none"}
    | {"#n/a", "#na", "#n/a n/a", "\\n"}
)


def dated(data: Data, name: str) -> pd.DataFrame:
    """Float columns with unique names, on a sorted PeriodIndex, or undated on its own labels.

    `name` is what messages call the data. Missing values stay NaN.
    """
    labels, body = _split(data, name)
    check_size(name, periods=len(body), series=body.shape[1])
    index = _row_labels(data) if labels is None else to_periods(labels, name).rename(None)
    values = _numbers(body, index, name)
    if labels is not None and not index.is_monotonic_increasing:
        order = np.argsort(ordinals(index))
        index, values = index[order], values[order]
    frame = pd.DataFrame(values, index=index, columns=body.columns)
    frame.attrs = dict(getattr(data, "attrs", {}))
    return frame


def own_labels(data: Data, periods: pd.Index) -> pd.Index:
    """The caller's own labels, such as their Timestamps, for some periods that `align` gave."""
    labels, _ = _split(data, "the data")
    if labels is None:
        return data.index[periods] if isinstance(data, pd.DataFrame | pd.Series) else periods
    return labels[to_periods(labels, "the data").get_indexer(periods)]


def unique_names(columns: Iterable[object], name: str) -> list[str]:
    """Column names as stripped text. Refuses a name that occurs twice."""
    names = [
        (" ".join(map(str, column)) if isinstance(column, tuple) else str(column)).strip()
        for column in columns
    ]
    if len(set(names)) < len(names):
        twice = Counter(names).most_common(1)[0][0]
        raise InputError(f"{name} has more than one column named {twice!r}.")
    return names


def _row_labels(data: Data) -> pd.Index:
    """The integer labels of undated data. An array has none, which the index's name records."""
    if isinstance(data, np.ndarray) or data.index.dtype.kind not in "iu":
        return pd.RangeIndex(len(data), name=UNLABELLED)
    return data.index


def _split(data: Data, name: str) -> tuple[pd.Index | None, pd.DataFrame]:
    """The date labels and the other columns, less rows that have neither date nor values."""
    labels, body = split_dates(_as_frame(data, name), name)
    if labels is not None and labels.hasnans:
        used = labels.notna() | body.notna().any(axis=1).to_numpy()
        labels, body = labels[used], body[used]
    if len(body) == 0:
        raise InputError(f"{name} has no rows.")
    return labels, body


def _as_frame(data: Data, name: str) -> pd.DataFrame:
    """A frame with rows, and with unique text for column names."""
    if isinstance(data, pd.Series):
        data = data.to_frame(name if data.name is None else data.name)
    elif isinstance(data, np.ndarray) and data.ndim in (1, 2):
        data = pd.DataFrame(data)
    elif not isinstance(data, pd.DataFrame):
        hint = " Pick one table of it, such as [0]." if isinstance(data, dict) else ""
        raise InputError(
            f"{name} must be a DataFrame, a Series or an array of one or two dimensions, "
            f"not this {type(data).__name__}.{hint}"
        )
    if len(data) == 0:
        raise InputError(f"{name} has no rows.")
    given = data.columns.tolist()
    names = unique_names(given, name)
    return data if names == given else data.set_axis(names, axis=1)


def _numbers(body: pd.DataFrame, index: pd.Index, name: str) -> Array:
    """The values as floats, (T, N). Refuses text and infinities."""
    values = body.to_numpy()
    if values.dtype.kind in "fiu":
        values = values.astype(np.float64, copy=False)
    else:
        values = np.column_stack([_column(body[column], index, name) for column in body.columns])
    if np.isinf(values).any():
        row, column = np.argwhere(np.isinf(values))[0]
        raise InputError(
            f"{name}: column {body.columns[column]!r} is infinite in {label(index[row])}."
        )
    return values


def _column(cells: pd.Series, index: pd.Index, name: str) -> Array:
    """One column of any type as floats."""
    if cells.dtype.kind in "fiu":
        return cells.to_numpy(dtype=np.float64, na_value=np.nan)
    text = cells.astype("str").str.strip()
    numbers = pd.to_numeric(text, errors="coerce")
    wrong = (numbers.isna() & text.notna() & ~text.str.lower().isin(MISSING)).to_numpy()
    if wrong.any():
        row = int(wrong.argmax())
        raise InputError(
            f"{name}: column {cells.name!r} has the text {text.iloc[row]!r} in "
            f"{label(index[row])}, where a number should be."
        )
    return np.asarray(text.where(numbers.notna()).astype(np.float64), dtype=np.float64)
