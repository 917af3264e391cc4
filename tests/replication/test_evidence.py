"""The conventions inferred from the print, on the real files."""

import json
from dataclasses import fields

import pandas as pd
import pytest

from factorworks.analyses.protocols import Design
from factorworks.analyses.sample import load_sample
from factorworks.analyses.study_data import Limits, StudyData
from factorworks.frames.named import NamedTable
from factorworks.fusing.methods import PAPERS_METHODS
from factorworks.papers.distance.evidence import convention_tables, table_6_from_its_first_panel
from factorworks.papers.fusing.conventions import CONVENTIONS, Switches
from factorworks.papers.fusing.correlations import correlation_table
from factorworks.papers.fusing.evidence import convention_evidence
from factorworks.papers.fusing.panels import Assets
from factorworks.papers.fusing.protocols import fuse
from support import ROOT, tables


@pytest.fixture(scope="module")
def built(mirror, tmp_path_factory):
    found = tables(tmp_path_factory.mktemp("evidence"), mirror)
    known = " ".join(json.loads((ROOT / "resources/recorded.json").read_bytes())["results"])
    if not all(
        found.inventory.provenance([name]).files_hash in known for name in ("ff-25", "fx-USD")
    ):
        pytest.skip("these values hold for another vintage of the files")
    return found


def opened(built, name):
    own = built.inventory.config.studies["fusing"].fusing.assets[name]
    design, dates = Design(PAPERS_METHODS, own.factors, own.gammas), own.pick("start", "end")
    if name == "ff-25":
        return Assets(name, load_sample(built[name], **dates), built.selected(name).frame), design
    sample = load_sample(built[name], [built.currencies(name).rx_hml], **dates)
    return Assets(name, sample, None, built["currencies"].frame, name[3:]), design


def test_every_switch_is_described():
    assert [each.switch for each in CONVENTIONS] == [field.name for field in fields(Switches)]


def test_table_6_is_rebuilt_from_its_own_first_panel_on_one_scale_only():
    gaps = table_6_from_its_first_panel()
    assert gaps["published"] < 0.0012 and gaps["per-year"] == pytest.approx(0.44, abs=0.005)


def test_the_published_protocol_gives_the_reference_values(built, beside_mirror):
    reference = pd.read_csv(beside_mirror("reference-sections-4-6.csv"))
    reference = reference[reference["case"].str.startswith("published")]
    ours, sets = {}, {name: opened(built, name) for name in ("ff-25", "fx-USD", "fx-JPY")}
    for name, (assets, design) in sets.items():
        for row in fuse(assets, design, ["published"], True).measures.to_dict("records"):
            case = f"published {name}/K={row['K']}/{row['part']} {row['method']}"
            row["SR"] = row["SR_per_year" if row["currencies"] else "SR"]
            ours |= {(case, quantity): row[quantity] for quantity in ("SR", "unexplained", "GRS")}
    across = correlation_table([sets["fx-USD"][0], sets["fx-JPY"][0]], ["published"])
    ours["published cross-numeraire HML JPY USD", "correlation"] = across["correlation"].iloc[-1]
    expected = {(row.case, row.quantity): row.value for row in reference.itertuples()}
    assert len(expected) == 121
    assert {key: ours[key] for key in expected} == pytest.approx(expected, rel=1e-6)


def test_dropping_any_convention_loses_matches(built):
    sets = {name: opened(built, name) for name in ("ff-25", "fx-USD", "fx-JPY")}
    found = convention_evidence([a for a, _ in sets.values()], {n: d for n, (_, d) in sets.items()})
    assert (found["lost"] > 0).all()
    shown = found.dropna()
    assert (
        (shown["with_it"] - shown["printed"]).abs() < (shown["without_it"] - shown["printed"]).abs()
    ).all()


def test_dhs_from_january_1972_reproduces_the_printed_grs(built):
    market = NamedTable(built["french-5"].frame[["Mkt-RF"]].set_axis(["MKT"], axis=1), "market")
    data = StudyData(
        None,
        [market, built["daniel-hirshleifer-sun"]],
        {"DHS": ["MKT", "FIN", "PEAD"]},
        Limits("1972-01", "2015-12"),
        model_limits={"DHS": Limits("1972-07", "2014-12")},
    )
    found = convention_tables(data, {"size-mom-25": built["size-mom-25"]}, [], []).regraded
    assert list(found["GRS"]) == pytest.approx([2.81, 4.19], abs=0.005)
    assert list(found["sample"]) == ["1972-07 to 2014-12", "1972-01 to 2014-12"]


def test_hxz_30_is_signed_as_the_paper_defines_it(built):
    means = built["hxz-30"].frame.loc["1972":"2015"].mean()
    assert (means - means.mean()).abs().mean() == pytest.approx(0.144, abs=0.0005)
