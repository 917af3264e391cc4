import numpy as np
import pandas as pd
import pytest

from factorworks.errors import InputError
from factorworks.readers.quotes import read_quotes

DAYS = pd.bdate_range("2019-01-01", "2020-06-30", name="date")
RNG = np.random.default_rng(0)
# As dealers quote them: francs and yen per dollar, dollars per pound.
WALKS = np.exp(RNG.normal(0, 0.005, (len(DAYS), 3)).cumsum(axis=0))
SPOT = pd.DataFrame(WALKS * [0.95, 1.3, 110], DAYS, ["CHF", "GBP", "JPY"])
FORWARD = SPOT * (1 + RNG.normal(-0.002, 0.0003, SPOT.shape))
POINTS = (FORWARD - SPOT) * [10_000, 10_000, 100]
PAIRS = {"CHF": "USDCHF", "GBP": "GBPUSD", "JPY": "USDJPY"}
WAYS = {"CHF": "units-per-base", "GBP": "base-per-unit", "JPY": "units-per-base"}


def last_days(daily):
    return daily.groupby(daily.index.to_period("M")).tail(1)


def in_dollars(daily):
    return last_days(daily ** [-1, 1, -1]).to_period("M").rename_axis(None)


def pairs(frame, suffix=""):
    return frame.rename(columns=PAIRS).add_suffix(suffix)


def read(folder, *files, **options):
    paths = [folder / name for name in ("spot.csv", "forward.csv")[: len(files)]]
    for path, file in zip(paths, files, strict=True):
        path.write_bytes((file if isinstance(file, str) else file.to_csv()).encode())
    return read_quotes(*paths, **options)


def datastream(mid, tenor=""):
    names = ["SWISS FRANC TO US $", "US $ TO UK £", "JAPANESE YEN TO US $"]
    sides = [
        (mid * scale).set_axis([f"{name}{tenor} (WMR) - {side} SPOT" for name in names], axis=1)
        for side, scale in (("BID", 0.999), ("OFFERED", 1.001))
    ]
    text = pd.concat(sides, axis=1)[::-1].to_csv(index_label="Name", date_format="%d/%m/%Y")
    header, body = text.split("\n", 1)
    return f"Start,01/01/2019\nEnd,30/06/2020\nFrequency,D\n{header}\nCode,A,B,C,D,E,F\n{body}"


def bloomberg(mid, tenor=""):
    rows = mid.add_suffix(f"{tenor} BGN Curncy").rename_axis(columns="ticker").stack()
    sides = {"PX_BID": rows - 0.001, "PX_ASK": rows + 0.001}
    rows = pd.concat(sides, names=["field"]).rename("value")
    return rows.reorder_levels(["ticker", "date", "field"])


def tidy():
    legs = {"spot": SPOT ** [-1, 1, -1], "fwd_1m": FORWARD ** [-1, 1, -1]}
    return pd.DataFrame({k: v.rename_axis(columns="currency").stack() for k, v in legs.items()})


LAYOUTS = {
    "pairs": ([pairs(SPOT), pairs(FORWARD)], {}),
    "codes": ([SPOT, FORWARD], {"direction": WAYS, "forwards": "outright"}),
    "points": ([pairs(SPOT), POINTS], {"forwards": "points"}),
    "one file": ([pairs(SPOT).join([pairs(POINTS, " 1M pts"), pairs(3 * POINTS, " 3M")])], {}),
    "opposite ways": ([pairs(SPOT), (FORWARD ** [-1, 1, -1]).add_suffix("USD")], {}),
    "monthly forwards": ([pairs(SPOT), pairs(last_days(FORWARD))], {}),
    "calendar month ends": ([pairs(last_days(SPOT)), pairs(FORWARD.resample("ME").last())], {}),
    "months": ([pairs(last_days(each).to_period("M")) for each in (SPOT, FORWARD)], {}),
    "Datastream": ([datastream(SPOT), datastream(FORWARD, " 1M FWD")], {}),
    "Bloomberg": ([bloomberg(SPOT), bloomberg(POINTS, "1M")], {}),
    "Bloomberg, one file": ([pd.concat([bloomberg(SPOT), bloomberg(POINTS, "1M")])], {}),
    "Bloomberg outrights": ([bloomberg(SPOT), bloomberg(FORWARD, "1M")], {"forwards": "outright"}),
    "a direction per leg": (
        [SPOT ** [1, -1, 1], FORWARD],
        {"direction": "units-per-base", "forward_direction": {"GBP": "base-per-unit"}},
    ),
    "a size of point": (
        [pairs(SPOT), POINTS * [1, 1, 10]],
        {"forwards": "points", "points": {"jpy": 1000}},
    ),
    "excluded": (
        [pairs(SPOT).assign(gold=1.5, USDSEK=9.1), pairs(FORWARD)],
        {"exclude": ["g*", "SEK"]},
    ),
    "Datastream's abbreviations": (
        [datastream(SPOT).replace("US $", "U $"), datastream(FORWARD, " 1MFWD(BBI)DISC")],
        {},
    ),
    "tidy": ([tidy()], {"direction": "base-per-unit"}),
}


