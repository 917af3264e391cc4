"""A job's test assets and factors, on the sample that its study asks for."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import pandas as pd

from factorworks.errors import InputError, unknown
from factorworks.frames.align import align, span, trim_note
from factorworks.frames.periods import label, periods_per_year
from factorworks.pricing.inputs import ModelData, model_data
from factorworks.stages.store import Inputs, Spec


@dataclass(frozen=True)
class Sample:
    data: ModelData
    # Columns for every row of results: `sample`, `per_year`, `n`, `trimmed` (which series cut the
    # sample) and `short` (whether it falls short of the dates asked for).
    facts: Spec


def joined(
    frames: dict[str, pd.DataFrame], start: object, end: object
) -> tuple[list[pd.DataFrame], Spec]:
    """The frames on their common periods between two dates, and the facts about that sample."""
    first, last = (None if date is None else str(date) for date in (start, end))
    aligned = align(frames, first, last)
    index, note = aligned[0].index, trim_note(frames, aligned)
    facts = {"sample": span(index), "per_year": periods_per_year(index), "n": aligned[0].shape[1]}
    asked = _falls_short(index, first, last)
    if asked and not note:
        note = f"The data of {next(iter(frames))} covers only {span(index)}."
    return aligned, facts | {"trimmed": note, "short": asked}


def _falls_short(index: pd.Index, start: str | None, end: str | None) -> bool:
    """Whether a whole further period would fit between the sample and the dates asked for."""
    if not isinstance(index, pd.PeriodIndex) or index.freqstr == "D":
        return False
    wider = pd.DataFrame({"": 1.0}, pd.period_range(index[0] - 1, index[-1] + 1))
    inside = align(
        {"": wider},
        start or label(index[0].end_time.date()),
        end or label(index[-1].end_time.date()),
    )
    return len(inside[0]) > len(index)


def sample(
    inputs: Inputs, spec: Spec, assets: str | None, models: Iterable[str], more: Iterable[str] = ()
) -> Sample:
    """These models, and `more` factors, on their common periods. With no `assets`, the further
    factors are the test assets."""
    members, more = {model: spec["models"][model] for model in models}, list(more)
    by_table: dict[str, dict[str, pd.Series]] = {}
    for name in dict.fromkeys([*more, *(name for names in members.values() for name in names)]):
        key, column = spec["factors"][name]["from"], str(spec["factors"][name]["column"])
        table = inputs[key]["table"]
        if column not in table:
            raise InputError(f"{spec['origins'][key]}: {unknown('column', column, table.columns)}")
        by_table.setdefault(spec["origins"][key], {})[name] = table[column]
    frames = {origin: pd.DataFrame(columns) for origin, columns in by_table.items()}
    if assets:
        origin = spec["origins"][assets]
        frames = {origin + " (assets)" * (origin in frames): inputs[assets]["table"]} | frames
    limits = [spec, *(spec["model_samples"].get(model, {}) for model in members)]
    start, end = ([str(each[key]) for each in limits if each.get(key)] for key in ("start", "end"))
    aligned, facts = joined(frames, max(start, default=None), min(end, default=None))
    factors = pd.concat([aligned[0].iloc[:, :0], *aligned[bool(assets) :]], axis=1)
    returns = aligned[0] if assets else factors[more]
    try:
        data = model_data(returns, factors, members)
    except InputError as error:
        raise InputError(f"{', '.join(frames)} ({facts['sample']}): {error}") from None
    return Sample(ModelData(data.returns, factors, data.models), facts)


def samples(inputs: Inputs, spec: Spec, assets: str) -> Iterator[Sample]:
    """All the job's models on their common periods or, as in the paper, each on its own."""
    models = list(spec["models"])
    for group in [models] if spec["common_sample"] else [[model] for model in models]:
        yield sample(inputs, spec, assets, group)
