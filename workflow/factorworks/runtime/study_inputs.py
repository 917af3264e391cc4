"""A rule's test assets and factor files, opened as the study's data."""

from pathlib import Path
from typing import Any

from factorworks.analyses.study_data import Limits, StudyData
from factorworks.errors import located, require_known
from factorworks.frames.named import NamedTable
from factorworks.frames.rates import risk_free_columns
from factorworks.runtime.store import read_returns


def study_data(inputs: Any, params: Any) -> StudyData:
    """From the inputs `returns` and `factors`, and the params `models`, `factors` and `sample`."""
    sample = params.sample
    data = StudyData(
        returns=read_returns(inputs.returns) if hasattr(inputs, "returns") else None,
        factors=named_factors(inputs.factors, params.factors),
        models=params.models,
        limits=Limits(sample["start"], sample["end"]),
        common_sample=sample["common_sample"],
        model_limits={model: Limits(**dates) for model, dates in sample["model_samples"].items()},
    )
    return data.half(sample["half"]) if sample["half"] else data


def named_factors(paths: list[str], factors: dict[str, tuple[str, str]]) -> list[NamedTable]:
    """The factors under their own names, given the table and the column of each."""
    tables = []
    for path in map(Path, paths):
        table = read_returns(path)
        columns = {name: column for name, (home, column) in factors.items() if home == path.stem}
        with located(table.origin):
            require_known("column", columns.values(), table.frame.columns)
        frame = table.frame[list(columns.values())].set_axis(list(columns), axis=1)
        rates = table.frame[risk_free_columns(table.frame)]
        tables.append(NamedTable(frame, table.origin, rates=rates))
    return tables
