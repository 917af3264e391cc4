"""Measure speed, on one thread. Each section prints Markdown tables for docs/performance.md.

    make bench [BENCH="peers rivals interfaces readers scale runs study literal-run"]

All but `interfaces`, `readers` and `scale` need the papers' data, in resources/raw/ or a mirror.
"""

import argparse
import os
import platform
import sys
from importlib import import_module
from pathlib import Path

SECTIONS = ["peers", "rivals", "interfaces", "readers", "scale", "runs", "study", "literal-run"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=" ".join(SECTIONS))
    parser.add_argument("--only", default="", help="only the rows whose names hold this text")
    options = parser.parse_args()
    if set(options.sections) - set(SECTIONS):
        parser.error(f"the sections are {', '.join(SECTIONS)}")
    for variable in ("OPENBLAS", "OMP", "MKL", "NUMBA"):
        os.environ[f"{variable}_NUM_THREADS"] = "1"
    os.environ["FACTORWORKS_OFFLINE"] = "1"
    sys.path.append(str(Path(__file__).resolve().parents[1] / "tests"))
    print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    for section in options.sections or SECTIONS:
        print(f"\n## {section}\n", flush=True)
        import_module(section.replace("-", "_")).main(options.only)


if __name__ == "__main__":
    main()
