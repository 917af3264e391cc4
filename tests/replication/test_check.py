import json

import numpy as np
import pandas as pd
import pytest

from factorworks.errors import InputError
from factorworks.papers.check import check
from factorworks.papers.expectations import (
    decile_distances,
    decile_gaps,
    drift,
    factor_gaps,
    outside_gaps,
    signature,
)
from support import ROOT

FACTORS = {"MKT": "MktRF", "SMB": "SMB", "HML": "HML", "UMD": "Mom"}


@pytest.mark.parametrize("name", FACTORS)
def test_an_older_vintage_passes_but_no_shifted_rescaled_or_swapped_factor_does(french, name):
    recorded = json.loads((ROOT / "resources/recorded.json").read_bytes())["factors"]
    own, others = french[FACTORS[name]], [french[c] for c in FACTORS.values() if c != FACTORS[name]]
    assert not list(factor_gaps({name: own}, recorded))
    for wrong in [own.shift(1), own.shift(-1), own / 100, own * 1.25, -own, *others]:
        assert f"factor {name}:" in next(factor_gaps({name: wrong}, recorded))
    assert not list(factor_gaps({"x": -own}, {"x": signature(-own)}))


def test_drift_is_a_moved_or_lost_value():
    recorded = {"table/row": {"AD": 0.5, "GRS": 2.0}}
    assert not list(drift({"table/row": {"AD": 0.5000001, "GRS": 2.0}}, recorded))
    for current in ({"table/row": {"AD": 0.5001}}, {}):
        found = drift(current, recorded)
        assert [line.partition(":")[0] for line in found] == ["table/row AD", "table/row GRS"]


def test_a_papers_result_can_drift_only_on_the_files_that_were_recorded():
    cell = {"panel": "p", "row": "r", "column": "AD", "convention": "", "value": 0.6}
    graded = pd.DataFrame([cell | {"paper": "distance", "exhibit": "table3", "status": "differs"}])
    recorded = {"expected": [], "factors": {}, "sample": {}}
    recorded["results"] = {"ours distance/table3/p/r": {"AD": 0.5}}

    def verdict(files_hash):
        table = pd.DataFrame([cell | {"files_hash": files_hash}])
        return check(graded, {"distance/table3": table}, {}, [], recorded)

    assert "a vintage that is not recorded, for drift: 1" in verdict("newer")
    with pytest.raises(InputError, match=r"distance/table3/p/r AD: drifted from 0\.5 to 0\.6"):
        verdict("ours")


def test_deciles_must_keep_both_the_printed_order_and_size():
    printed = np.linspace(0.150, 0.159, 10)

    def found(ours, status="differs"):
        cells = {"panel": "hxz-30", "column": "AD", "published": printed.astype(str)}
        graded = pd.DataFrame(cells | {"replicated": ours, "status": status})
        return " ".join(decile_gaps(decile_distances(graded)))

    assert found(printed * 1.09) == found(printed * 2, "stand-in") == ""
    assert found(printed * 1.11) == "hxz-30: AD's mean error is 11%, not under 10%"
    assert found(printed[::-1]).endswith("with the print is -1.00, not 0.9 or more")


@pytest.mark.parametrize(("ours", "fails"), [(0.505, False), (0.52, True), (np.nan, True)])
def test_an_outside_value_must_be_within_its_allowance(ours, fails):
    values = {"printed": 0.5, "ours": ours, "other": 0.01}
    cells = [{"panel": "p", "row": "r", "column": c, "value": v} for c, v in values.items()]
    assert bool(list(outside_gaps(pd.DataFrame(cells).assign(missing=False)))) == fails
