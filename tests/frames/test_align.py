import numpy as np
import pandas as pd
import pytest

from factorworks.errors import InputError
from factorworks.frames.align import align, periods_per_year, span, trim_note
from factorworks.frames.dated import dated


def series(start, end, freq="ME"):
    index = pd.date_range(start, end, freq=freq)
    values = np.random.default_rng(0).normal(0.5, 4, (len(index), 2))
    return dated(pd.DataFrame(values, index, ["a", "b"]), "x")


def with_value(frame, first, last, value):
    frame = frame.copy()
    frame.loc[first:last, "b"] = value
    return frame


MONTHLY, DAILY = series("1970", "1980"), series("1970", "1973", "B")


def test_ragged_edges_are_trimmed_and_reported():
    frames = {"x": with_value(MONTHLY, "1970", "1971", np.nan), "y": series("1960", "1976", "MS")}
    x, y = align(frames)
    pd.testing.assert_frame_equal(x, MONTHLY["1972-01":"1976-01"])
    pd.testing.assert_frame_equal(y, frames["y"]["1972-01":])
    assert trim_note(frames, [x, y]) == (
        "The sample was trimmed to 1972-01 to 1976-01: "
        "'b' in x starts in 1972-01; y ends in 1976-01."
    )
    assert trim_note(frames, align(frames, "1973", "1974")) == ""
    assert trim_note({"x": MONTHLY}, align({"x": MONTHLY})) == ""


@pytest.mark.parametrize(
    ("frame", "start", "end", "dates"),
    [
        (MONTHLY, "1972", "1973", "1972-01 to 1973-12"),
        (MONTHLY, "197203", "1972-06-15", "1972-03 to 1972-06"),
        (DAILY, "1972-01-15", "1972-02", "1972-01-17 to 1972-02-29"),
        (series("1970", "1974", "W-FRI"), "1972-02", "1972-02", "1972-02-04 to 1972-02-25"),
    ],
)
def test_start_and_end(frame, start, end, dates):
    assert span(align({"x": frame}, start, end)[0].index) == dates


def test_faults_outside_the_sample_do_not_matter():
    frame = with_value(with_value(MONTHLY, "1971", "1971", np.nan), "1970", "1970", -99.99)
    pd.testing.assert_frame_equal(align({"x": frame}, "1972")[0], MONTHLY["1972":])


def test_a_frame_without_columns_restricts_nothing():
    x, y = align({"x": MONTHLY, "y": MONTHLY[[]][:3]})
    assert y.shape == (120, 0) and y.index.equals(x.index)


def test_holidays_are_left_out_and_reported():
    blank = DAILY.copy()
    blank.iloc[30] = np.nan
    frames = {"x": blank.drop(DAILY.index[[5]]), "y": DAILY.drop(DAILY.index[[9, 30]])}
    aligned = align(frames)
    for frame in aligned:
        pd.testing.assert_frame_equal(frame, DAILY.drop(DAILY.index[[5, 9, 30]]))
    assert "left out (3)" in trim_note(frames, aligned)


def test_periods_per_year():
    indexes = [series("1970", "1971", freq).index for freq in ("ME", "W", "B", "D")]
    assert [periods_per_year(i) for i in [*indexes, pd.RangeIndex(9)]] == [12, 52, 252, 365, 12]


@pytest.mark.parametrize(
    ("x", "y", "message"),
    [
        (MONTHLY, DAILY, "x is monthly but y is daily"),
        (series("1970", "1971", "W"), series("1970", "1971", "W-WED"), "to Fri.*to Wed"),
        (MONTHLY, dated(MONTHLY.to_numpy(), "y"), "y is undated"),
        (dated(np.ones(3), "x"), dated(np.ones(4), "y"), "3 rows but y has 4"),
        (MONTHLY, series("1990", "1991"), "x ends in 1979-12, before y starts in 1990-01"),
        (MONTHLY, with_value(MONTHLY, "1972", "1972-02", np.nan), "y.*'b'.*1972-01 to 1972-02"),
        (MONTHLY, MONTHLY.drop(MONTHLY.index[[5]]), "y has a gap: no row for 1970-06"),
        (MONTHLY, MONTHLY.assign(b=np.nan), "'b' has no values"),
        (DAILY, DAILY.drop(DAILY["1971-03":"1971-03"].index), "y has a gap.*to 1971-03-31"),
        (DAILY, DAILY[DAILY.index.day_of_week != 2], "y has gaps.*more than holidays"),
        (DAILY, with_value(DAILY, "1971-03-03", "1971-03-03", np.nan), "'b'.*1971-03-03"),
    ],
)
def test_refusals(x, y, message):
    with pytest.raises(InputError, match=message):
        align({"x": x, "y": y})


@pytest.mark.parametrize("start", ["1972-13", "soon", "1990"])
def test_bad_start(start):
    with pytest.raises(InputError, match=start):
        align({"x": MONTHLY}, start)


def test_undated_frames_join_only_on_the_same_labels():
    rows = MONTHLY.reset_index(drop=True)
    later, earlier = dated(rows[1:], "x"), dated(rows[:-1], "y")
    with pytest.raises(InputError, match="labelled differently: 1 and 0"):
        align({"x": later, "y": earlier})
    for other in (later, dated(rows[1:].to_numpy(), "y")):
        x, y = align({"x": later, "y": other})
        np.testing.assert_array_equal(x, y)
