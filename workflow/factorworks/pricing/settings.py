"""Checks on the settings of resampling, searches and intervals."""

from numbers import Integral, Real

from factorworks.errors import InputError

MOST_DRAWS = 1_000_000


def whole_number(name: str, value: object, least: int, most: int | None = None) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        raise InputError(f"{name} must be a whole number of at least {least}, not {value!r}.")
    if most is not None and int(value) > most:
        raise InputError(f"{name} can be at most {most:,}, not {int(value):,}.")
    return int(value)


def true_or_false(name: str, value: object) -> bool:
    """Python would take the text "no" for True."""
    if value not in (True, False):
        raise InputError(f"{name} must be True or False, not {value!r}.")
    return bool(value)


def tail_share(level: float) -> float:
    """(1 - level) / 2, the probability on each side of an interval."""
    if not isinstance(level, Real) or not 0 < level < 1:
        raise InputError(f"level must lie between 0 and 1, such as 0.9, not {level!r}.")
    return (1 - level) / 2
