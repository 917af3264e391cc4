import zipfile

import numpy as np
import pandas as pd
import pytest

from factorworks.config.files import defaults
from factorworks.errors import InputError
from factorworks.sources.parsers import parse
from support import inventory, tables, write_french

SOURCES = defaults()["sources"]


def parsed(source, path, part=""):
    return parse(SOURCES[source]["parser"], path, part, SOURCES[source].get("options", {}))


@pytest.mark.parametrize(
    ("header", "blank"), [("DATE,VALUE", "."), ("observation_date,DEXJPUS", "")]
)
def test_fred_gives_usd_per_unit_at_month_ends_and_leaves_an_unfinished_month(
    tmp_path, header, blank
):
    rows = ["2020-01-30,100", f"2020-01-31,{blank}", "2020-02-28,125", "2020-03-10,50"]
    (tmp_path / "DEXJPUS.csv").write_text("\n".join([header, *rows]))
    table = parsed("fred", tmp_path / "DEXJPUS.csv", "JPY")
    assert table["JPY"].rename(index=str).to_dict() == {"2020-01": 0.01, "2020-02": 0.008}


def test_the_papers_deciles_replace_the_stand_in_and_may_have_nine_ranks(tmp_path):
    months = pd.period_range("1972-01", periods=3, freq="M")
    write_french(
        tmp_path, "F-F_Research_Data_Factors", pd.DataFrame({"Mkt-RF": 1.0, "RF": 0.5}, months)
    )
    for group, names in SOURCES["hxz-deciles"]["options"]["anomalies"].items():
        with zipfile.ZipFile(tmp_path / f"{group}_monthly_2031.zip", "w") as archive:
            for name in names:
                ranks = range(1, 10 if name == "im_1" else 11)
                rows = "".join(
                    f"1972,{m},{rank},50,{rank * m}\n" for m in (1, 2, 3) for rank in ranks
                )
                archive.writestr(
                    f"x/portf_{name}_monthly_2031.csv",
                    f"year,month,rank_{name.upper()},nstocks,ret_vw\n{rows}",
                )
    built = tables(tmp_path, tmp_path)
    assert not built.inventory.provenance(["hxz-300", "hxz-30"]).stand_ins
    deciles, spreads = built["hxz-300"].frame, built["hxz-30"].frame
    assert deciles.shape == (3, 299) and deciles["bm/10"].iloc[1] == 19.5
    assert spreads[["im_1", "bm"]].iloc[2].tolist() == [24, 27]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"colums": ["SMB"]}, "Unknown option 'colums'. Did you mean columns"),
        ({"units": "decimals"}, "option `units` 'decimals'. Did you mean decimal"),
        ({"columns": ["SBM"]}, "option `columns` 'SBM'"),
        ({"date": "YYYYM"}, "option `date` 'YYYYM'. Did you mean YYYYMM"),
    ],
)
def test_a_typo_in_a_sources_options_does_not_blame_the_publisher(tmp_path, change, message):
    (tmp_path / "M4.csv").write_text("YYYYMM,SMB,MGMT,PERF\n200001,0.1,0.2,0.3\n")
    with pytest.raises(InputError, match=message) as error:
        parse("wide", tmp_path / "M4.csv", "", SOURCES["stambaugh-yuan"]["options"] | change)
    assert "publisher" not in str(error.value)


@pytest.mark.parametrize("source", [name for name, entry in SOURCES.items() if "files" in entry])
@pytest.mark.parametrize(
    "content",
    [b"", b"<!DOCTYPE html><p>Sign in", b"a,b\n1,2\n", b"PK\x03\x04 cut", bytes(range(256))],
)
def test_no_parser_takes_something_else_for_its_data(tmp_path, source, content):
    part = inventory(tmp_path).sources[source].parts[0]
    (tmp_path / part.name).write_bytes(content)
    with pytest.raises(InputError, match=part.name):
        parsed(source, tmp_path / part.name, part.key)


@pytest.mark.parametrize(
    ("source", "name", "header"),
    [
        ("fred", "DEXJPUS.csv", "observation_date,DEXJPUS"),
        ("q-factors", "q5.csv", "year,month,R_ME,R_IA,R_ROE,R_EG"),
        ("stambaugh-yuan", "M4.csv", "YYYYMM,SMB,MGMT,PERF"),
        ("bis", "rates.zip", "FREQ,REF_AREA,TIME_PERIOD,OBS_VALUE"),
    ],
)
def test_a_header_without_rows_is_called_that(source, name, header, tmp_path):
    if name.endswith(".zip"):
        with zipfile.ZipFile(tmp_path / name, "w") as archive:
            archive.writestr("rates.csv", f"{header}\n")
    else:
        (tmp_path / name).write_text(f"{header}\n")
    with pytest.raises(InputError, match=f"{name} has a header and no data"):
        parsed(source, tmp_path / name)


def test_other_real_layouts_agree_with_the_mirrors(mirror, beside_mirror):
    samples = beside_mirror("samples")
    for source, part, sample, usual in [
        (
            "aqr",
            "",
            "aqr_2021_with_excel_dates.xlsx",
            "The-Devil-in-HMLs-Details-Factors-Monthly.xlsx",
        ),
        ("q-factors", "", "q5_factors_monthly_2019a.csv", "q5_factors_monthly_2024.csv"),
        ("fred", "DKK", "fred_2015_DEXDNUS.csv", "DEXDNUS.csv"),
        ("fred", "JPY", "fred_2025_DEXJPUS.csv", "DEXJPUS.csv"),
    ]:
        old, new = parsed(source, samples / sample, part).align(
            parsed(source, mirror / usual, part), join="inner"
        )
        assert len(old) > 50 and old.corrwith(new).min() > 0.95
        np.testing.assert_allclose(old.std(), new.std(), rtol=0.1)


def test_a_real_file_of_one_way_deciles(beside_mirror, tmp_path):
    real = beside_mirror("samples") / "hxz_one_way/portf_eprd_monthly_2021.csv"
    with zipfile.ZipFile(tmp_path / "g.zip", "w") as archive:
        archive.write(real, real.name)
    table = parse("hxz", tmp_path / "g.zip", "g", {"anomalies": {"g": ["eprd"]}})
    assert list(table) == [f"eprd/{rank}" for rank in range(1, 11)]
    np.testing.assert_array_equal(table.to_numpy().ravel(), pd.read_csv(real)["ret_vw"])
