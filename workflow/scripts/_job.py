"""Every script imports this first. It gives the job's `snakemake` object, and plain errors."""

import signal
import sys
import traceback
from pathlib import Path
from types import TracebackType
from typing import Any

# In a checkout, run the package beside this folder, which is the code that was hashed.
sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from factorworks.errors import InputError, system_failure
from factorworks.startup import collect_seldom

collect_seldom()

# Snakemake defines it at the top of the script.
snakemake: Any = sys.modules["__main__"].snakemake


def _log_error(kind: type, error: BaseException, trace: TracebackType | None) -> None:
    """The workflow shows the plain errors in the logs at the end of the run."""
    if isinstance(error, KeyboardInterrupt):
        return
    if isinstance(error, InputError):
        text = f"Error: {error}\n"
    elif isinstance(error, OSError | MemoryError):
        text = f"Error: {system_failure(error)}\n"
    else:
        text = "".join(traceback.format_exception(error))
        print(text, end="", file=sys.stderr)
    try:
        Path(snakemake.log[0]).write_text(text, encoding="utf-8")
    except OSError:  # the disk is full
        print(text, end="", file=sys.stderr)


Path(snakemake.log[0]).write_text("", encoding="utf-8")
sys.excepthook = _log_error
# The job's shell held Ctrl-C off until now, when it can end the job without a traceback.
signal.signal(signal.SIGINT, signal.default_int_handler)
