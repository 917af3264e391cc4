import numpy as np
import pytest

from factorworks.readers.grids import as_column
from factorworks.readers.numbers import to_numbers


@pytest.mark.parametrize("form", ["{!r}", "{:.4f}", "{:+.25f}", "{:.16E}"])
@pytest.mark.parametrize("blank", ["", "NA", " n/A "])
def test_text_gives_pythons_floats_to_the_last_bit(form, blank):
    random = np.random.default_rng(0)
    values = random.normal(size=600) * 10.0 ** random.integers(-9, 4, 600)
    cells = np.array([form.format(value) for value in values.tolist()], dtype=object)
    expected = np.array([float(cell) for cell in cells])
    cells[::7], expected[::7] = blank, np.nan
    found = to_numbers(list(map(as_column, cells.reshape(20, 30))), "{} {}".format)
    np.testing.assert_array_equal(found, expected.reshape(20, 30).T)


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ([1, 2.5, "", 0], [1, 2.5, np.nan, 0]),
        (["", 1, "2.5", -0.5], [np.nan, 1, 2.5, -0.5]),
        (["2.5", 1, 2**70, ""], [2.5, 1, 2.0**70, np.nan]),
        ([1, 2**70], [1, 2.0**70]),
        (["2,5", 0.1, -1 / 3], [2.5, 0.1, -1 / 3]),
        (["", ""], [np.nan, np.nan]),
    ],
)
def test_a_sheet_may_mix_numbers_and_text(cells, expected):
    found = to_numbers([as_column(cells)], "{} {}".format)
    np.testing.assert_array_equal(found[:, 0], expected)
