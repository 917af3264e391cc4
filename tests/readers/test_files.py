import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

from factorworks.errors import InputError
from factorworks.readers.files import column_names, read_returns
from factorworks.readers.options import ReturnOptions
from factorworks.readers.tables import only_table

pytestmark = pytest.mark.filterwarnings("ignore:The default load_merged_cells")

MONTHS = pd.period_range("2019-01", periods=24, freq="M")
ENDS = pd.date_range("2019-01", periods=24, freq="ME", name="date")
VALUES = np.random.default_rng(0).normal(0.5, 4, (24, 4)).round(2)
EXPECTED = pd.DataFrame(VALUES, MONTHS, ["S&P_500", "<b>", "a/b", "Café 1"])
WIDE = EXPECTED.set_axis(ENDS)
LONG = WIDE.rename_axis(columns="asset").stack().rename("ret").reset_index()
CSV = WIDE.to_csv(lineterminator="\n")
HEADER, BODY = CSV.split("\n", 1)


def test_portfolios_named_by_their_ranks_are_not_taken_for_negative_numbers(tmp_path):
    sorts = EXPECTED.set_axis(["(1,1)", "(1,2)", "(2,1)", "(2,2)"], axis=1)
    sorts.to_csv(tmp_path / "sorts.csv")
    pd.testing.assert_frame_equal(read_returns(tmp_path / "sorts.csv", "percent"), sorts)


TEXTS = {
    "plain": CSV,
    "mark and Windows line ends": "\ufeff" + CSV.replace("\n", "\r\n"),
    "tabs": WIDE.to_csv(sep="\t"),
    "spaces": WIDE.to_csv(sep=" "),
    "decimal commas": "sep=;\n" + WIDE.to_csv(sep=";", decimal=",", date_format="%d.%m.%Y"),
    "quoted decimal commas": WIDE.to_csv(decimal=","),
    "percent signs": WIDE.map("{}%".format).to_csv(),
    "brackets": WIDE.map(lambda x: f"({-x})" if x < 0 else x).to_csv(),
    "typographic minus": WIDE.map(lambda x: str(x).replace("-", "−")).to_csv(),
    "titles and footers": f"Returns\nExported,2021-01-31\n\n{CSV}Mean,1,2,3,4\n\nSource: me, 2021",
    "groups and units": f",Old,,New,\n{HEADER}\n,%,%,%,%\n{BODY}",
    "units, no date header": f"{HEADER.removeprefix('date')}\n,%,%,%,%\n{BODY}",
    "page break": CSV.replace("2020-01-31", f"\nPage 2\n{HEADER}\n2020-01-31"),
    "trailing separators": CSV.replace("\n", ",\n") + ",,,,,\n",
    "row numbers": WIDE.reset_index().to_csv(),
    "nothing over the dates": WIDE.to_csv(index_label=False),
    "dates last, newest first": WIDE.assign(when=ENDS)[::-1].to_csv(index=False),
    "year and month": WIDE.assign(year=ENDS.year, month=ENDS.month).to_csv(index=False),
    "R's write.table": WIDE.reset_index().to_csv(sep=" ", index_label=False, quoting=2),
    "a header in a comment": "% My returns\n%\n% " + WIDE.to_csv(sep="\t"),
    "some trailing separators": CSV.replace("\n", ",\n", 5),
    "spaces after commas": WIDE.to_csv(quoting=1).replace(",", ", "),
    "dividend rows": CSV.replace("2019-04-30", "2019-04-07,,,,\n2019-04-30"),
    "long, a signal called value": LONG.rename(columns={"ret": "ret_excess"})
    .assign(value=1.5)
    .to_csv(index=False),
    "remarks": WIDE.assign(note="checked").to_csv(),
    "dates across": WIDE.T.to_csv(),
    "long": LONG.to_csv(index=False),
    "long with extras": LONG.assign(n=range(96), source="mine").to_csv(index=False),
    "long, own last days": LONG.assign(
        date=LONG["date"] - pd.to_timedelta(LONG.index % 3, unit="D")
    ).to_csv(index=False),
}


