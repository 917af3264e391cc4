"""The kinds of exhibit: which rule's results each one shows, and which module draws it."""

from typing import NamedTuple


class Kind(NamedTuple):
    analysis: str
    module: str  # in factorworks.exhibits, with a function named after the kind

    @property
    def rule(self) -> str:
        return "figure" if self.module.endswith("figures") else "table"


KINDS = {
    "models": Kind("regressions", "model_tables"),
    "alphas": Kind("regressions", "model_tables"),
    "alpha-grid": Kind("regressions", "model_tables"),
    "newey-west": Kind("regressions", "model_tables"),
    "vintages": Kind("vintages", "model_tables"),
    "priors": Kind("priors", "prior_tables"),
    "exclusions": Kind("priors", "prior_tables"),
    "equivalence": Kind("priors", "prior_tables"),
    "intervals": Kind("bootstrap", "extension_tables"),
    "differences": Kind("bootstrap", "extension_tables"),
    "search": Kind("search", "search_tables"),
    "ranks": Kind("search", "search_tables"),
    "shapley": Kind("search", "search_tables"),
    "holdout": Kind("search", "search_tables"),
    "since": Kind("history", "extension_tables"),
    "spanning": Kind("spanning", "extension_tables"),
    "fusing": Kind("fusing", "fusing_tables"),
    "correlations": Kind("fusing", "fusing_tables"),
    "blends": Kind("fusing", "fusing_tables"),
    "sharpe": Kind("fusing", "fusing_tables"),
    "conventions": Kind("conventions", "evidence_tables"),
    "open-questions": Kind("conventions", "evidence_tables"),
    "outside": Kind("conventions", "evidence_tables"),
    "alpha-plot": Kind("regressions", "pricing_figures"),
    "prior-plot": Kind("priors", "pricing_figures"),
    "interval-plot": Kind("bootstrap", "pricing_figures"),
    "frontier-plot": Kind("search", "pricing_figures"),
    "rolling-plot": Kind("history", "pricing_figures"),
    "gamma-plot": Kind("fusing", "fusing_figures"),
    "cumulative-plot": Kind("fusing", "fusing_figures"),
    "bridge-plot": Kind("fusing", "fusing_figures"),
}
