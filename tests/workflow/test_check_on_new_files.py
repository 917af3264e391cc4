"""The check as users meet it: newer files, Hou, Xue and Zhang's deciles, and some dead links."""

import json
import shutil
import zipfile

import numpy as np
import pandas as pd
import pytest

from factorworks.config.files import defaults
from factorworks.sources.french import read_french
from support import checkout, snakemake, tables, write_french

ANOMALIES = defaults()["sources"]["hxz-deciles"]["options"]["anomalies"]
FRENCH = [
    "F-F_Research_Data_5_Factors_2x3",
    "F-F_Research_Data_Factors",
    "F-F_Momentum_Factor",
    "25_Portfolios_ME_Prior_12_2",
]
OTHERS = ["q5_factors_*.csv", "M4.csv", "DHS_factors.xlsx", "The-Devil-*.xlsx"]


def deciles_from(by_size, anomaly, random):
    """Made to resemble value-weighted deciles: the quintiles of small and big stocks, stretched
    to ten, around a return that is mostly big stocks', with the noise of thinner portfolios."""
    small, big = (by_size.filter(regex=f"^{anomaly}/{size}/").to_numpy() for size in (2, 3))
    quintiles = (small + big) / 2 + (big - small).mean(axis=1, keepdims=True) / 4
    position = np.arange(10) / 2 - 0.25
    below = np.clip(position.astype(int), 0, 3)
    deciles = quintiles[:, below] + (position - below) * np.diff(quintiles)[:, below]
    noise = random.normal(0, 1.5, deciles.shape)
    return deciles + noise - noise.mean(axis=0)


def write_deciles(folder, months, deciles_of):
    dates = {"year": months.year.repeat(10), "month": months.month.repeat(10)}
    for group, anomalies in ANOMALIES.items():
        with zipfile.ZipFile(folder / f"{group}_monthly_2025.zip", "w") as archive:
            for name in anomalies:
                rows = pd.DataFrame(dates)
                rows[f"rank_{name.upper()}"] = np.tile(range(1, 11), len(months))
                rows = rows.assign(nstocks=100, ret_vw=deciles_of(name).ravel().round(4))
                archive.writestr(f"portf_{name}_monthly_2025.csv", rows.to_csv(index=False))


@pytest.fixture(scope="module")
def passed(mirror, tmp_path_factory):
    """A checkout that expects only the cells on size and momentum, after a check that passed."""
    folder = checkout(tmp_path_factory.mktemp("check"))
    files = folder / "files"
    for name in FRENCH:
        write_french(files, name, read_french(mirror / f"{name}_CSV.zip"), vintage="209901")
    for pattern in OTHERS:
        shutil.copy(max(mirror.glob(pattern)), files)
    by_size = tables(folder, mirror)["hxz-by-size"].frame.loc["1972":"2015"]
    random = np.random.default_rng(0)
    write_deciles(files, by_size.index, lambda name: deciles_from(by_size, name, random))
    record = folder / "resources/recorded.json"
    recorded = json.loads(record.read_bytes())
    recorded["expected"] = [cell for cell in recorded["expected"] if "/size-mom-25" in cell]
    record.write_text(json.dumps(recorded))
    return folder, snakemake(folder, "check", "--quiet", "all", mirror=files)


def test_it_passes_and_says_what_it_could_not_check(passed):
    checked, _, not_checked = passed[1].partition("Not checked:")
    assert "results of the sample study that have not drifted" in checked
    assert "AD near the print: hxz-300, hxz-30" in checked and "recorded files" not in checked
    for words in ("kozak", "ghz-public", "hxz-by-size", "factors: RMWCP", "is not recorded"):
        assert words in not_checked


def test_it_names_each_spoilt_file_a_lost_source_and_a_moved_sample_study(passed):
    folder, files, random = passed[0], passed[0] / "files", np.random.default_rng(0)
    write_french(files, FRENCH[2], read_french(files / f"{FRENCH[2]}_CSV.zip").shift(1).dropna())
    (path,) = files.glob(OTHERS[0])
    q = pd.read_csv(path)
    q.assign(R_EG=q["R_EG"] / 100, R_IA=q["R_ROE"], R_ROE=q["R_IA"]).to_csv(path)
    months = pd.period_range("1972-01", "2015-12", freq="M")
    write_deciles(files, months, lambda name: random.normal(1, 5, (len(months), 10)))
    (files / "M4.csv").unlink()
    (folder / "seed.yaml").write_text("sources: {simulated-currencies: {options: {seed: 1}}}")

    output = snakemake(folder, "check", "--configfile", "seed.yaml", ok=False, mirror=files)
    for words in (
        "factor UMD: ",
        "factor EG: its volatility",
        "factor IA: ",
        "factor ROE: ",
        "distance/table2/size-mom-25",
        "unavailable: missing source stambaugh-yuan",
        "hxz-300: AD's mean error",
        "hxz-30: the rank correlation",
        "sample/fusing/sample-currencies",
    ):
        assert words in output
    assert "factor MKT" not in output and "size-mom-25/FF3/AD: printed" not in output
    assert "sample/models/" not in output
