"""Regressions, GRS, distances and priors. Pure: no files, no config."""
