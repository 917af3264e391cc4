"""The analyses that `fw.*`, the commands and the workflow's scripts all call."""
