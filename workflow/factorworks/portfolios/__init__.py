"""Test assets and factors built from parsed sources."""
