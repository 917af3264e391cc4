"""What a prior standard deviation of "1%" is, in percent per year."""

# The paper's text reads σ per year. Its Tables 6 and 7 are reproduced with "2%" as 0.02 applied
# to returns in percent per month.
SIGMA_SCALES = {"per-year": 1.0, "published": 0.12}
