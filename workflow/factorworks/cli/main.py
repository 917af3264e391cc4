"""The command's entry point."""

import os
import sys
from collections.abc import Sequence
from importlib import import_module

from factorworks.cli.options import parser
from factorworks.errors import InputError, system_failure
from factorworks.startup import collect_seldom


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command. Whatever a user can cause or cure ends in one line, not a traceback."""
    try:
        _run(list(sys.argv[1:] if argv is None else argv))
        sys.stdout.flush()
    except InputError as error:
        return _failed(str(error))
    except BrokenPipeError:
        _discard_output()
    except (OSError, MemoryError) as error:
        if isinstance(error, OSError) and error.filename is None:  # it may be standard output
            _discard_output()
        return _failed(system_failure(error))
    except KeyboardInterrupt:
        return 130
    return 0


def _run(words: list[str]) -> None:
    # These commands hand the words after their own to Snakemake.
    own = {"replicate": 1, "run": 2, "vintages": 3}.get(words[0] if words else "", len(words))
    own = len(words) if {"-h", "--help"} & set(words) else own
    options = parser().parse_args(_with_codes_attached(words[:own]))
    options.rest = words[own:]
    # The matrices are small, so more threads only add start-up time.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    collect_seldom()
    sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]
    function = options.command.replace("-", "_")
    getattr(import_module(f"factorworks.cli.{options.module}"), function)(options)


def _with_codes_attached(words: list[str]) -> list[str]:
    """`--missing -66,-99` as one word, since argparse would take the codes for an option."""
    attached: list[str] = []
    for word in words:
        if attached and attached[-1] in ("--missing", "--factor-missing"):
            attached[-1] += f"={word}"
        else:
            attached.append(word)
    return attached


def _failed(message: str) -> int:
    print(f"Error: {message}", file=sys.stderr)
    return 1


def _discard_output() -> None:
    """Python would try to write it again on exit, and report that failure too."""
    if sys.__stdout__ and sys.stdout is sys.__stdout__:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.__stdout__.fileno())
