"""The examples in the public functions' docstrings give what they show."""

import doctest
import sys

import pytest

import factorworks as fw

WITH_EXAMPLES = [name for name in fw.__all__ if ">>>" in (getattr(fw, name).__doc__ or "")]


@pytest.mark.parametrize("name", WITH_EXAMPLES)
def test_the_example_runs(name):
    function = getattr(fw, name)
    names = dict(vars(sys.modules[function.__module__]))
    (example,) = doctest.DocTestFinder(recurse=False).find(function, name, globs=names)
    assert doctest.DocTestRunner().run(example).failed == 0
