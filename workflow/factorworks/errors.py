"""The errors that users can fix. Every interface shows them without a traceback."""

from collections.abc import Iterable, Sequence


class InputError(ValueError):
    """Data or settings that cannot give a right answer. The message names the cause."""


class MissingData(InputError):
    """A source that a result needs is in neither the cache nor a mirror."""

    sources: Sequence[str] = ()

    @classmethod
    def of(cls, sources: Sequence[str]) -> "MissingData":
        error = cls(f"missing {'sources' if len(sources) > 1 else 'source'} {', '.join(sources)}")
        error.sources = sources
        return error


def unknown(kind: str, name: object, known: Iterable[object]) -> InputError:
    """The error for a name that is not among the known ones, with the nearest of those."""
    from difflib import get_close_matches

    names = {str(option).casefold(): str(option) for option in known}
    near = [names[match] for match in get_close_matches(str(name).casefold(), names, cutoff=0.7)]
    if near:
        return InputError(f"Unknown {kind} {name!r}. Did you mean {' or '.join(near)}?")
    listed = ", ".join(list(names.values())[:30]) + (", ..." if len(names) > 30 else "")
    return InputError(f"Unknown {kind} {name!r}. The choices are: {listed or 'none'}.")
