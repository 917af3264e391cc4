"""The report on a paper, from invented cells and grades."""

import base64
import gzip
import math
import re
import shutil
from dataclasses import replace

import pytest

from factorworks.exhibits.contents import Contents
from factorworks.exhibits.findings import findings
from factorworks.exhibits.graded import ONLY_INFERRED, Grade, blocks, counts
from factorworks.exhibits.report import Report
from factorworks.exhibits.saved import Entry, Saved, download
from factorworks.exhibits.statistics import statistic
from factorworks.exhibits.table import Cell, Table
from factorworks.exhibits.text import formatted
from factorworks.exhibits.verdict import GradedClaim, Verdict
from factorworks.papers.paper import load_paper
from factorworks.papers.verdict import evidence, on_claims, on_numbers, outcome
from factorworks.provenance import Provenance
from factorworks.runtime.exhibits import contents_of
from factorworks.runtime.reported import exhibits_lacking, report_titles
from pages import in_browser, needs_chromium, printed, text_of
from support import french_mirror, inventory

GRADES = {
    ("set", "PCA", "0"): Grade("-0.50", 0.5, 0.03, "differs", "Unexplained.", 0.51, "differs"),
    ("set", "PCA", "1"): Grade("1.50", 1.5, 0.03, "match", "", 1.51, "differs"),
    ("set", "PCA", "2"): Grade("9.00", 9.0, 0.03, "match", "Graded with a code.", 2.51, "differs"),
    ("set", "PCA", "3"): Grade("3.50", 3.5, 0.03, "match", "", 3.51, "match"),
    ("set", "PCA", "4"): Grade("4.50", 4.5, 0.03, "stand-in", "Stand-in.", 4.51, "stand-in"),
}
NO_PICTURE = "data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg' width='9' height='5'/>"


def wide_table():
    """Thirty columns under two protocols, with no number twice."""
    cells = []
    for convention, shift in (("real-time", 0.51), ("published", 0.5)):
        for at in range(30):
            place = {"line": "PCA", "group": f"Part {at // 3}", "head": f"GRS {at}"}
            shown = {"text": f"{at + shift:.2f}", "statistic": "GRS"}
            cells.append(Cell("set", "PCA", str(at), at + shift, convention, **place, **shown))
    return Table("Wide", cells, ["A note."])


@pytest.fixture
def contents(tmp_path) -> Contents:
    return contents_of(inventory(tmp_path), "sample", "models")


def saved(contents, table=None, picture="", **changes):
    return Saved(replace(contents, **changes), ["A note."], [], "month", False, table, picture, [])


@pytest.fixture
def page(contents):
    stand_in = Provenance(stand_ins=["Stand-in: invented."])
    exhibits = [
        saved(contents, wide_table(), study="paper", name="table1"),
        saved(contents, picture=NO_PICTURE, study="paper", name="figure1", whole=stand_in),
    ]
    holds, fails = outcome("holds (4 of 4)", {}), outcome("fails (0 of 4)", {})
    claims = [GradedClaim("PCA wins", holds, holds, fails, False, ["paper.table1"])]
    sentences = list(on_numbers(counts(GRADES.values()), 2))
    verdict = Verdict(
        *("paper", "The paper", sentences, on_claims(claims), "It uses the future."),
        *("paper.figure1", claims, {"paper.table1": GRADES}),
    )
    entries = [Entry("paper", "table1", "Wide"), Entry("paper", "figure1", "Picture")]
    entries.append(Entry("paper", "table2", "Absent", "missing source fred"))
    manifest = {"files": [], "missing": [], "versions": {}, "code": "0"}
    return Report(
        {"paper": "An Author (2020)"}, entries, exhibits, manifest, {}, [verdict]
    ).render()


def test_the_verdict_gives_both_counts_and_each_caveat_its_exhibits(page):
    text = text_of(page)
    assert "Of the 4 printed numbers that we can compare, 1 match when computed as" in text
    assert (
        "and 3 under 2 conventions" in text and "5 legible numbers, 1 rest on stand-in data" in text
    )
    assert "computed as its text says, 1 fails. Under the inferred conventions, 1 holds." in text
    assert "Stand-in: invented. Figure 1 . Contents" in text
    assert "Table 2. Absent Not built: missing source fred." in text
    assert f"GRS {statistic('GRS').meaning}" in text


def test_a_cell_shows_our_value_as_it_is_and_each_grade_with_its_reason():
    inferred, as_text = blocks(wide_table(), GRADES)
    assert (inferred.convention, inferred.cells[0].text) == ("published", "0.50")
    assert inferred.mark(inferred.cells[0]) == ("−0.50", "differs", "Unexplained.", [])
    regraded = inferred.mark(inferred.cells[2])
    assert (regraded.reason, regraded.remarks) == ("Graded with a code.", ["graded at 9.00"])
    assert as_text.mark(as_text.cells[1]) == ("1.50", "differs", ONLY_INFERRED, [])


