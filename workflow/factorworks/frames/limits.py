"""Size limits, far above real use, so that an absurd input is refused before any work."""

from factorworks.errors import InputError

MAX_SERIES = 5_000
MAX_PERIODS = 50_000
MAX_CELLS = 50_000_000
MAX_UNPACKED_BYTES = 2 * 1024**3


def check_size(name: str, *, periods: int = 0, series: int = 0) -> None:
    """Refuse a table with too many rows or columns."""
    if series > MAX_SERIES:
        raise InputError(f"{name} has {series:,} series; the limit is {MAX_SERIES:,}.")
    if periods > MAX_PERIODS:
        raise InputError(f"{name} has {periods:,} periods; the limit is {MAX_PERIODS:,}.")


def check_cells(name: str, cells: int) -> None:
    """Refuse a file with too many cells to hold in memory while it is read."""
    if cells > MAX_CELLS:
        raise InputError(f"{name} has {cells:,} cells; the limit is {MAX_CELLS:,}.")


def check_bytes(name: str, size: int) -> None:
    """Refuse a file, or the contents of an archive, above the cap."""
    if size > MAX_UNPACKED_BYTES:
        raise InputError(f"{name} holds {size:,} bytes; the limit is {MAX_UNPACKED_BYTES:,}.")