def read(folder, text, units="percent", **options):
    (folder / "mine.csv").write_bytes(text.encode())
    return read_returns(folder / "mine.csv", units, **options)


@pytest.mark.parametrize("text", TEXTS.values(), ids=TEXTS)
def test_text_layouts(tmp_path, text):
    frame = read(tmp_path, text)
    pd.testing.assert_frame_equal(frame, EXPECTED)
    assert not frame.attrs["french"]
    assert column_names(only_table(tmp_path / "mine.csv", ReturnOptions())) == list(EXPECTED)


WRITERS = {
    "wide.xlsx": lambda path: WIDE.to_excel(path, startrow=2, startcol=1),
    "long.xlsx": lambda path: LONG.to_excel(path),
    "wide.parquet": WIDE.to_parquet,
    "periods.parquet": EXPECTED.to_parquet,
    "long.parquet": LONG.set_index(["date", "asset"]).to_parquet,
    "long.dta": lambda path: LONG.to_stata(path, convert_dates={"date": "tm"}, version=118),
    "wide.feather": WIDE.reset_index().to_feather,
    "wide.csv.zip": WIDE.to_csv,
    "wide.csv.gz": WIDE.to_csv,
    "wide.csv.bz2": WIDE.to_csv,
    "wide.csv.xz": WIDE.to_csv,
}


@pytest.mark.parametrize("name", WRITERS)
def test_other_formats(tmp_path, name):
    WRITERS[name](tmp_path / name)
    pd.testing.assert_frame_equal(read_returns(tmp_path / name, "percent"), EXPECTED)
    (tmp_path / name).write_bytes((tmp_path / name).read_bytes()[:200])
    with pytest.raises(InputError, match=name):
        read_returns(tmp_path / name, "percent")


def test_sheets(tmp_path):
    path = tmp_path / "book.xlsx"
    with pd.ExcelWriter(path) as book:
        pd.DataFrame({"notes": ["read me"]}).to_excel(book, sheet_name="Notes")
        (2 * WIDE).to_excel(book, sheet_name="Levered")
        WIDE.to_excel(book, sheet_name="Plain")
    pd.testing.assert_frame_equal(read_returns(path, "percent", sheet="Plain"), EXPECTED)
    with pytest.raises(InputError, match=r"sheets: 'Levered', 'Plain'.*--sheet"):
        read_returns(path, "percent")
    with pytest.raises(InputError, match="no sheet 'Other'"):
        read_returns(path, "percent", sheet="Other")


def test_decimals_become_percent(tmp_path):
    for text in ((WIDE / 100).to_csv(), TEXTS["percent signs"]):
        pd.testing.assert_frame_equal(read(tmp_path, text, "decimal"), EXPECTED)


def test_numbered_series(tmp_path):
    numbers = dict(zip(EXPECTED, ["10001", "10002", "10003", "10004"], strict=True))
    long = LONG.assign(permno=LONG["asset"].map(numbers))[["permno", "date", "ret"]]
    for text in (long.to_csv(index=False), WIDE.rename(columns=numbers).to_csv()):
        pd.testing.assert_frame_equal(read(tmp_path, text), EXPECTED.rename(columns=numbers))


def test_only_the_columns_asked_for_are_checked(tmp_path):
    for text in (WIDE.assign(price=range(100, 124), id="x1").to_csv(), TEXTS["long"]):
        frame = read(tmp_path, text, columns=["a/b"])
        pd.testing.assert_frame_equal(frame, EXPECTED[["a/b"]])
        with pytest.raises(InputError, match=r"Unknown column 'A/b'\. Did you mean a/b"):
            read(tmp_path, text, columns=["<b>", "A/b"])