def test_a_claim_that_holds_on_what_is_left_of_its_cases_says_so():
    left = outcome("holds (2 of 2, with 4 unavailable)", {})
    claims = [GradedClaim("PCA wins", left, left, left, False, [])]
    assert "For 1 of them, only some of the cases could be tested." in on_claims(claims)


def test_a_claims_cases_are_in_words_and_its_evidence_is_what_it_reads():
    found = outcome("partly (2 of 6; not lp-74 K=3, fx-USD)", {"lp-74": "74 deciles"})
    assert found == ("partly", "2 of 6", ["74 deciles with 3 factors", "fx-USD"])
    assert evidence(load_paper("fusing").claims[0]) == ["table4", "table5", "table6"]
    assert all(evidence(claim) for claim in load_paper("distance").claims)


@needs_chromium
def test_in_a_browser_without_the_pages_script(page, tmp_path):
    probe = """
        const find = selector => document.querySelector(selector);
        const shown = () => [...document.querySelectorAll('.block')].map(b => b.offsetHeight > 0);
        const first = shown();
        const scroll = find('.block .scroll');
        scroll.scrollLeft = 500;
        const left = each => each.getBoundingClientRect().left;
        const scrolled = scroll.scrollLeft > 0;
        const drift = left(scroll.querySelector('tbody th')) - left(scroll);
        const reason = document.getElementById(find('.differs a').hash.slice(1)).textContent;
        find('.tabs label:nth-of-type(2)').click();
        const small = find('img').width;
        location.hash = find('.enlarge').hash;
        const ours = find('.claims .fails').getBoundingClientRect();
        return {first, second: shown(), scrolled, drift, reason,
            larger: find('img').width > small, claim: ours.width > 0 && ours.right <= innerWidth}"""
    without_script = re.sub("<script>.*</script>", "", page, flags=re.DOTALL)
    for width, seen in in_browser(without_script, probe, tmp_path).items():
        assert seen["width"] <= width and seen["dead"] == []
        assert (seen["first"], seen["second"]) == ([True, False], [False, True])
        assert seen["scrolled"] == (width == 390)
        assert seen["drift"] == 0 and seen["reason"] == "Unexplained."
        assert seen["larger"] and seen["claim"]


@needs_chromium
@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs poppler")
def test_printing_loses_no_column_and_no_protocol(page, tmp_path):
    assert {cell.text for cell in wide_table().cells} <= set(printed(page, tmp_path))


def test_a_download_holds_its_file(tmp_path):
    (tmp_path / "a.csv").write_bytes(b"x,y\n1,2\n")
    _, name, address = download(tmp_path / "a.csv")
    content = gzip.decompress(base64.b64decode(address.partition(",")[2]))
    assert (name, content) == ("a.csv.gz", b"x,y\n1,2\n")


def test_findings_rank_the_users_model_and_say_what_grs_rejects(contents):
    rows = {"FF3": (0.1, 0.001), "CAPM": (0.3, math.nan), "Mine": (0.2, 0.4)}
    cells = [
        Cell("", model, key, value, sample="then", text=str(value), statistic=key, line=model)
        for model, values in rows.items()
        for key, value in zip(("AD", "p"), values, strict=True)
    ]
    panels = {"set": Provenance("set", "Industries")}
    exhibit = saved(contents, Table("", cells, []), panels=panels, us_models=["FF3", "CAPM"])
    assert findings([exhibit])[0].sentences == [
        "Industries, then: FF3 has an average distance (AD) of 0.1% a month, the lowest of 3. Mine "
        "ranks 2, with 0.2%. GRS is undefined for 1 of 3. At 5%, GRS rejects FF3."
    ]


def test_the_sample_study_is_reported_only_until_a_paper_can_be(tmp_path):
    assert "sample" in report_titles(inventory(tmp_path))
    french_mirror(tmp_path / "mirror")
    with_french = inventory(tmp_path, tmp_path / "mirror")
    assert list(report_titles(with_french)) == ["distance", "fusing", "extensions"]
    lacking = exhibits_lacking(with_french)["kozak"]
    assert "fusing.table4" in lacking and "fusing.table3" not in lacking


def test_a_small_p_is_never_zero():
    shown = [formatted(value, statistic("p")) for value in (0, 0.0099, 0.01, math.nan)]
    assert shown == ["<0.01", "<0.01", "0.01", "–"]
