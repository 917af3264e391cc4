import json
import shutil

import numpy as np
import pandas as pd
import pytest

from factorworks.papers.check import drift, factor_gaps, outside_gaps, signature
from factorworks.sources.french import read_french
from support import ROOT, checkout, snakemake, write_french

FIVE = "F-F_Research_Data_5_Factors_2x3"
FILES = [FIVE, "F-F_Research_Data_Factors", "F-F_Momentum_Factor", "25_Portfolios_ME_Prior_12_2"]
FACTORS = {"MKT": "MktRF", "SMB": "SMB", "HML": "HML", "UMD": "Mom"}


@pytest.mark.parametrize("name", FACTORS)
def test_an_older_vintage_passes_but_no_shifted_rescaled_or_swapped_factor_does(french, name):
    recorded = json.loads((ROOT / "resources/recorded.json").read_bytes())["factors"]
    own, others = french[FACTORS[name]], [french[c] for c in FACTORS.values() if c != FACTORS[name]]
    assert not list(factor_gaps({name: own}, recorded))
    for wrong in [own.shift(1), own.shift(-1), own / 100, own * 1.25, -own, *others]:
        assert f"factor {name}:" in next(factor_gaps({name: wrong}, recorded))
    assert not list(factor_gaps({"x": -own}, {"x": signature(-own)}))


def test_drift_needs_the_same_files_and_a_moved_or_lost_value():
    recorded = {"hash1 table/row": {"AD": 0.5, "GRS": 2.0}}
    assert not list(drift({"hash1 table/row": {"AD": 0.5000001, "GRS": 2.0}}, recorded))
    assert not list(drift({"hash2 table/row": {"AD": 0.7}}, recorded))
    found = list(drift({"hash1 table/row": {"AD": 0.5001}}, recorded))
    assert [line.partition(":")[0] for line in found] == ["table/row AD", "table/row GRS"]


@pytest.mark.parametrize(("ours", "fails"), [(0.505, False), (0.52, True), (np.nan, True)])
def test_an_outside_value_must_be_within_its_allowance(ours, fails):
    values = {"printed": 0.5, "ours": ours, "other": 0.01}
    cells = [{"panel": "p", "row": "r", "column": c, "value": v} for c, v in values.items()]
    assert bool(list(outside_gaps(pd.DataFrame(cells).assign(missing=False)))) == fails


def test_the_check_names_a_shifted_a_rescaled_and_a_swapped_factor_and_drift(mirror, tmp_path):
    """CAPM's files are real, and a wrong sample moves its results. The others are spoilt."""
    folder, few = checkout(tmp_path), tmp_path / "mirror"
    few.mkdir()
    for name in FILES:
        shutil.copy(mirror / f"{name}_CSV.zip", few)
    write_french(
        few,
        "F-F_Momentum_Factor",
        read_french(few / "F-F_Momentum_Factor_CSV.zip").shift(1).dropna(),
    )
    q = pd.read_csv(max(mirror.glob("q5_factors_monthly_*.csv")))
    q.assign(R_EG=q["R_EG"] / 100, R_IA=q["R_ROE"], R_ROE=q["R_IA"]).to_csv(
        few / "q5_factors_monthly_2024.csv"
    )
    (folder / "later.yaml").write_text(
        "studies: {distance: {model_samples: {CAPM: {start: 1972-02}}}}"
    )
    output = snakemake(folder, "check", "--configfile", "later.yaml", ok=False, mirror=few)
    for line in (
        "factor UMD: ",
        "factor EG: its volatility",
        "factor IA: ",
        "factor ROE: ",
        "\n  kozak\n",
    ):
        assert line in output
    assert "distance/table3/size-mom-25/FF6/AD: printed 0.164" in output
    assert "factor MKT" not in output and "size-mom-25/FF3/AD: printed" not in output
    recorded = (ROOT / "resources/recorded.json").read_text()
    cell = pd.read_parquet(folder / "results/work/distance/tables/table3.cells.parquet").iloc[0]
    assert ("size-mom-25/CAPM AD: drifted" in output) == (cell["files_hash"] in recorded)
