"""A module per publisher. A parser gives one wide frame by month, with returns in percent.

Sorted portfolios are named `<sort>/<rank>`, lowest rank first.
"""
