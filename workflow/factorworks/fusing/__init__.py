"""Factor construction and walk-forward tests. Pure: no files, no config."""
