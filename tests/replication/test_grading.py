import math
from pathlib import Path

import pytest
from scipy.stats import spearmanr

from factorworks.exhibits.table import Cell, Table
from factorworks.papers.claims import grade_papers, verdict
from factorworks.papers.nearness import nearness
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
    assert own["note"]["FF3"] == "Unexplained." and own["note"]["FF5"].startswith("Data vintage")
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


def test_each_cell_is_graded_twice_and_takes_no_sign_from_the_print():
    cells = [
        Cell("fx-USD", "PC1", "RX", 0.99, "published"),
        Cell("fx-USD", "PC1", "RX", -0.99, "real-time"),
    ]
    found = graded({"fusing/table2": cells}).dropna()
    columns = ["replicated", "status", "as_text", "status_as_text"]
    assert found[columns].values.tolist() == [[0.99, "match", -0.99, "differs"]]


def test_dhs_is_graded_under_its_convention_and_as_the_table_shows_it():
    tables = {
        "distance/table3": [Cell("size-mom-25", "DHS", "GRS", 2.81)],
        "distance/regraded": [
            Cell("size-mom-25", "DHS", "GRS", 4.19, "published", caveat="Coded.")
        ],
    }
    (row,) = graded(tables).dropna().itertuples()
    assert (row.status, row.note, row.as_text, row.status_as_text) == (
        "match",
        "Coded.",
        2.81,
        "differs",
    )


@pytest.mark.parametrize(
    ("miss", "caveat", "reason"),
    [
        (0.045, "Public.", "Public quotes"),
        (0.06, "Public.", "Unexplained"),
        (0.045, "", "Unexplained"),
    ],
)
def test_a_miss_within_the_gap_to_dealer_quotes_still_differs(miss, caveat, reason):
    cell = Cell("fx-USD/K=2/out-of-sample", "PCA", "SR", 0.08 + miss, "published", caveat=caveat)
    (row,) = graded({"fusing/table3": [cell]}).dropna(subset="replicated").itertuples()
    assert row.status == "differs" and row.note.startswith(reason)


def test_stand_ins_get_a_share_within_tolerance_and_a_rank_correlation():
    printed = [c for c in DISTANCE.printed if (c.panel, c.column) == ("hxz-30", "AD")]
    ours = [float(c.text) + (0.1 * i if i > 3 else 0) for i, c in enumerate(printed)]
    cells = [Cell(*c[1:4], v, stand_in="S.") for c, v in zip(printed, ours, strict=True)]
    (row,) = nearness(graded({"distance/table5": cells}).dropna(), "AD").itertuples()
    assert (row.cells, row.share_within) == (10, 0.4)
    assert row.rank_correlation == pytest.approx(
        spearmanr([float(c.text) for c in printed], ours)[0]
    )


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
