"""How statistics and conventions are named on the page."""

HEADS = {
    "RMSE_alpha": "RMSE α",
    "RMSE_se": "RMSE se",
    "MSE_ratio": "MSE ratio",
    "MAE_over_MAR": "MAE/MAR",
    "AR2": "AR²",
    "SR_per_year": "SR per year",
    "R2": "R²",
    "alpha": "α",
    "gamma": "γ",
    "sigma_star": "σ*",
    "unexplained": "Unexplained",
    "AD_NW": "AD (NW)",
    "se_NW": "se (NW)",
    "t_NW": "t (NW)",
    "d_NW": "d (NW)",
    "low": "Low",
    "high": "High",
    "p_best": "Share of wins",
    "p_set": "p (set)",
    "in_set": "In the set",
    "size": "Factors",
    "rank": "Rank",
    "lags": "Lags",
    "difference": "Difference",
    "AD_early": "AD early",
    "AD_late": "AD late",
    "rank_late": "Rank late",
    "AD_benchmark": "Benchmark's AD",
    "AD_gap": "Difference",
    "AD_other": "AD, other",
    "AD_change": "Change",
    "rank_other": "Rank, other",
    "GRS_other": "GRS, other",
    "SR_without": "SR without",
    "SR_with": "SR with",
    "leverage": "Leverage",
    "turnover": "Turnover",
    "weight_on_ISR": "w in sample",
    "mean_w": "Mean w out of sample",
}

# The scale of σ and the fusing paper's protocols each have one convention called `published`.
SIGMA_SCALES = {
    "per-year": "σ is in percent per year.",
    "published": "σ is on the scale that reproduces the paper's tables: 2% is 0.02 applied to "
    "returns in percent per month, which is 0.24% a year.",
}
PROTOCOLS = {
    "real-time": "Real time: weights as in the paper's equations; each period's weights, γ and w "
    "come from earlier periods only.",
    "tables-real-time": "Real time, with weights as in the paper's tables (the eigenvectors "
    "applied to unscaled returns).",
    "published": "Uses the future, to reproduce the paper's tables: each month is in its own "
    "estimation window and in its own choice of γ, and w comes from the full sample. The "
    "in-sample grid of γ (0 to 50; 9 for equity RP-PCA) was inferred from the paper's Table 6, "
    "so those cells are fitted rather than predicted.",
}
