import zipfile

import numpy as np
import pandas as pd
import pytest

from factorworks.errors import InputError
from factorworks.readers.files import read_returns
from factorworks.sources.french import read_french

TEXT = """This file was created using the 203001 CRSP database.
It’s made up, like every number below, 1, 2.

  Value Weighted Returns -- Monthly
,Lo 10 ,2-Dec,Hi 10

200001,   1.50, -99.99,  -2.25
200002,  -3.00,   4.10,   -999
200003,   0.75,   2.00,   6.00

  Value Weighted Returns -- Annual
,Lo 10 ,2-Dec,Hi 10
  2000,  11.00,  12.00,  13.00
  2001,  -1.00,  -2.00,  -3.00

Copyright 2030
"""
EXPECTED = pd.DataFrame(
    [[1.5, np.nan, -2.25], [-3, 4.1, np.nan], [0.75, 2, 6]],
    pd.period_range("2000-01", periods=3, freq="M"),
    ["Lo 10", "Dec 2", "Hi 10"],
)


def save(folder, text):
    (folder / "french.csv").write_bytes(text.encode("cp1252"))
    return folder / "french.csv"


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", ",,\r\n"])
@pytest.mark.parametrize("zipped", [False, True])
def test_quirks(tmp_path, line_end, zipped):
    path = save(tmp_path, TEXT.replace("\n", line_end))
    if zipped:
        with zipfile.ZipFile(tmp_path / "french.zip", "w") as archive:
            archive.write(path, "French.CSV")
        path = tmp_path / "french.zip"
    for frame in (read_french(path), read_returns(path, "percent")):
        pd.testing.assert_frame_equal(frame, EXPECTED)
        assert frame.attrs["vintage"] == "203001 CRSP"
    assert read_french(path, 1).loc["2001"].tolist() == [-1, -2, -3]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no table"),
        ("<html><body>Not found, 404</body></html>", "no table"),
        ("version https://git-lfs.github.com/spec/v1\noid sha256:1\nsize 1234\n", "no table"),
        (TEXT[: TEXT.index("   6.00") - 1], "200003 is cut short"),
        (TEXT.replace("200002", "2000x2"), "damaged"),
        (TEXT.replace("200001", "2000x1"), "damaged"),
        (TEXT.replace("4.10", "four"), "'Dec 2' has the text 'four' in 2000-02"),
    ],
)
def test_refusals(tmp_path, text, message):
    with pytest.raises(InputError, match=f"french.csv.*{message}"):
        read_french(save(tmp_path, text))


@pytest.mark.parametrize(
    "name",
    ["F-F_Research_Data_Factors", "49_Industry_Portfolios", "Portfolios_Formed_on_BE-ME"],
)
@pytest.mark.filterwarnings("ignore")
def test_agrees_with_pandas_datareader(mirror, monkeypatch, name):
    from pandas_datareader.famafrench import FamaFrenchReader

    path = mirror / f"{name}_CSV.zip"
    with zipfile.ZipFile(path) as archive:
        text = "\r\n".join(archive.read(archive.namelist()[0]).decode("latin-1").splitlines())
    monkeypatch.setattr(FamaFrenchReader, "_read_zipfile", lambda *_: text)
    theirs = FamaFrenchReader(name, start="1900", end="2100").read()
    for table in (0, 1):
        ours = read_french(path, table)
        np.testing.assert_array_equal(ours, theirs[table].replace([-99.99, -999], np.nan))
        assert ours.index.equals(theirs[table].index)


def test_both_readers_agree_on_real_files(mirror, beside_mirror):
    saved = sorted((beside_mirror("samples") / "french_saved_from_excel").iterdir())
    awkward = ["F-F_Momentum_Factor_daily", "Portfolios_Formed_on_VAR", "Japan_5_Factors"]
    for path in saved + [mirror / f"{name}_CSV.zip" for name in awkward]:
        frame = read_returns(path, "percent")
        pd.testing.assert_frame_equal(frame, read_french(path))
        assert frame.attrs["french"]
