"""Goyal, He and Huh (2019), "Distance-Based Metrics"."""

from factorworks.papers.distance.claims import CLAIMS
from factorworks.papers.distance.conventions import CONVENTIONS
from factorworks.papers.paper import Allowance, Paper, read_printed

# benchmarks/tolerances.py measures the allowances, and docs/replication.md gives the rule.
ALLOWANCES = {
    **dict.fromkeys(["AD", "RMSE_alpha", "MAE"], Allowance("mean distance", 0.015)),
    **dict.fromkeys(["RMSE_se", "se"], Allowance("standard error", 0.003)),
    **dict.fromkeys(["alpha", "d"], Allowance("one asset's error", 0.03)),
    **dict.fromkeys(["t", "sigma_star"], Allowance("t and σ*", 0.3)),
    **dict.fromkeys(["MSE_ratio", "MAE_over_MAR"], Allowance("ratio", 0.07, relative=True)),
    "AR2": Allowance("R²", 0.005),
    "GRS": Allowance("GRS", 0.15, relative=True),
}
MODELS = {
    "CAPM": "MKT",
    "FF3": "MKT SMB HML",
    "FF5": "MKT SMB HML RMW CMA",
    "FF6": "MKT SMB HML RMW CMA UMD",
    "BKRS": "MKT SMB HMLm RMWCP CMA UMD",
    "q4": "MKT ME IA ROE",
    "q5": "MKT ME IA ROE EG",
    "BS": "MKT SMB HMLm IA ROE UMD",
    "SY": "MKT SMB_SY MGMT PERF",
    "DHS": "MKT FIN PEAD",
}

PAPER = Paper(
    printed=read_printed("distance"),
    allowances=ALLOWANCES,
    design={
        "start": "1972-01",
        "end": "2015-12",
        "common_sample": False,
        "model_samples": {"DHS": {"start": "1972-07", "end": "2014-12"}},
        "models": {model: factors.split() for model, factors in MODELS.items()},
    },
    claims=CLAIMS,
    name="The distance paper",
    reservation="Its main test assets are private, so Tables 6 and 7 rest on a stand-in unless you "
    "supply them. Those tables are reproduced with 2% read as 0.24% a year.",
    headline="figure1",
    conventions=CONVENTIONS,
    conventions_scope="counting those on stand-in data",
    regraded_in="regraded",
)
