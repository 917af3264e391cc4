"""What users stored with earlier releases. Release 0.1.0 wrote tests/stored/0.1.0, from invented
numbers under the publishers' file names: never write those files again."""

import json
import shutil

import pandas as pd
import pytest

from factorworks.config.files import defaults, merged, read_yaml
from factorworks.runtime.inventory import Inventory
from factorworks.runtime.source_list import whereabouts
from factorworks.sources.locate import Locator, sha256
from factorworks.sources.origin import origin
from support import ROOT, french_mirror, run

STORED = ROOT / "tests/stored/0.1.0"
FIVE = "F-F_Research_Data_5_Factors_2x3_CSV.zip"
TARGETS = ["results/kept/models.csv", "results/kept/manifest.json"]


def distances(folder):
    return pd.read_csv(folder / TARGETS[0]).query("column == 'AD'").set_index("row")["value"]


def opened(config, locator):
    return Inventory(merged(defaults(), read_yaml(STORED / config)), STORED, locator)


def test_a_study_on_its_frozen_folder_gives_the_numbers_that_it_gave(tmp_path):
    """The frozen files outrank a cache, and momentum, which that run lacked, stays out."""
    shutil.copy(STORED / "study.yaml", tmp_path)
    french_mirror(tmp_path / "resources/raw")
    run(tmp_path, "factorworks", "run", "study.yaml", TARGETS[0], mirror=STORED / "frozen")
    then = {"FF3": 0.6522362294628649, "FF6": float("nan"), "Quality": 0.690495032142022}
    assert distances(tmp_path).to_dict() == pytest.approx(then, rel=1e-9, nan_ok=True)


def test_a_refreshed_cache_opens_with_its_records_and_can_be_frozen(tmp_path):
    shutil.copytree(STORED / "cache", tmp_path / "resources/raw")
    for name in ("study.yaml", "frozen/assets.csv", "frozen/factors.csv"):
        shutil.copy(STORED / name, tmp_path)
    run(tmp_path, "factorworks", "run", "study.yaml", *TARGETS)
    assert distances(tmp_path)["FF3"] == pytest.approx(0.6690720538738057, rel=1e-9)
    files = json.loads((tmp_path / TARGETS[1]).read_bytes())["files"]
    both = [entry for entry in files if entry["file"] == FIVE]
    assert sorted(entry["vintage"] for entry in both) == ["202001 CRSP", "202002 CRSP"]
    assert all(entry["address"].startswith("http://127.0.0.1") for entry in both)

    run(tmp_path, "factorworks", "freeze", "inputs", "--manifest", TARGETS[1])
    again = opened("study.yaml", Locator(tmp_path / "empty", [tmp_path / "inputs"]))
    for entry in both:
        (path,) = again.files("french-5@other" if entry["second_vintage"] else "french-5").values()
        assert sha256(path) == entry["sha256"]


def test_the_caches_records_say_when_each_vintage_came():
    cached = Inventory(defaults(), STORED, Locator(STORED / "cache"))
    assert whereabouts(cached, "french-5").endswith("downloaded 2027-01-04")
    assert origin(*cached.files("french-5@other").values())["downloaded"] == "2027-01-04"


def test_every_key_of_a_config_is_still_read(tmp_path):
    locator = Locator(tmp_path, [STORED / "frozen"])
    study = opened("every-key.yaml", locator).config.studies["every-key"]
    assert (study.bootstrap.draws_per_job, study.search.excluded) == (100, ["EG"])
    assert (study.fusing.window, study.fusing.floor, study.history.years) == (24, 0.001, 2)
    changed = opened("changes.yaml", locator)
    assert changed.files_to_get("stambaugh-yuan") == {"M4.csv": ["https://example.org/M4.csv"]}
    assert changed.config.studies["fusing"].fusing.rolling
    assert "two" in changed.config.studies["distance"].exhibits
