"""Where the fusing paper's tables are reproduced under another convention than its text's.

Each was inferred from the printed numbers. We have not seen the authors' code.
"""

from dataclasses import dataclass

from factorworks.papers.paper import Convention


@dataclass(frozen=True)
class Switches:
    """With all on, this is the `published` protocol. `CONVENTIONS` says what each one does."""

    test_month: bool = True
    gamma_rule: bool = True
    printed_w: bool = True
    total_returns: bool = True
    unscaled_weights: bool = True
    signs: bool = True
    in_sample_gamma: bool = True
    ridge: bool = True
    full_t: bool = True
    yen: bool = True
    hml_sort: bool = True
    panel_b: bool = True


CONVENTIONS = [
    Convention(
        "test_month",
        "Test month",
        "Each out-of-sample month is part of the window on which its own weights are estimated.",
        uses_future=True,
        tried="about 200 definitions and 3,600 samples",
        example=("table6", "ff-25/K=3/out-of-sample", "PCA", "unexplained"),
    ),
    Convention(
        "gamma_rule",
        "Choice of γ",
        "Each month takes the smallest γ that earns a positive return in that same month, and "
        "else −1. The path of the largest K serves every K.",
        uses_future=True,
        tried="7 rules",
        example=("table6", "ff-25/K=5/out-of-sample", "RP-PCA", "SR"),
    ),
    Convention(
        "printed_w",
        "Printed w",
        "OW takes the weight w that Appendix A.1 prints, which the paper chose on the full sample.",
        uses_future=True,
        tried="none: an input",
        example=("table3", "fx-JPY/K=2/out-of-sample", "OW", "SR"),
    ),
    Convention(
        "total_returns",
        "Total returns",
        "The 25 size and value portfolios are in total returns, with no risk-free rate subtracted.",
        tried="not counted",
        example=("table6", "ff-25/K=3/in-sample", "PCA", "SR"),
    ),
    Convention(
        "unscaled_weights",
        "Weights",
        "The eigenvectors are applied to the unscaled returns, and ISR-PCA's matrix has a plus "
        "sign before the means.",
        tried="not counted",
        example=("table6", "ff-25/K=5/in-sample", "ISR-PCA", "unexplained"),
    ),
    Convention(
        "signs",
        "Signs",
        "Each eigenvector is signed so that its largest loading is positive, before any blend.",
        tried="8 rules",
        example=("table2", "fx-AUD", "PC1", "RX"),
    ),
    Convention(
        "in_sample_gamma",
        "In-sample γ",
        "In sample, RP-PCA takes γ = 10, and the other methods search from 0 to 50.",
        tried="not counted",
        example=("table6", "ff-25/K=3/in-sample", "RP-PCA", "SR"),
    ),
    Convention(
        "ridge",
        "Ridge in GRS",
        "GRS adds 0.1 to the diagonal of the errors' covariance matrix. Currencies enter in "
        "decimals, with the errors and that matrix times 12.",
        tried="18 formulas, 5 scalings and a scan of the ridge",
        example=("table3", "fx-USD/K=2/in-sample", "PCA", "GRS"),
    ),
    Convention(
        "full_t",
        "T in GRS",
        "Out-of-sample GRS counts the months of the whole sample, not only the test months.",
        tried="with the ridge",
        example=("table6", "ff-25/K=3/out-of-sample", "PCA", "GRS"),
    ),
    Convention(
        "yen",
        "The yen",
        "From the quote of May 2020, the yen's interest differential is a hundredth of its value.",
        tried="about 25 variants of the data, and a fit of ten parameters",
        example=("table3", "fx-JPY/K=2/out-of-sample", "PCA", "SR"),
    ),
    Convention(
        "hml_sort",
        "HML's sort",
        "In every numeraire, currencies rank by their differential against the dollar, and the "
        "dollar takes the numeraire's own.",
        tried="about 20 sorts",
        example=("table2", "fx-JPY", "PC2", "HML"),
    ),
    Convention(
        "panel_b",
        "Table 2, Panel B",
        "The change in the market's quote against the dollar is added to each other numeraire's "
        "HML. RX is left as it is.",
        tried="6 conversions",
        example=("table2", "cross-numeraire/HML", "GBP", "JPY"),
    ),
]
