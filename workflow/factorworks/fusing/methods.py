"""The ways to construct factors. Options, config checks, tables and figures follow this list."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from factorworks.errors import require_known

# κ (N,) from a window's means (N,) and, for a user's own fusion, its covariance matrix (N, N).
Scaling = Callable[[Any, Any], Any]


@dataclass(frozen=True)
class Method:
    """Weights come from eigenvectors of C ± (1 + γ) m m', with C = diag(κ) Σ diag(κ), m = κμ."""

    name: str
    label: str
    scale: Scaling | None = None  # κ from the assets' means and volatilities; None is κ = 1
    uses_gamma: bool = True  # otherwise γ is -1, which ignores the means
    lowest: bool = False  # the lowest eigenvectors in place of the largest; it needs κ = 1 / μ
    blend_of: tuple[str, str] | None = None  # (1 - w) times one's weights plus w times the other's
    weight: float | None = None  # that w; None chooses it by the window's Sharpe ratio


METHODS = {
    method.name: method
    for method in [
        Method("pca", "PCA", uses_gamma=False),
        Method("rp-pca", "RP-PCA"),
        Method("isr-pca", "ISR-PCA", lambda mean, sd: 1 / mean, lowest=True),
        Method("sr-pca", "SR-PCA", lambda mean, sd: (abs(mean) / sd**3) ** 0.5),
        Method("equal-weight", "EW", blend_of=("sr-pca", "isr-pca"), weight=0.5),
        Method("optimal-weight", "OW", blend_of=("sr-pca", "isr-pca")),
        Method("corr-pca", "Corr-PCA", lambda mean, sd: 1 / sd, uses_gamma=False),
    ]
}
PAPERS_METHODS = ["pca", "rp-pca", "isr-pca", "sr-pca", "equal-weight", "optimal-weight"]
CONSTRUCTIONS = ("equations", "tables")
# The label of the dollar and carry factors, which are tested like a method's.
RX_HML = "RX-HML"


def method_of(method: str | Scaling) -> Method:
    """The method of that name, or the one that a user's scaling function makes."""
    if callable(method):
        return Method("own", "Own", method)
    require_known("method", [method], METHODS)
    return METHODS[method]
