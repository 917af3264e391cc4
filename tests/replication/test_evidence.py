import pytest

from factorworks.papers.fusing.evidence import Evidence, conventions
from factorworks.papers.paper import read_printed
from support import tables

PRINTED = {
    (paper, *cell[:4]): float(cell.text)
    for paper in ("distance", "fusing")
    for cell in read_printed(paper)
}


def test_table_6_is_rebuilt_from_its_own_first_panel_on_one_scale_only():
    (line,) = conventions(Evidence(PRINTED, {}))
    assert (
        "49 AD cells" in line.what
        and line.other < 0.0012
        and line.ours == pytest.approx(0.44, abs=0.005)
    )


def test_each_convention_comes_nearer_to_the_printed_number_than_the_text_does(mirror, tmp_path):
    built = tables(tmp_path, mirror)
    data = {name: {"table": built[name].frame} for name in ("size-mom-25", "french-5", "ff-25")}
    data["ff-25"]["total"] = built.selected("ff-25").frame
    _, *lines = conventions(Evidence(PRINTED, data))
    assert len(lines) == 11
    assert all(abs(line.other - line.printed) < abs(line.ours - line.printed) / 3 for line in lines)
