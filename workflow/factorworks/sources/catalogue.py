"""The names of the files in French's library, to list them and to correct a misspelt one."""

from difflib import get_close_matches

from factorworks.sources.locate import Locator, offline

ENDING = "_CSV.zip"


def library_names(locator: Locator) -> list[str]:
    """The names on disk and, if it can be reached, in the library's index."""
    names = {p.name.removesuffix(ENDING) for f in locator.folders for p in f.glob(f"*{ENDING}")}
    return sorted(names | _library())


def suggestion(name: str, locator: Locator) -> str:
    """A line with the nearest names on disk and in the library's index, or "" if `name` is one."""
    folded = {known.casefold(): known for known in library_names(locator)}
    near = [folded[match] for match in get_close_matches(name.casefold(), folded, cutoff=0.7)]
    return f"  Did you mean {' or '.join(near)}?" if near and name not in near else ""


def _library() -> set[str]:
    if offline():
        return set()
    from pandas_datareader.famafrench import get_available_datasets

    try:
        return set(get_available_datasets(timeout=10, retry_count=0))
    except OSError:
        return set()
