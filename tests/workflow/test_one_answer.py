"""A name means the same in a command, a study and Python, and a run looks after results/."""

import io
import json
import shutil

import pandas as pd
import pytest
import yaml

import factorworks as fw
from factorworks.cli.main import main
from support import checkout, french_mirror, market, run, snakemake

ASSETS, FACTORS = market(3, 200, 6)
FACTORS.columns = ["Mkt-RF", "smb", "HML"]
RATE = pd.Series(0.05, ASSETS.index) + ASSETS.index.month / 1000
MODELS = {"Two": ["MKT", "SMB"], "Three": ["MKT", "SMB", "HML"]}
STUDY = {
    "name": "mine",
    "factors": [{"file": "{f}.csv", "units": "percent"}],
    "assets": [{"file": "a.csv", "units": "percent", "returns": "total"}],
    "published_models": ["FF3"],
    "models": MODELS,
}


@pytest.fixture
def folder(tmp_path):
    """The mirror has other US factors, and another risk-free rate, than the user's files."""
    french_mirror(tmp_path / "mirror")
    ASSETS.add(RATE, axis=0).to_csv(tmp_path / "a.csv")
    FACTORS.assign(RF=RATE).to_csv(tmp_path / "{f}.csv")
    return tmp_path


def run_study(folder, *targets, ok=True, **changes):
    (folder / "s.yaml").write_text(yaml.safe_dump({"study": STUDY | changes}))
    return run(folder, "factorworks", "run", "s.yaml", *targets, ok=ok, mirror="mirror")


def test_three_doors_give_one_answer_and_say_what_they_read(folder, capsys, monkeypatch):
    python = fw.compare(ASSETS, FACTORS, MODELS)
    assert python.loc["Three", "factors"] == "Mkt-RF, smb, HML"
    assert fw.compare(ASSETS, FACTORS, ["FF3"])["AD"].item() == python.loc["Three", "AD"]

    monkeypatch.chdir(folder)
    options = [f"--model={name}={','.join(names)}" for name, names in MODELS.items()]
    words = ["compare", "a.csv", "{f}.csv", "--units", "percent", "--returns", "total", *options]
    assert main([*words, "--format", "csv"]) == 0
    printed = capsys.readouterr()
    command = pd.read_csv(io.StringIO(printed.out), index_col=0)
    assert "Three: Mkt-RF, smb, HML from {f}.csv." in printed.err
    rate = "the column RF of {f}.csv (0.677% a year, 1960-01 to 1976-08) was subtracted"
    assert rate in printed.err

    run_study(folder, "results/mine/models.csv")
    cells = pd.read_csv("results/mine/models.csv").set_index(["row", "column"])
    study = cells["value"].unstack().loc[list(MODELS)]
    for door in (command, study):
        assert door[study.columns].to_numpy() == pytest.approx(
            python[study.columns].to_numpy(), rel=1e-9
        )
    assert set(cells["risk_free"]) == {rate}
    assert cells.loc[("Two", "AD"), "factors"] == "Mkt-RF, smb from {f}.csv"
    assert "F-F_Research_Data_5_Factors" in cells.loc[("FF3", "AD"), "factors"]
    assert "FF3 (US)" in (folder / "results/mine/models.tex").read_text()


def test_a_removed_sections_exhibits_go_but_the_users_files_stay(folder):
    results = folder / "results/mine"
    targets = [f"results/mine/{name}.csv" for name in ("intervals", "differences")]
    run_study(folder, *targets, bootstrap={"draws": 100})
    (results / "notes.csv").write_text("mine")
    (results / "intervals.tex").write_text("edited by hand")
    assert "Removed results/mine/intervals.csv" in run_study(folder, "results/mine/models.csv")
    kept = {"models.csv", "models.tex", "notes.csv", "intervals.tex"}
    assert {path.name for path in results.iterdir()} == kept


@pytest.mark.parametrize("place", ["results/mine/alphas.csv", "results/work/a.csv"])
def test_an_input_where_the_run_writes_is_refused(folder, place):
    (folder / place).parent.mkdir(parents=True)
    shutil.copy(folder / "a.csv", folder / place)
    output = run_study(folder, ok=False, assets=[STUDY["assets"][0] | {"file": place}])
    assert "Move it out of results/" in output
    assert (folder / place).read_bytes() == (folder / "a.csv").read_bytes()


TINY_PAPER = """
from factorworks.papers.paper import Allowance, Claim, Paper, Printed

def distance(values, model):
    return values["table1", "sample-sorts", model, "AD"]

PAPER = Paper(
    printed=[
        Printed("table1", "sample-sorts", "Market", "AD", "{right:.3f}"),
        Printed("table1", "sample-sorts", "Both", "AD", "0.100"),
    ],
    allowances={{"AD": Allowance("mean distance", 0.01)}},
    design={{"start": "1960-01"}},
    claims=[Claim("It helps", {{"all": lambda v: distance(v, "Both") < distance(v, "Market")}})],
)
"""
TINY_STUDY = {
    "title": "A tiny paper",
    "paper": "tiny",
    "start": "1960-01",
    "assets": ["sample-sorts"],
    "factors": {name: {"from": "linearmodels", "column": name} for name in ("MktRF", "Mom")},
    "models": {"Market": ["MktRF"]},
    "further_models": {"Both": ["MktRF", "Mom"]},
    "exhibits": {"table1": {"kind": "models", "title": "Models", "models": ["Market", "Both"]}},
}


def test_a_third_paper_is_one_module_and_config(tmp_path, french):
    """Its second model is a further one, under a common sample."""
    later = french.loc["1960":]
    expected = fw.compare(
        later.filter(regex=r"^S\d"), later, {"Market": ["MktRF"], "Both": ["MktRF", "Mom"]}
    )["AD"]
    module = checkout(tmp_path) / "workflow/factorworks/papers/tiny.py"
    module.write_text(TINY_PAPER.format(right=expected["Market"]))
    (tmp_path / "tiny.json").write_text(
        json.dumps({"run": ["tiny"], "studies": {"tiny": TINY_STUDY}})
    )
    snakemake(tmp_path, "--configfile", "tiny.json")
    cells = pd.read_csv(tmp_path / "results/replication.csv").query("paper == 'tiny'")
    assert list(cells["status"]) == ["match", "differs"]
    assert list(cells["replicated"]) == pytest.approx(list(expected))
    claim = pd.read_csv(tmp_path / "results/claims.csv").query("paper == 'tiny'").iloc[0]
    assert claim["printed"] == claim["published"] == "holds (1 of 1)"
