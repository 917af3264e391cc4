import numpy as np
import pandas as pd
import pytest

from factorworks.errors import InputError
from factorworks.frames.dated import dated, own_labels
from factorworks.frames.periods import frequency, span

MONTHS = pd.period_range("1963-07", periods=30, freq="M")
STARTS, ENDS = MONTHS.to_timestamp(), MONTHS.to_timestamp(how="end").normalize()
VALUES = np.random.default_rng(0).normal(0.5, 4, (30, 2))
EXPECTED = pd.DataFrame(VALUES, MONTHS, ["a", "b"])

LABELS = {
    "periods": MONTHS,
    "month starts": STARTS,
    "month ends": ENDS,
    "business month ends": pd.date_range("1963-07", periods=30, freq="BME"),
    "daily periods": ENDS.to_period("D"),
    "east of Greenwich": STARTS.tz_localize("Asia/Tokyo"),
    "date objects": pd.Index(ENDS.date),
    "YYYYMM": MONTHS.strftime("%Y%m").astype(int),
    "YYYYMM floats": MONTHS.strftime("%Y%m").astype(float),
    "YYYYMMDD": ENDS.strftime("%Y%m%d").astype(int),
    "YYYY.MM floats": MONTHS.strftime("%Y.%m").astype(float),
    "Stata": pd.Index([f"{month.year}m{month.month}" for month in MONTHS]),
    "day first, on the first": STARTS.strftime("%d/%m/%Y"),
    "month first, on the first": STARTS.strftime("%m/%d/%Y"),
    "offsets": STARTS.strftime("%Y-%m-%dT00:00:00+09:00"),
    **{
        form: ENDS.strftime(form)
        for form in (
            *("%Y-%m-%d", "%Y-%m", " %Y%m ", "%m/%Y", "%m.%Y", "%d.%m.%Y", "%m/%d/%y", "%b-%y"),
            *("%d%b%Y", "%B %d, %Y", "%a %d %b %Y", "%Y/%m/%d %H:%M"),
        )
    },
}


@pytest.mark.parametrize("labels", LABELS.values(), ids=LABELS)
def test_months_however_written(labels):
    frame = pd.DataFrame(VALUES, labels, [" a", "b  "])
    for given in (
        frame,
        frame[::-1],
        frame.reset_index(names="Date"),
        frame.reset_index(names="Unnamed: 0"),
    ):
        pd.testing.assert_frame_equal(dated(given, "x"), EXPECTED)


def test_year_and_month_columns_or_levels():
    frame = EXPECTED.assign(year=MONTHS.year, Month=MONTHS.month).reset_index(drop=True)
    for given in (
        frame,
        frame.set_index(["year", "Month"]),
        frame.set_index("year"),
        frame.assign(Month=MONTHS.strftime("%b")),
        frame.assign(quarter=MONTHS.quarter),
        frame.assign(date=ENDS, yyyymm=LABELS["YYYYMM"]),
        frame.reset_index(names="Unnamed: 0"),
    ):
        pd.testing.assert_frame_equal(dated(given, "x"), EXPECTED)


def test_quarters_however_written():
    quarters = pd.period_range("1970Q1", periods=30, freq="Q")
    for form in ("%YQ%q", "Q%q %Y", "%qQ%Y", "%Y-q%q", "%Y%q", "%Y%q.0000"):
        assert dated(pd.DataFrame(VALUES, quarters.strftime(form)), "x").index.equals(quarters)


def test_day_counts_are_excels_only_if_they_can_be_no_other_programs():
    ends = pd.date_range("2000-01", periods=30, freq="ME")
    excel, sas = ((ends - pd.Timestamp(zero)).days for zero in ("1899-12-30", "1960-01-01"))
    assert dated(pd.DataFrame(VALUES, excel), "x").index.equals(ends.to_period("M"))
    with pytest.raises(
        InputError, match=r"1940-01-30 to Excel, but 2000-01-31 to SAS.*date_format"
    ):
        dated(pd.DataFrame(VALUES, sas), "x")


@pytest.mark.parametrize("values", [VALUES, (100 * VALUES).round(), VALUES / 1e6])
def test_tickers_named_like_dates_stay(values):
    frame = pd.DataFrame(values, MONTHS, ["DAY", "DD"])
    pd.testing.assert_frame_equal(dated(frame.reset_index(names="date"), "x"), frame)


