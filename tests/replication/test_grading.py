import math
from pathlib import Path

import pytest

from factorworks.exhibits.table import Cell, Table
from factorworks.papers.claims import grade_papers, verdict
from factorworks.papers.paper import Printed, load_paper, printed_values
from support import inventory

DISTANCE, FUSING = load_paper("distance"), load_paper("fusing")


def graded(tables, not_built=None, sensitive=(), **changes):
    config = inventory(Path("nowhere"), **changes).config
    studies = {name: config.studies[name].model_dump() for name in config.papers}
    records = {name: Table("", cells, []).records() for name, cells in tables.items()}
    return grade_papers(studies, records, not_built or {}, sensitive)[0]


def test_each_status_and_its_reason():
    cells = [
        Cell("size-mom-25", "CAPM", "AD", 0.427 + 0.015),
        Cell("size-mom-25", "FF3", "AD", 0.450 + 0.016),
        Cell("size-mom-25", "FF5", "AD", 0.5),
        Cell("size-mom-25", "BKRS", "AD", 0.196, stand_in="Stand-in."),
        Cell("size-mom-25", "q5", "AD", math.nan, note="missing source q-factors", missing=True),
        Cell("size-mom-25", "FF6", "AD", 0.164, convention="real-time"),
    ]
    found = graded(
        {"distance/table3": cells},
        {"fusing.table4": "missing source kozak"},
        {"distance/table3/size-mom-25/FF5/AD"},
    )
    own = found.query("panel == 'size-mom-25' and column == 'AD'").set_index("row")
    own = own.loc[[cell.row for cell in cells]]
    assert list(own["status"]) == [
        "match",
        "differs",
        "differs",
        "stand-in",
        "unavailable",
        "unavailable",
    ]
    assert own["note"]["FF3"] == "unexplained." and own["note"]["FF5"].startswith("Data vintage")
    assert set(found.query("paper == 'fusing' and exhibit == 'table4'")["note"]) == {
        "missing source kozak"
    }


@pytest.mark.parametrize(
    ("changes", "ungraded"),
    [
        ({}, []),
        ({"models": {"Mine": ["MKT", "UMD"]}}, []),
        ({"models": {"FF3": ["MKT", "UMD"]}}, ["FF3"]),
        ({"studies": {"distance": {"end": "2024-12"}}}, ["CAPM", "FF3"]),
        ({"studies": {"distance": {"model_samples": {"CAPM": {"start": 1980}}}}}, ["CAPM"]),
        ({"studies": {"fusing": {"fusing": {"rolling": True}}}}, ["PCA"]),
        ({"studies": {"fusing": {"fusing": {"assets": {"ff-25": {"end": 2010}}}}}}, ["PCA"]),
        ({"studies": {"fusing": {"fusing": {"assets": {"lp-74": {"end": 2010}}}}}}, []),
    ],
)
def test_cells_on_other_settings_than_the_papers_are_not_graded(changes, ungraded):
    tables = {
        "distance/table3": [
            Cell("size-mom-25", "CAPM", "AD", 0.427),
            Cell("size-mom-25", "FF3", "AD", 9.0),
        ],
        "fusing/table6": [Cell("ff-25/K=3/in-sample", "PCA", "SR", 0.25, "published")],
    }
    found = graded(tables, **changes).dropna(subset="replicated")
    assert len(found) == 3 and list(found.query("status == 'not comparable'")["row"]) == ungraded


def test_a_factors_sign_is_aligned_as_a_whole():
    cells = [Cell("fx-USD", "PC1", "RX", -0.99), Cell("fx-USD", "PC1", "HML", 0.19)]
    found = graded({"fusing/table2": cells}).dropna()
    assert found[["replicated", "status"]].values.tolist() == [[0.99, "match"], [-0.19, "differs"]]


def test_tolerances_add_the_printed_rounding():
    assert DISTANCE.tolerance(Printed("", "", "", "AD", "0.427")) == pytest.approx(0.0155)
    assert DISTANCE.tolerance(Printed("", "", "", "GRS", "4.60")) == pytest.approx(0.695)
    assert FUSING.tolerance(Printed("", "", "", "p", "0")) == pytest.approx(0.035)


def test_claims_on_the_printed_numbers_are_what_a_reader_of_the_tables_finds():
    values = printed_values(DISTANCE.printed)
    claims = {claim.text.split(":")[0]: claim for claim in DISTANCE.claims}
    leaders, redundant = (
        claims["FF6, q5 and SY are the top three by AD"],
        claims["HML is redundant in FF6"],
    )
    assert verdict(leaders, values) == "partly (4 of 5; not ff-150)"
    assert verdict(redundant, values) == "holds (1 of 1)"
    dearer = values | {("table7", "ghz-85/FF6", "without HML", "sigma_star"): 2.5}
    assert verdict(redundant, dearer) == "fails (0 of 1)"
    assert verdict(redundant, {}) == "unavailable"
