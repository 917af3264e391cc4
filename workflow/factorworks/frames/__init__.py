"""Dated frames of returns: reading their dates, checking them and joining them."""
