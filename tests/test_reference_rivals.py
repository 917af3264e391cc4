"""The other tests of a model against a separate, literal implementation, on the real files."""

import json
from ast import literal_eval

import pandas as pd
import pytest

import factorworks as fw
from factorworks.runtime.datasets import BuiltInData
from support import ROOT

FUNCTIONS = ("risk_premia", "hj_distance", "compare_sharpe", "model_probabilities", "alpha_test")


@pytest.fixture
def data(mirror, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("FACTORWORKS_MIRROR", str(mirror))
    known = " ".join(json.loads((ROOT / "resources/recorded.json").read_bytes())["results"])
    if BuiltInData().inventory.provenance(["size-mom-25"]).files_hash not in known:
        pytest.skip("the references hold for another vintage of the files")
    names = ("size-mom-25", "FF3", "FF6", "q4", "factors")
    return {name: fw.load(name).loc["1972":"2015"] for name in names}


def computed(case, data):
    function, *words = case.split()
    names = [word for word in words if "=" not in word]
    options = dict(word.split("=") for word in words if "=" in word)
    if function == "model_probabilities":
        prior, forced = float(options["prior_sharpe"]), [options["forced"]]
        table = fw.model_probabilities(data[names[0]], prior, forced)
        return dict(zip(table["factors"].map(" ".join), table["probability"], strict=True))
    options = {key: literal_eval(value) for key, value in options.items()}
    if function == "compare_sharpe":
        return fw.compare_sharpe(data["factors"], names, **options).iloc[0]
    result = getattr(fw, function)(data[names[0]], data[names[1]], **options)
    if function != "risk_premia":
        return result._asdict()
    cells = {" ".join(place): value for place, value in result.table.unstack().items()}
    return cells | {"r2": result.r2, "r2_se": result.r2_se}


def test_reference_values(beside_mirror, data):
    reference = pd.read_csv(beside_mirror("reference-sections-4-6.csv"))
    found, expected = {}, {}
    for case, rows in reference[reference["case"].str.startswith(FUNCTIONS)].groupby("case"):
        ours = computed(case, data)
        for row in rows.itertuples():
            found[case, row.quantity], expected[case, row.quantity] = ours[row.quantity], row.value
    assert len(expected) > 100
    assert found == pytest.approx(expected, rel=1e-6)
