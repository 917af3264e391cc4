"""Rank factor models by Bayesian distance metrics, and build moment-fusing factors.

Functions take frames indexed by date or period, in any one unit. Their results are per
period and in that unit. Each name is imported on first use, to keep start-up short.
"""

from importlib import import_module
from typing import Any

__version__ = "0.1.0"

_MODULES = {
    "errors": ["InputError"],
    "readers.files": ["read_returns"],
    "readers.quotes": ["read_quotes"],
    "portfolios.currencies": ["currency_portfolios"],
    "pricing.distance": ["compare", "pricing_errors"],
    "pricing.priors": ["average_distance", "equivalent_prior"],
    "pricing.spanning": ["spanning"],
    "pricing.rolling": ["rolling_distance"],
    "pricing.bootstrap": ["bootstrap", "bootstrap_differences"],
    "pricing.search": ["search_models", "all_subsets", "holdout"],
    "fusing.api": ["fit_factors", "walk_forward"],
    "fusing.sharpe_tests": ["sharpe_interval", "sharpe_difference"],
    "exhibits.plots": [
        "plot_alphas",
        "plot_cumulative",
        "plot_distances",
        "plot_frontier",
        "plot_gamma",
        "plot_priors",
    ],
}
_HOMES = {name: module for module, names in _MODULES.items() for name in names}
__all__ = sorted(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'factorworks' has no attribute {name!r}")
    return getattr(import_module(f"factorworks.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
