"""`fw.load` and `factorworks data`."""

import numpy as np
import pandas as pd
import pytest

import factorworks as fw
from factorworks.cli.main import main
from factorworks.config.files import defaults, merged
from factorworks.runtime import datasets
from factorworks.sources import catalogue
from support import french_mirror, market, on_loopback, server, serving, write_french


@pytest.fixture
def library(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("FACTORWORKS_MIRROR", str(french_mirror(tmp_path / "mirror")))
    return tmp_path / "mirror"


def test_portfolios_lose_the_risk_free_rate_and_factors_do_not(library):
    assets, factors = (frame.to_numpy() for frame in market(0, 720, 25, 6))
    for name in ("size-mom-25", "french:25_Portfolios_ME_Prior_12_2"):
        np.testing.assert_allclose(fw.load(name), assets, atol=0.0051)
    np.testing.assert_allclose(fw.load("FF6"), factors, atol=0.0051)
    np.testing.assert_allclose(fw.load("french:F-F_Momentum_Factor"), factors[:, 5:], atol=0.0051)


def test_factors_without_a_source_are_left_out_and_named(library, caplog):
    factors = fw.load("factors")
    assert list(factors) == ["MKT", "SMB", "HML", "RMW", "CMA", "UMD"]
    assert "Left out for a missing source: HMLm, RMWCP, ME" in caplog.text
    assert "M4.csv" in factors.attrs["notes"][0]
    with pytest.raises(fw.InputError, match="Missing source q-factors"):
        fw.load("q5")


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("ff150", "Did you mean ff-150"),
        ("french:F-F_Momentum_Factors", "Did you mean F-F_Momentum_Factor"),
        ("french:../secret", "not the name of a file"),
        (None, "Unknown data set"),
    ],
)
def test_a_wrong_name_gets_advice(library, name, message):
    with pytest.raises(fw.InputError, match=message):
        fw.load(name)


def test_a_download_is_cached_and_a_failure_explained(library, monkeypatch):
    monkeypatch.delenv("FACTORWORKS_MIRROR")
    monkeypatch.setenv("FACTORWORKS_OFFLINE", "0")
    monkeypatch.setattr(catalogue, "_library", lambda: {"Europe_5_Factors"})
    write_french(library, "Japan_3_Factors", market(1, 60, 1)[1])
    with server(serving(library)) as (address, requests):
        monkeypatch.setattr(datasets, "defaults", lambda: merged(defaults(), on_loopback(address)))
        first, again = (fw.load("french:Japan_3_Factors") for _ in range(2))
        assert len(requests) == 1
        with pytest.raises(fw.InputError, match=r"the download failed: .*404"):
            fw.load("q4")
    pd.testing.assert_frame_equal(first, again)
    assert (library.parent / "resources/raw/Japan_3_Factors_CSV.zip").is_file()
    assert list(fw.datasets(french=True).index) == [
        "french:Europe_5_Factors",
        "french:F-F_Research_Data_5_Factors_2x3",
        "french:Japan_3_Factors",
    ]


def test_the_command_writes_what_python_loads(library, capsys):
    assert main(["data"]) == main(["data", "french"]) == 0
    listed = capsys.readouterr().out
    assert "fx-USD-factors" in listed and "french:F-F_Momentum_Factor" in listed
    assert main(["data", "size-mom-25"]) == 0
    (library / "out.csv").write_text(capsys.readouterr().out)
    written = fw.read_returns(library / "out.csv", "percent")
    pd.testing.assert_frame_equal(written, fw.load("size-mom-25"), check_names=False)


def test_real_factors_keep_their_own_periods_and_stand_ins_are_labelled(mirror, monkeypatch):
    monkeypatch.setenv("FACTORWORKS_MIRROR", str(mirror))
    factors = fw.load("factors")
    assert factors.shape[1] == 17
    assert factors["MGMT"].last_valid_index() < factors["MKT"].last_valid_index()
    assert "Stand-in: RMWCP" in factors.attrs["notes"][0]
    assert "simulated" in fw.load("sample-currencies-factors").attrs["notes"][0].lower()
