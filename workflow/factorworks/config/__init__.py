"""Typed settings. A user's study and a paper become the same `Study`."""