@pytest.mark.parametrize(
    ("freq", "words", "dates"),
    [
        ("B", "daily", "2020-01-01 to 2020-02-11"),
        ("W-FRI", "weekly (to Fri)", "2020-01-03 to 2020-07-24"),
        ("W-MON", "weekly (to Fri)", "2020-01-10 to 2020-07-31"),
        ("W-SUN", "weekly (to Fri)", "2020-01-03 to 2020-07-24"),
        ("W-WED", "weekly (to Wed)", "2020-01-01 to 2020-07-22"),
        ("QE", "quarterly", "2020Q1 to 2027Q2"),
        ("YE", "annual", "2020 to 2049"),
    ],
)
def test_other_frequencies(freq, words, dates):
    frame = dated(pd.DataFrame(VALUES, pd.date_range("2020", periods=30, freq=freq)), "x")
    assert (frequency(frame.index), span(frame.index)) == (words, dates)
    pd.testing.assert_frame_equal(dated(frame, "x"), frame)


def test_undated_data_keeps_row_numbers():
    assert dated(pd.DataFrame(VALUES, range(5000, 5030)), "x").index[0] == 5000
    for given in (VALUES, pd.DataFrame(VALUES)):
        frame = dated(given, "x")
        assert frame.index.equals(pd.RangeIndex(30))
        assert list(frame) == ["0", "1"]
    assert list(dated(pd.Series(VALUES[:, 0]), "factor")) == ["factor"]


def test_keeps_attrs_blanks_and_the_callers_frame():
    given = pd.DataFrame({"a": ["NA", " 1.5", None], "b": pd.array([1, None, 3])}, MONTHS[:3])
    given.attrs["vintage"] = "v"
    before, frame = given.copy(), dated(given, "x")
    np.testing.assert_array_equal(frame, [[np.nan, 1], [1.5, np.nan], [np.nan, 3]])
    assert frame.attrs == {"vintage": "v"}
    pd.testing.assert_frame_equal(given, before)


def test_own_labels():
    frame = pd.DataFrame(VALUES, ENDS)[::-1]
    assert own_labels(frame, MONTHS[3:5]).equals(ENDS[3:5])
    assert own_labels(frame.reset_index(names="date"), MONTHS[3:5]).equals(ENDS[3:5])
    assert list(own_labels(pd.DataFrame(VALUES, range(10, 40)), pd.RangeIndex(1, 3))) == [11, 12]


def on(labels):
    return pd.DataFrame({"a": 0.5}, index=labels)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (on(MONTHS.append(MONTHS[2:3])), "duplicate dates: 1963-09"),
        (on(ENDS.append(pd.to_datetime(["1963-09-27"]))), "duplicate dates.*1963-09-30"),
        (on(ENDS.append(pd.bdate_range("1966", periods=99))), "mixed frequencies.*1963-07-31"),
        (on(ENDS.append(pd.bdate_range("1966", periods=9))), "mixed frequencies.*1966-01-05"),
        (on(["01/02/2024", "01/03/2024", "01/04/2024"]), "'01/02/2024' could be.*date_format"),
        (on(["2020-01-31", "2020-02-30", "2020-03-31"]), "'2020-02-30' is not a date"),
        (on([202011, 202012, 202013]), "'202013' is not"),
        (on(["2020-01-31", None, "2020-03-31"]), "after 2020-01-31 has no date"),
        (on(["2020-01-01", "2020-02-01", "13/01/2020", "14/01/2020"]), "not a date like"),
        (
            on(
                pd.period_range("1926", "2025-12", freq="M")
                .strftime("%b-%y")[::-1]
                .append(pd.Index(["Dec-25 "]))
            ),
            "duplicate|century",
        ),
        (EXPECTED.assign(b=["x", *VALUES[1:, 1]]), "'b' has the text 'x' in 1963-07"),
        (EXPECTED.assign(b=np.inf), "'b' is infinite in 1963-07"),
        (EXPECTED.assign(b=True), "'b' has the text 'True'"),
        (EXPECTED.set_axis(["a", "a "], axis=1), "more than one column named 'a'"),
        (pd.DataFrame({"start date": ENDS[:-1], "end date": ENDS[1:], "a": 0.5}), "disagree"),
        (EXPECTED.stack(), "several levels"),
        (EXPECTED[:0], "no rows"),
        ({0: EXPECTED}, "Pick one table"),
        (np.zeros((2, 5001)), "5,001 series"),
        (np.zeros(50_001), "50,001 periods"),
    ],
)
def test_refusals(data, message):
    with pytest.raises(InputError, match=f"^mine.*({message})"):
        dated(data, "mine")
