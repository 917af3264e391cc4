"""The command's entry point."""

import os
import sys
from collections.abc import Sequence
from importlib import import_module

from factorworks.cli.options import parser
from factorworks.errors import InputError
from factorworks.startup import collect_seldom


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    # These commands hand the words after their own to Snakemake.
    own = {"replicate": 1, "run": 2, "vintages": 3}.get(words[0] if words else "", len(words))
    own = len(words) if {"-h", "--help"} & set(words) else own
    options = parser().parse_args(words[:own])
    options.rest = words[own:]
    # The matrices are small, so more threads only add start-up time.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    collect_seldom()
    sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]
    try:
        getattr(import_module(f"factorworks.cli.{options.module}"), options.command)(options)
    except InputError as error:
        print(f"Error: {error}", file=sys.stderr)
        return 1
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        print(f"Error: {error.filename or ''}: {error.strerror}.", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0
