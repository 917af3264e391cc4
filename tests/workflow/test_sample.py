"""The default target with no data at all, and what reruns after a change."""

import os
import sys

import pandas as pd
import pytest

import factorworks as fw
from support import checkout, french_mirror, jobs, market, snakemake, write_french

ALWAYS = {"manifest", "report"}
GATHERED = {"sample/document", "report"}


@pytest.fixture(scope="module")
def first(tmp_path_factory):
    folder = checkout(tmp_path_factory.mktemp("sample"))
    return folder, snakemake(folder)


def exhibits(folder):
    return {path.name: path.read_bytes() for path in (folder / "results/sample").iterdir()}


def test_without_data_the_sample_is_built_and_the_rest_is_named(first, french):
    folder, output = first
    assert not (folder / "results/distance").exists() and not (folder / "results/fusing").exists()
    assert not [name for name in exhibits(folder) if name.startswith(("table", "figure"))]
    assert "Not built (missing data): distance/table2" in output
    assert "/ftp/F-F_Momentum_Factor_CSV.zip at resources/raw/F-F_Momentum_Factor_CSV.zip" in output
    graded = pd.read_csv(folder / "results/replication.csv")
    assert len(graded) == 1549 and set(graded["status"]) == {"unavailable"}

    table = pd.read_csv(folder / "results/sample/models.csv").set_index(["panel", "row", "column"])
    expected = fw.compare(french.filter(regex=r"^S\d"), french, {"FF3": ["MktRF", "SMB", "HML"]})
    assert table.loc[("sample-sorts", "FF3", "AD"), "value"] == pytest.approx(expected["AD"].item())
    fusing = pd.read_csv(folder / "results/sample/fusing.csv").fillna({"stand_in": ""})
    assert (
        fusing["stand_in"].str.contains("Simulated") == fusing["panel"].str.contains("currencies")
    ).all()
    assert "Simulated" in (folder / "results/sample/fusing.tex").read_text()
    assert "Simulated" in (folder / "results/work/sample/figures/gamma-plot.json").read_text()


def test_a_second_run_does_nothing(first):
    assert "Nothing to be done" in snakemake(first[0])


def test_a_target_without_its_data_is_an_error_that_names_the_source(first):
    output = snakemake(first[0], "results/fusing/table5.csv", ok=False)
    assert "missing sources kozak, french-3" in output and "Traceback" not in output


def test_one_config_value_reruns_what_depends_on_it(first):
    (first[0] / "change.yaml").write_text("studies: {sample: {bootstrap: {seed: 1}}}")
    found = jobs(snakemake(first[0], "-n", "--configfile", "change.yaml"))
    assert found == {"sample/sample-sorts/bootstrap", "sample/tables/intervals", *GATHERED}


def test_one_library_module_reruns_what_imports_it(first):
    module = first[0] / "workflow/factorworks/fusing/secular.py"
    text = module.read_text()
    module.write_text(f"{text}\n# An edit.\n")
    found = jobs(snakemake(first[0], "-n"))
    module.write_text(text)
    fusing = {"sample/sample-sorts/fuse-all", "sample/sample-currencies/fuse-all"}
    assert (
        found == fusing | {"sample/tables/fusing", "sample/figures/gamma-plot"} | ALWAYS | GATHERED
    )


def test_rewording_a_credit_recomputes_nothing(first):
    (first[0] / "credit.yaml").write_text("sources: {linearmodels: {credit: Reworded}}")
    found = jobs(snakemake(first[0], "-n", "--configfile", "credit.yaml")) - ALWAYS - GATHERED
    assert {job.split("/")[1] for job in found} == {"tables", "figures"}  # their notes give it


def test_an_unused_parser_and_stray_files_rerun_no_analysis(first):
    package = first[0] / "workflow/factorworks"
    strays = {
        package / "sources/publishers/mine.py": b"def mine(path, part):\n    return None\n",
        package / "pricing/regression.py~": b"an editor's copy",
        package / "pricing/regression.pdf": bytes(range(256)),
    }
    for path, content in strays.items():
        path.write_bytes(content)
    found = jobs(snakemake(first[0], "-n"))
    for path in strays:
        path.unlink()
    assert found == ALWAYS


def test_intermediate_files_open_in_pandas_with_real_dates(first, french):
    returns = pd.read_parquet(first[0] / "results/work/data/excess_returns/sample-sorts.parquet")
    assert returns.index[0] == pd.Timestamp("1949-01-31")
    assert returns["S1V1"].to_numpy() == pytest.approx(french["S1V1"].to_numpy())
    assert all(pd.read_parquet(path).ndim == 2 for path in first[0].rglob("*.parquet"))


def test_snakemakes_own_report(first):
    snakemake(first[0], "--report", "own.html")
    assert "gamma-plot.png" in (first[0] / "own.html").read_text()


def test_one_core_gives_the_same_bytes_as_eight(first, tmp_path):
    targets = [
        f"results/sample/{name}" for name in ("fusing.csv", "intervals.csv", "gamma-plot.pdf")
    ]
    snakemake(tmp_path, *targets, "--cores", "1")
    assert len(exhibits(tmp_path)) == 7 and exhibits(tmp_path).items() <= exhibits(first[0]).items()


@pytest.mark.skipif(sys.platform == "win32", reason="the submit command is a shell script")
def test_a_cluster_gives_the_same_bytes_with_the_bootstrap_and_the_grid_split(first, tmp_path):
    submit = tmp_path / "submit"
    submit.write_text('#!/bin/sh\nbash "$1" >>cluster.log 2>&1 &\necho $!\n')
    submit.chmod(0o755)
    (tmp_path / "split.yaml").write_text(
        "{run: [sample], studies: {sample: "
        "{bootstrap: {draws_per_job: 333}, fusing: {methods_per_job: 4}}}}"
    )
    cluster = [
        "--executor",
        "cluster-generic",
        "--cluster-generic-submit-cmd",
        submit,
        "--jobs",
        "4",
    ]
    output = snakemake(
        tmp_path, *cluster, "--seconds-between-status-checks", "1", "--configfile", "split.yaml"
    )
    assert {
        "sample/sample-sorts/resample-333-500",
        "sample/sample-sorts/fuse-equal-weight+optimal-weight",
    } <= jobs(output)
    assert "external jobid" in output
    assert exhibits(tmp_path) == exhibits(first[0])


def test_a_model_without_its_factors_loses_its_row_and_a_changed_file_reruns_its_users(tmp_path):
    mirror, target = french_mirror(tmp_path / "mirror"), "results/distance/table3.csv"
    snakemake(tmp_path, target, mirror="mirror")
    before = pd.read_csv(tmp_path / target).query("column == 'AD'").set_index("row")
    assert list(before.index[before["value"].notna()]) == ["CAPM", "FF3", "FF5", "FF6"]
    assert before.loc["q5", "note"] == "missing source q-factors"
    assert (
        "Not built: q5 (missing source q-factors)"
        in (tmp_path / target).with_suffix(".tex").read_text()
    )

    momentum = market(9, 720, 1, 1)[1].set_axis(["Mom"], axis=1)
    os.utime(write_french(mirror, "F-F_Momentum_Factor", momentum), (0, 0))
    found = jobs(snakemake(tmp_path, target, mirror="mirror"))
    assert found == {
        "parse/french-momentum",
        "distance/size-mom-25/regress",
        "distance/tables/table3",
    }
    after = pd.read_csv(tmp_path / target).query("column == 'AD'").set_index("row")
    assert list(after.index[(after["value"] - before["value"]).abs() > 0]) == ["FF6"]
