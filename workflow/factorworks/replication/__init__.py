"""Our numbers against the printed ones: grades, claims and checks."""
