"""Files that need an option: the refusal names it, and with it the values are right."""

import tracemalloc

import numpy as np
import openpyxl
import pandas as pd
import pytest

from factorworks.errors import InputError
from factorworks.readers.files import read_returns

MONTHS = pd.period_range("2001-01", periods=36, freq="M")
ENDS = pd.date_range("2001-01", periods=36, freq="ME", name="date")
EXPECTED = pd.DataFrame(
    np.random.default_rng(0).normal(0.5, 4, (36, 2)).round(2), MONTHS, ["1", "2"]
)
WIDE = EXPECTED.set_axis(ENDS)
LONG = WIDE.rename_axis(columns="market").stack().rename("gain").reset_index()


def counted(counts):
    return WIDE.set_axis(pd.Index(counts, name="date")).to_csv()


def beside(other):
    return pd.concat([WIDE.reset_index(), other.reset_index()], axis=1).to_csv(index=False)


NEED_AN_OPTION = {
    "levels beside returns": (WIDE.assign(price=range(100, 136)).to_csv(), {"exclude": "pr*"}),
    "a column of text": (WIDE.assign(id="x1").to_csv(), {"exclude": ["id"]}),
    "an unnamed column": (WIDE.assign(**{"": 1.5}).to_csv(), {"exclude": "column 4"}),
    "two columns of dates": (
        WIDE.assign(formation_date=ENDS.shift(-1)).to_csv(),
        {"date_column": "date"},
    ),
    "tables side by side": (beside(WIDE[3:].add_prefix("x")), {"date_column": "date"}),
    "numbered series": (LONG.to_csv(index=False), {"id_column": "market"}),
    "two columns of values": (
        LONG.rename(columns={"market": "id"}).assign(size=2.5).to_csv(index=False),
        {"value_column": "gain"},
    ),
    "no header": (WIDE.to_csv(header=False, sep=" "), {"names": ["1", "2"]}),
    "SAS days": (counted((ENDS - pd.Timestamp("1960")).days), {"date_format": "sas"}),
    "Stata months": (counted(MONTHS.asi8 + 120), {"date_format": "stata-monthly"}),
}


def read(folder, content, **options):
    (folder / "mine.csv").write_bytes(content.encode() if isinstance(content, str) else content)
    return read_returns(folder / "mine.csv", "percent", **options)


@pytest.mark.parametrize(("text", "options"), NEED_AN_OPTION.values(), ids=NEED_AN_OPTION)
def test_the_refusal_names_the_option(tmp_path, text, options):
    [name] = options
    with pytest.raises(InputError, match=rf"{name} \(--"):
        read(tmp_path, text)
    pd.testing.assert_frame_equal(read(tmp_path, text, **options), EXPECTED)


@pytest.mark.parametrize("code", [-99, -9999.0, "C", "no data"])
def test_missing_codes(tmp_path, code):
    text = WIDE.mask(WIDE.index.to_series() < "2001-03", axis=0).to_csv(na_rep=str(code))
    with pytest.raises(InputError, match="--missing"):
        read(tmp_path, text)
    pd.testing.assert_frame_equal(read(tmp_path, text, missing=code), EXPECTED[2:].reindex(MONTHS))


def test_crsps_letters_are_missing(tmp_path):
    long = LONG.set_axis(["date", "PERMNO", "RET"], axis=1).astype({"RET": object})
    long.loc[[0, 1], "RET"] = ["C", "B"]
    pd.testing.assert_frame_equal(read(tmp_path, long.to_csv()), EXPECTED[1:].reindex(MONTHS))


def test_numbered_columns_patterns_and_a_shift(tmp_path):
    frame = read(tmp_path, WIDE.to_csv(header=False), header=False, columns="* [3-9]", shift=1)
    assert frame["column 3"].to_dict() == EXPECTED["2"].set_axis(MONTHS + 1).to_dict()


def test_the_second_of_two_tables(tmp_path):
    frame = read(tmp_path, beside(2 * WIDE[3:].add_prefix("x")), date_column="date (column 4)")
    pd.testing.assert_frame_equal(frame, 2 * EXPECTED[3:].add_prefix("x"))


@pytest.mark.parametrize(
    ("encoding", "names", "stated"),
    [
        ("cp1252", ["Société", "Größe–Wert"], None),
        ("utf-16", ["Société", "β"], None),
        ("gb18030", ["市场", "规模"], None),
        ("cp1251", ["Рынок", "Размер"], "cp1251"),
    ],
)
def test_encodings(tmp_path, encoding, names, stated):
    content = WIDE.set_axis(names, axis=1).to_csv().encode(encoding)
    assert list(read(tmp_path, content, encoding=stated)) == names


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"MATLAB 5.0 MAT-file" + bytes(99), "a MATLAB file, which is not supported"),
        (b"RDX3\nX\n" + bytes(99), "an R data file"),
        (b"<!DOCTYPE html><html>", "a web page"),
        (b"version https://git-lfs.github.com/spec/v1\n", "Git LFS pointer"),
        (bytes(range(256)), "neither text nor"),
        (WIDE.to_csv().replace("2001-06", '"2001-06').encode(), "row 7: a quotation mark"),
    ],
)
def test_what_cannot_be_read_is_named(tmp_path, content, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, content)


def test_a_mistyped_option_or_check(tmp_path):
    with pytest.raises(InputError, match="Did you mean columns"):
        read(tmp_path, WIDE.to_csv(), colums=["1"])
    with pytest.raises(InputError, match="Did you mean levels"):
        read(tmp_path, WIDE.to_csv(), skip_checks="level")


def test_a_stray_cell_costs_no_memory(tmp_path):
    WIDE.to_excel(tmp_path / "book.xlsx")
    book = openpyxl.load_workbook(tmp_path / "book.xlsx")
    book.active["Z1048576"] = "x"
    book.save(tmp_path / "book.xlsx")
    tracemalloc.start()
    frame = read_returns(tmp_path / "book.xlsx", "percent")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    pd.testing.assert_frame_equal(frame, EXPECTED)
    assert peak < 20e6


def test_real_files_that_need_options(beside_mirror):
    path = beside_mirror("samples") / "He_Kelly_Manela_Factors_And_Test_Assets.csv"
    frame = read_returns(path, "decimal", exclude="*_ratio*")
    assert (str(frame.index[0]), str(frame.index[-1])) == ("1970Q1", "2012Q4")
    np.testing.assert_allclose(frame, 100 * pd.read_csv(path)[frame.columns])
    path = beside_mirror("samples") / "liq_data_1962_2018.txt"
    expected = 100 * pd.DataFrame(np.loadtxt(path, comments="%")[:, 1:]).replace(-99, np.nan)
    np.testing.assert_allclose(read_returns(path, "decimal", missing=-99), expected)
