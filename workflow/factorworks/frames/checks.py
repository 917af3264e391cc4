"""The checks that judge data by its values, and so could be wrong. A user may skip each by name."""

from collections.abc import Iterable

from factorworks.errors import InputError, unknown

CHECKS = {
    "codes": "a value such as -99 that stands for a missing return",
    "units": "values that contradict the stated unit",
    "levels": "prices, gross returns or cumulative returns",
    "unit-change": "a series that changes between percent and decimals",
    "rates": "an interest rate among the factors or test assets",
    "total": "total returns given as excess returns",
    "timing": "assets and factors dated one period apart",
    "jumps": "an exchange rate that is redenominated",
    "forwards": "a forward rate that is implausible beside its spot",
}


def option(name: str) -> str:
    """An option as messages name it: 'date_column (--date-column)'."""
    return f"{name} (--{name.replace('_', '-')})"


def doubt(check: str, message: str) -> InputError:
    """The refusal of a check, which ends with how to overrule it."""
    return InputError(f"{message} If the data is right, set {option('skip_checks')} to {check}.")


def known_checks(names: str | Iterable[str]) -> tuple[str, ...]:
    """The names of some checks. Refuses any that is not one."""
    listed = (names,) if isinstance(names, str) else tuple(names)
    for name in listed:
        if name not in CHECKS:
            raise unknown("check", name, CHECKS)
    return listed