def test_ambiguity_needs_an_option(tmp_path):
    text = "date;a\n01/02/2024;1,234\n01/03/2024;-2,345\n01/04/2024;3,456\n"
    with pytest.raises(InputError, match=r"'01/02/2024'.*--date-format"):
        read(tmp_path, text)
    with pytest.raises(InputError, match=r"'1,234'.*--decimal"):
        read(tmp_path, text, date_format="%d/%m/%Y")
    frame = read(tmp_path, text, date_format="%d/%m/%Y", decimal=",")
    assert frame["a"].to_dict() == dict(
        zip(pd.period_range("2024-02", periods=3, freq="M"), [1.234, -2.345, 3.456], strict=True)
    )


def test_an_unusual_date_format(tmp_path):
    frame = read(tmp_path, WIDE.to_csv(date_format="%m%Y"), date_format="%m%Y")
    pd.testing.assert_frame_equal(frame, EXPECTED)


def test_a_date_format_meant_for_another_file(tmp_path):
    frame = read(tmp_path, WIDE.to_csv(date_format="%Y%m"), date_format="%d/%m/%Y")
    pd.testing.assert_frame_equal(frame, EXPECTED)


FIRST = str(VALUES[0, 0])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no table"),
        (BODY, "no row of column names"),
        (CSV.replace(FIRST, "#DIV/0!", 1), "'S&P_500' at 2019-01-31 has the text '#DIV/0!'"),
        (CSV.replace(FIRST, "1_5", 1), "has the text '1_5'"),
        (CSV.replace(f",{FIRST},", ",-99.99,", 1), "'S&P_500' has -99.99 in 2019-01"),
        (CSV.replace(f",{FIRST},", ',"1,5",', 1), "decimal mark"),
        (CSV.replace(f",{FIRST},", ",1,5,", 1), "row 2 has 6 cells"),
        (CSV.replace(f",{FIRST},", ",", 1), "row 2 has 4 cells"),
        (CSV.replace("2019-01-31", "2019-01-3l"), "row 2: '2019-01-3l' is not a date"),
        (CSV.replace("2019-06-30", "June"), "row 7: 'June' is not a date"),
        (CSV.replace("2020-12-31", "2020-12-3l"), "row 25: '2020-12-3l' is not a date"),
        (CSV.replace("2020-12-31", ""), "row 25: the date is missing"),
        (CSV.replace("2019-06-30", "2019-05-31"), "duplicate dates: 2019-05-31"),
        (CSV.replace("<b>", "a/b"), "more than one column named 'a/b'"),
        (CSV.replace("<b>", ""), "column 3 has values but no name"),
        (pd.concat([LONG, LONG[:1]]).to_csv(index=False), "'S&P_500' has duplicate dates"),
        (LONG.assign(x=1.5).rename(columns={"ret": "y"}).to_csv(), "could be the returns"),
        ((WIDE / 100).to_csv(), "look like decimals"),
        ((1 + WIDE / 100).cumprod().to_csv(), "prices"),
    ],
)
def test_refusals(tmp_path, text, message):
    with pytest.raises(InputError, match=f"^mine.csv.*{message}"):
        read(tmp_path, text)


def test_real_layouts(mirror, beside_mirror):
    path = beside_mirror("samples") / "hxz_one_way" / "portf_me_monthly_2023.csv"
    expected = pd.read_csv(path).pivot(index=["year", "month"], columns="rank_ME", values="ret_vw")
    np.testing.assert_allclose(read_returns(path, "percent"), expected)
    for name, units in {"M4.csv": "decimal", "PredictorLSretWide.csv": "percent"}.items():
        expected = pd.read_csv(mirror / name, index_col=0) * (100 if units == "decimal" else 1)
        np.testing.assert_allclose(read_returns(mirror / name, units), expected)


def test_imports_stay_light():
    code = "import sys, factorworks.readers.files; print({'scipy', 'py7zr'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


@pytest.mark.parametrize("typed", ["Cafe\u0301 1", "Café\u00a01", " Café  1 "])
def test_a_column_is_found_by_the_name_that_the_file_gives_it(tmp_path, typed):
    for text in (CSV, TEXTS["long"]):
        frame = read(tmp_path, text.replace("Café 1", typed), columns=[typed])
        pd.testing.assert_frame_equal(frame, EXPECTED[["Café 1"]])
