"""factorworks."""