@pytest.mark.parametrize(("files", "options"), LAYOUTS.values(), ids=LAYOUTS)
def test_layouts(tmp_path, files, options):
    spot, forward = read(tmp_path, *files, **options)
    pd.testing.assert_frame_equal(spot, in_dollars(SPOT), rtol=1e-12)
    pd.testing.assert_frame_equal(forward, in_dollars(FORWARD), rtol=1e-12)


def test_both_quotes_come_from_the_last_day_that_has_both(tmp_path):
    spot, _ = read(tmp_path, pairs(SPOT), pairs(FORWARD.drop(pd.Timestamp("2019-07-31"))))
    assert spot.loc["2019-07", "GBP"] == SPOT.loc["2019-07-30", "GBP"]


def test_ragged_histories_and_an_unfinished_month(tmp_path):
    ragged = FORWARD.assign(GBP=FORWARD.loc["2019-04":"2020-02-11", "GBP"])
    spot, forward = read(tmp_path, pairs(SPOT[:"2020-06-10"]), pairs(ragged))
    pd.testing.assert_frame_equal(spot, in_dollars(SPOT)[:"2020-05"])
    pd.testing.assert_series_equal(
        forward["GBP"].dropna(), in_dollars(FORWARD).loc["2019-04":"2020-01", "GBP"]
    )


def test_another_base(tmp_path):
    files = [each[["CHF"]].add_prefix("EUR") for each in (SPOT, FORWARD)]
    spot, _ = read(tmp_path, *files, base="EUR")
    pd.testing.assert_frame_equal(spot, in_dollars(SPOT)[["CHF"]])


def frozen(frame, since):
    return frame.assign(GBP=frame.loc[:since, "GBP"]).ffill()


@pytest.mark.parametrize(
    ("files", "options", "message"),
    [
        ([SPOT, FORWARD], {}, "'CHF' does not say which way"),
        ([SPOT.add_suffix("/USD"), FORWARD], {}, "does not say which way"),
        ([SPOT, FORWARD], {"direction": "base-per-unit"}, "would make 1 JPY"),
        ([SPOT, FORWARD], {"direction": "up"}, "direction must be"),
        ([pairs(SPOT), pairs(FORWARD)], {"direction": "base-per-unit"}, "but direction says"),
        ([pairs(SPOT), pairs(FORWARD)], {"base": "EUR"}, "not quoted against EUR"),
        ([pairs(SPOT), pairs(frozen(FORWARD, "2020-01"))], {}, "GBPUSD.*stuck.*2020-02 to 2020-06"),
        ([pairs(SPOT), frozen(POINTS, "2019-03")], {"forwards": "points"}, "'GBP' is stuck"),
        ([pairs(SPOT), pairs(POINTS)], {}, "implausibly far"),
        ([pairs(SPOT), pairs(1 / FORWARD)], {}, "opposite ways.*forward_direction"),
        ([pairs(SPOT), pairs(FORWARD)], {"forwards": "points"}, "not points"),
        ([pairs(SPOT), FORWARD - SPOT], {"forwards": "points"}, "all but equal"),
        ([pairs(SPOT), pairs(FORWARD.drop(columns="GBP"))], {}, "'GBPUSD' is a spot with no"),
        ([pairs(SPOT), pairs(FORWARD, "3M")], {}, "no one-month forward"),
        ([pairs(SPOT, " bid"), pairs(FORWARD)], {}, "bid alone"),
        ([pairs(SPOT).assign(USDCHF=0), pairs(FORWARD)], {}, "no exchange rate"),
        ([pairs(SPOT).assign(gold=1.5), pairs(FORWARD)], {}, "which currency 'gold'"),
        ([pairs(last_days(SPOT)), pairs(FORWARD[DAYS.day == 15])], {}, "same day"),
        (
            [each[["JPY"]].set_axis(["USDISK"], axis=1) for each in (SPOT, POINTS)],
            {"forwards": "points"},
            "size of a point",
        ),
    ],
)
def test_refusals(tmp_path, files, options, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, *files, **options)


