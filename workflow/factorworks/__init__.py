"""Rank factor models by Bayesian distance metrics, and build moment-fusing factors.

Functions take frames indexed by date or period, in any one unit. Their results are per
period and in that unit.
"""

# Editors and type checkers read the real signatures from __init__.pyi. At run time each name
# listed there is imported on first use, which keeps start-up short.
import re
from importlib import import_module
from pathlib import Path
from typing import Any

__version__ = "0.2.0"

_STUB = Path(__file__).with_suffix(".pyi").read_text(encoding="utf-8")
_MODULES = {name: module for module, name in re.findall(r"from (\S+) import (\w+) as", _STUB)}
__all__ = sorted(_MODULES)


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'factorworks' has no attribute {name!r}")
    return getattr(import_module(_MODULES[name]), name)


def __dir__() -> list[str]:
    return __all__
