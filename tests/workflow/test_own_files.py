"""A study takes the reading options, and makes the checks, of commands and Python."""

import numpy as np
import pandas as pd
import pytest
import yaml

import factorworks as fw
from support import run

THREE = ["MktRF", "SMB", "HML"]
TARGET = "results/mine/models.csv"


def run_study(folder, assets, ok):
    study = {
        "name": "mine",
        "factors": [{"file": "f.csv", "units": "percent", "exclude": "price"}],
        "assets": [{"file": "a.csv", "units": "percent", "columns": "S?V?"} | assets],
        "models": {"Three": ["MKT", "SMB", "HML"]},
    }
    (folder / "s.yaml").write_text(yaml.safe_dump({"study": study}))
    return run(folder, "factorworks", "run", "s.yaml", TARGET, ok=ok)


def test_total_returns_with_an_annual_rate_in_the_factor_file(tmp_path, french):
    assets, rate = french.filter(regex=r"^S\dV"), french["RF"]
    assets.add(rate, axis=0).assign(price=np.arange(100, 919)).to_csv(tmp_path / "a.csv")
    factors = french[THREE].assign(MKT=french["MktRF"] + rate, price=np.arange(100, 919))
    factors.assign(R_F=rate).to_csv(tmp_path / "f.csv")
    assert "look like total returns" in run_study(tmp_path, {"returns": "excess"}, ok=False)
    factors.assign(R_F=12 * rate).to_csv(tmp_path / "f.csv")
    assert "risk_free_per" in run_study(tmp_path, {"returns": "total"}, ok=False)
    run_study(tmp_path, {"returns": "total", "risk_free_per": "year"}, ok=True)
    cells = pd.read_csv(tmp_path / TARGET).set_index("column")
    assert cells.loc["AD", "value"] == pytest.approx(fw.compare(assets, french[THREE])["AD"].item())
    assert "R_F of f.csv divided by 12" in cells.loc["AD", "risk_free"]
