"""The errors that users can fix. Every interface shows them without a traceback."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager


class InputError(ValueError):
    """Data or settings that cannot give a right answer. The message names the cause."""


class MissingData(InputError):
    """A file that a result needs is not on disk, and could not be downloaded."""


def unknown(kind: str, name: object, known: Iterable[object]) -> InputError:
    """The error for a name that is not among the known ones, with the nearest of those."""
    from difflib import get_close_matches

    names = {str(option).casefold(): str(option) for option in known}
    near = [names[match] for match in get_close_matches(str(name).casefold(), names, cutoff=0.7)]
    if near:
        return InputError(f"Unknown {kind} {name!r}. Did you mean {' or '.join(near)}?")
    listed = ", ".join(list(names.values())[:30]) + (", ..." if len(names) > 30 else "")
    return InputError(f"Unknown {kind} {name!r}. The choices are: {listed or 'none'}.")


def system_failure(error: OSError | MemoryError) -> str:
    """A failed read or write, or a lack of memory, as one sentence."""
    if isinstance(error, MemoryError):
        return "there is not enough memory. Try fewer series, periods or draws."
    place = f"{error.filename}: " if error.filename else ""
    return f"{place}{error.strerror or error}."


def require_known(kind: str, names: Iterable[str], known: Iterable[str]) -> None:
    """Refuse the first of the names that is not a known one."""
    choices = list(known)
    for name in names:
        if name not in choices:
            raise unknown(kind, name, choices)


@contextmanager
def located(place: str) -> Iterator[None]:
    """Start any InputError's message with the file or setting that it is about."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None
