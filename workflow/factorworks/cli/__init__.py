"""The `factorworks` command."""