def test_the_last_price_fills_in_before_bids_and_asks_begin(tmp_path):
    def export(mid, tenor=""):
        sides = bloomberg(mid["2020":], tenor)
        last = bloomberg(mid + 0.001, tenor).drop("PX_ASK", level="field")
        return pd.concat([sides, last.rename({"PX_BID": "PX_LAST"})])

    files = export(SPOT), export(POINTS, "1M")
    pd.testing.assert_frame_equal(read(tmp_path, *files)[1], in_dollars(FORWARD))
    spot, forward = read(tmp_path, *files, side="bid")
    assert spot[:"2019"].isna().all().all()
    # The bid for a franc is one over the dollar's ask.
    expected = in_dollars(SPOT + np.array([1, -1, 1]) * 0.001)["2020":]
    pd.testing.assert_frame_equal(spot["2020":], expected, rtol=1e-12)
    outright = FORWARD + np.array([1.0001, -1.0001, 1.01]) * 0.001
    pd.testing.assert_frame_equal(forward["2020":], in_dollars(outright)["2020":], rtol=1e-12)


def test_sides_need_bids_and_asks(tmp_path):
    with pytest.raises(InputError, match="no bids and asks"):
        read(tmp_path, pairs(SPOT), pairs(FORWARD), side="ask")


@pytest.mark.parametrize(("code", "size"), [("CZK", 1000), ("HUF", 100), ("KRW", 1), ("SEK", 1e4)])
def test_the_size_of_a_point(tmp_path, code, size):
    spot, forward = (each[["CHF"]].set_axis([code], axis=1) * 18 for each in (SPOT, FORWARD))
    _, found = read(tmp_path, bloomberg(spot), bloomberg((forward - spot) * size, "1M"))
    np.testing.assert_allclose(found, 1 / last_days(forward), rtol=1e-12)


def test_a_sheet_or_file_for_each_leg_and_side(tmp_path):
    parts = {
        f"{leg} {side}": pairs(last_days(mid)) * scale
        for leg, mid in (("spot", SPOT), ("forward", FORWARD))
        for side, scale in (("bid", 0.999), ("ask", 1.001))
    }
    with pd.ExcelWriter(tmp_path / "book.xlsx") as book:
        for name, part in parts.items():
            part.to_excel(book, sheet_name=name)
            part.to_csv(tmp_path / f"{name}.csv")
    files = [sorted(tmp_path.glob(f"{leg}*.csv")) for leg in ("spot", "forward")]
    for given in (files, [tmp_path / "book.xlsx"]):
        pd.testing.assert_frame_equal(read_quotes(*given)[1], in_dollars(FORWARD), rtol=1e-12)


def test_sheets_by_leg(tmp_path):
    with pd.ExcelWriter(tmp_path / "book.xlsx") as book:
        for name, mid in (("one", SPOT), ("two", FORWARD)):
            pairs(last_days(mid)).to_excel(book, sheet_name=name)
    _, forward = read_quotes(tmp_path / "book.xlsx", spot_sheet="one", forward_sheet="two")
    pd.testing.assert_frame_equal(forward, in_dollars(FORWARD))


def test_every_troubled_currency_is_named_and_repeats_can_be_dropped(tmp_path):
    files = pairs(SPOT), pairs(FORWARD[:"2020-01"].reindex(DAYS).ffill())
    with pytest.raises(InputError, match=r"(?s)USDCHF.*GBPUSD.*USDJPY.*stale to drop"):
        read(tmp_path, *files)
    _, forward = read(tmp_path, *files, stale="drop")
    pd.testing.assert_frame_equal(forward.dropna(), in_dollars(FORWARD)[:"2020-01"])


def test_a_redenomination(tmp_path):
    unit = np.where(DAYS.year == 2020, 1000, 1)
    files = [pairs(each.assign(CHF=each["CHF"] / unit)) for each in (SPOT, FORWARD)]
    with pytest.raises(InputError, match=r"'USDCHF' jumps .* in 2020-01"):
        read(tmp_path, *files)
    assert read(tmp_path, *files, skip_checks="jumps")[0]["CHF"].max() > 500
