"""What the conventions mean, as the page states them."""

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
