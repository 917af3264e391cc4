"""Settings for the short-lived processes: a command, or one job of the workflow."""

import atexit
import gc


def collect_seldom() -> None:
    """Searching the imported libraries for garbage, while they load and again at exit, would
    take a fifth of a small job's time."""
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
