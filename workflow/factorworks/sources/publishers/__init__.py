"""A module per publisher. A parser gives one wide frame by month, with returns in percent.

Sorted portfolios are named `<sort>/<rank>`, lowest rank first.
"""

import re
from functools import cache
from pathlib import Path


@cache
def parser_modules() -> dict[str, str]:
    """The module of each function in this package, found without importing any."""
    return {
        name: f"sources.publishers.{path.stem}"
        for path in sorted(Path(__file__).parent.glob("[a-z]*.py"))
        for name in re.findall(r"^def ([a-z]\w*)", path.read_text(encoding="utf-8"), re.MULTILINE)
    }
