"""Where the distance paper's tables are reproduced under another convention than its text's.

Each was inferred from the printed numbers. We have not seen the authors' code.
"""

from factorworks.papers.paper import Convention

CONVENTIONS = [
    Convention(
        "sigma_scale",
        "Scale of σ",
        "A prior of 2% is 0.02 applied to returns in percent per month, which is 0.24% a year.",
        tried="not counted",
        example=("table6", "ghz-85/sigma=2", "FF6", "AD"),
    ),
    Convention(
        "mar",
        "MAR",
        "MAR is the mean absolute deviation of the assets' mean returns, not their mean absolute "
        "value.",
        tried="not counted",
        example=("table3", "size-mom-25", "CAPM", "MAE_over_MAR"),
    ),
    Convention(
        "dhs",
        "DHS's first months",
        "On long-only portfolios DHS starts in January 1972, with FIN and PEAD at the "
        "missing-value code −99.99 for the six months before they begin.",
        tried="about 25 variants",
        example=("table3", "size-mom-25", "DHS", "GRS"),
    ),
    Convention(
        "hxz_signs",
        "Signs of hxz-30",
        "Eleven of Hou, Xue and Zhang's spreads are low minus high, so that each has a positive "
        "expected return. This defines the set, so it holds in every table.",
        tried="not counted",
        example=("table5", "hxz-30", "CAPM", "MAE_over_MAR"),
    ),
]
