import math

import pytest

from factorworks.exhibits.table import Cell
from factorworks.replication.claims import CLAIMS, verdict
from factorworks.replication.grading import grade
from factorworks.replication.printed import lookup, read_printed
from factorworks.replication.tolerances import tolerance
from support import ROOT

PRINTED = read_printed(ROOT / "resources/published.csv")


def test_each_status_and_its_reason():
    cells = [
        Cell("size-mom-25", "CAPM", "AD", 0.427 + 0.015),
        Cell("size-mom-25", "FF3", "AD", 0.450 + 0.016),
        Cell("size-mom-25", "FF5", "AD", 0.5),
        Cell("size-mom-25", "BKRS", "AD", 0.196, stand_in="Stand-in."),
        Cell("size-mom-25", "q5", "AD", math.nan, note="missing source q-factors"),
        Cell("size-mom-25", "FF6", "AD", 0.164, convention="real-time"),
    ]
    tables = {"distance.table3": {"cells": list(map(vars, cells))}}
    graded = grade(
        PRINTED,
        tables,
        {"fusing.table4": "missing source kozak"},
        {"distance/table3/size-mom-25/FF5/AD"},
    )
    own = (
        graded.query("panel == 'size-mom-25' and column == 'AD'")
        .set_index("row")
        .loc[[cell.row for cell in cells]]
    )
    assert list(own["status"]) == [
        "match",
        "differs",
        "differs",
        "stand-in",
        "unavailable",
        "unavailable",
    ]
    assert own["note"]["FF3"] == "unexplained." and own["note"]["FF5"].startswith("Data vintage")
    assert set(graded.query("paper == 'fusing' and exhibit == 'table4'")["note"]) == {
        "missing source kozak"
    }


def test_a_factors_sign_is_aligned_as_a_whole():
    cells = [Cell("fx-USD", "PC1", "RX", -0.99), Cell("fx-USD", "PC1", "HML", 0.19)]
    graded = grade(
        PRINTED, {"fusing.table2": {"cells": list(map(vars, cells))}}, {}, set()
    ).dropna()
    assert graded[["replicated", "status"]].values.tolist() == [[0.99, "match"], [-0.19, "differs"]]


def test_tolerances_add_the_printed_rounding():
    assert tolerance("distance", "AD", "0.427") == pytest.approx(0.0155)
    assert tolerance("distance", "GRS", "4.60") == pytest.approx(0.695)
    assert tolerance("fusing", "p", "0") == pytest.approx(0.035)


def test_claims_on_the_printed_numbers_are_what_a_reader_of_the_tables_finds():
    values, claims = (
        lookup(PRINTED, "printed"),
        {claim.text.split(":")[0]: claim for claim in CLAIMS},
    )
    leaders, redundant = (
        claims["FF6, q5 and SY are the top three by AD"],
        claims["HML is redundant in FF6"],
    )
    assert verdict(leaders, values) == "partly (4 of 5; not ff-150)"
    assert verdict(redundant, values) == "holds (1 of 1)"
    assert (
        verdict(
            redundant,
            values | {("distance", "table7", "ghz-85/FF6", "without HML", "sigma_star"): 2.5},
        )
        == "fails (0 of 1)"
    )
    assert verdict(redundant, {}) == "unavailable"
