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
    "published": "Under the conventions inferred from the paper's print, so these cells are fitted "
    "rather than predicted. Three use the future: each month is in its own estimation window, its "
    "γ is picked by its own return, and OW takes the printed w.",
}
NAMES = {
    "real-time": "Real time",
    "tables-real-time": "Real time, with the tables' weights",
    "published": "Inferred conventions",
    "per-year": "σ per year",
}


def convention_name(convention: str) -> str:
    """In words. "Published" is kept off the page, where it would seem to mean the print."""
    return NAMES.get(convention, convention.replace("-", " ").capitalize())
