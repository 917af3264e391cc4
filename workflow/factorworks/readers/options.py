"""What a user can say about a file. Python, config and the command line all take these options."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields
from fnmatch import fnmatchcase
from typing import Any, Self

from factorworks.errors import InputError, unknown
from factorworks.frames.checks import CHECKS, known_checks
from factorworks.readers.names import clean_name

BASE_PER_UNIT, UNITS_PER_BASE = DIRECTIONS = ("base-per-unit", "units-per-base")


def _option(default: object, value: str, meaning: str) -> Any:
    """A field with what the command line's help and the config's schema say of it."""
    return field(default=default, metadata={"value": value, "help": meaning})


@dataclass(frozen=True, kw_only=True)
class TableOptions:
    """How to find the dates and numbers in any file. Where a list is taken, so is one item."""

    date_column: str | None = _option(None, "NAME", "the column of dates")
    date_format: str | None = _option(
        None,
        "FORMAT",
        "a format such as %d/%m/%Y, or what numbers count: excel, sas, stata-monthly, ...",
    )
    id_column: tuple[str, ...] = _option(
        (), "NAMES", "in a long file, the columns that name the series"
    )
    value_column: str | None = _option(None, "NAME", "in a long file, the column of values")
    exclude: tuple[str, ...] = _option((), "NAMES", "series to leave out, by name or pattern")
    missing: tuple[str | float, ...] = _option((), "CODES", "codes that stand for a missing value")
    decimal: str | None = _option(None, "MARK", "the decimal mark, . or ,")
    encoding: str | None = _option(None, "NAME", "the encoding of a text file, such as cp1250")
    header: bool = _option(True, "", "whether the file has a row of column names")
    names: tuple[str, ...] = _option((), "NAMES", "names for the columns, in place of the file's")
    skip_checks: tuple[str, ...] = _option((), "CHECKS", f"checks to overrule: {', '.join(CHECKS)}")

    @classmethod
    def of(cls, options: Mapping[str, Any]) -> Self:
        """The options given as keywords, where None means the default. Refuses unknown ones."""
        known = [each.name for each in fields(cls)]
        for name in options:
            if name not in known:
                raise unknown("option", name, known)
        return cls(**{name: value for name, value in options.items() if value is not None})

    def __post_init__(self) -> None:
        for each in fields(self):
            value = getattr(self, each.name)
            if each.default == ():
                one = isinstance(value, str) or not isinstance(value, Iterable)
                object.__setattr__(self, each.name, (value,) if one else tuple(value))
        if self.decimal not in (None, ".", ","):
            raise InputError(f"decimal must be '.' or ',', not {self.decimal!r}.")
        known_checks(self.skip_checks)


@dataclass(frozen=True, kw_only=True)
class ReturnOptions(TableOptions):
    """How to read a file of returns."""

    sheet: str | None = _option(None, "NAME", "the sheet of a workbook")
    columns: tuple[str, ...] = _option(
        (), "NAMES", "the series to read, by name or pattern such as FF25_*"
    )
    shift: int = _option(0, "N", "periods to add to every date")

    def __post_init__(self) -> None:
        super().__post_init__()
        if not isinstance(self.shift, int) or abs(self.shift) > 1000:
            raise InputError(f"shift must be a small whole number, not {self.shift!r}.")


@dataclass(frozen=True, kw_only=True)
class QuoteOptions(TableOptions):
    """How to read files of currency quotes."""

    sheet: tuple[str, ...] = _option(
        (), "NAME", "the sheets to read; by default, all that hold a table"
    )
    spot_sheet: tuple[str, ...] = _option((), "NAMES", "the sheets that hold spots")
    forward_sheet: tuple[str, ...] = _option((), "NAMES", "the sheets that hold forwards")
    base: str = _option("USD", "CODE", "the currency that all others are quoted against")
    direction: str | Mapping[str, str] | None = _option(
        None, "WAY", "base-per-unit or units-per-base, for all or by currency"
    )
    spot_direction: str | Mapping[str, str] | None = _option(
        None, "WAY", "the direction of the spots alone"
    )
    forward_direction: str | Mapping[str, str] | None = _option(
        None, "WAY", "the direction of the forwards alone"
    )
    forwards: str | None = _option(None, "KIND", "outright or points")
    points: Mapping[str, float] | None = _option(
        None, "SIZES", "by currency, what points are divided by"
    )
    stale: str = _option(
        "refuse", "ACTION", "refuse or drop a forward that repeats while its spot moves"
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        object.__setattr__(self, "base", str(self.base).upper())
        for name in ("direction", "spot_direction", "forward_direction", "points", "forwards"):
            object.__setattr__(self, name, _in_usual_case(getattr(self, name)))
        for name in ("direction", "spot_direction", "forward_direction"):
            given = getattr(self, name)
            for each in given.values() if isinstance(given, Mapping) else [given]:
                if each not in (None, *DIRECTIONS):
                    raise InputError(f"{name} must be {' or '.join(DIRECTIONS)}, not {each!r}.")
        if self.forwards not in (None, "outright", "points"):
            raise InputError(f"forwards must be outright or points, not {self.forwards!r}.")
        if self.stale not in ("refuse", "drop"):
            raise InputError(f"stale must be refuse or drop, not {self.stale!r}.")
        if self.points is not None and not (
            isinstance(self.points, Mapping)
            and all(isinstance(size, int | float) and size > 0 for size in self.points.values())
        ):
            raise InputError('points must give a positive number by currency, as {"HUF": 100}.')


def _in_usual_case(given: object) -> object:
    """Currencies in capitals, and other words in lower case."""
    if isinstance(given, Mapping):
        return {str(code).upper(): _in_usual_case(value) for code, value in given.items()}
    return given.lower() if isinstance(given, str) else given


def matching(pattern: object, names: Iterable[str]) -> list[str]:
    """The name that is spelt so, or else those that fit it as a pattern with *, ? and [...]."""
    wanted, names = clean_name(pattern), list(names)
    return [wanted] if wanted in names else [name for name in names if fnmatchcase(name, wanted)]


def chosen(
    names: list[str], columns: Iterable[str], exclude: Iterable[str], file: str
) -> list[str]:
    """The names that `columns` selects (all by default) and `exclude` spares, in their order."""

    def matched(patterns: Iterable[str]) -> set[str]:
        found: set[str] = set()
        for pattern in patterns:
            if not (fits := matching(pattern, names)):
                raise InputError(f"{file}: {unknown('column', pattern, names)}")
            found.update(fits)
        return found

    kept = (matched(columns) or set(names)) - matched(exclude)
    if not kept:
        raise InputError(f"{file}: exclude leaves no series.")
    return [name for name in names if name in kept]
