import json
import re
from pathlib import Path

import pandas as pd
import pytest
import yaml

from factorworks.analyses.compare import comparison
from factorworks.analyses.sample import load_sample
from factorworks.config.config import Config
from factorworks.config.files import read_yaml
from factorworks.config.own_files import slug
from factorworks.errors import InputError
from factorworks.runtime.exhibits import contents_of
from support import ROOT, french_mirror, inventory, market, tables

BASE = "name: s, assets: [size-mom-25], published_models: [FF3]"
FILE = "{file: f.csv, units: percent}"


@pytest.fixture
def planned(tmp_path):
    market(0, 600, 3)[1].to_csv(tmp_path / "f.csv")
    french_mirror(tmp_path / "mirror")
    return lambda text: tables(tmp_path, tmp_path / "mirror", **yaml.safe_load(text))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"{{studdy: {{{BASE}}}}}", "Unknown key 'studdy'. Did you mean study"),
        (
            f"study: {{{BASE}, bootstrap: {{drawz: 5}}}}",
            "In study.bootstrap: Unknown key 'drawz'. Did you mean draws",
        ),
        (f"study: {{{BASE}, fusing: {{protocols: [published]}}}}", "Unknown key 'protocols'"),
        (f"study: {{{BASE}, models: {{m: [MKT, UDM]}}}}", "Unknown factor 'UDM'"),
        (f"study: {{{BASE}, models: {{FF3: [MKT]}}}}", "FF3 is also a published model"),
        (f"study: {{{BASE}, models: {{m: [NO]}}}}", "Put it in quotes"),
        (f"study: {{{BASE}, priors: {{benchmarks: [FF5]}}}}", "Unknown model 'FF5'"),
        (f"study: {{{BASE}, factors: [{{file: f.csv}}]}}", "'units' is a required"),
        (f"study: {{{BASE}, factors: [{{file: g.csv, units: percent}}]}}", "g.csv: no such file"),
        (f"study: {{{BASE}, factors: [{FILE}, {FILE}]}}", "Two factor files have a column 'f0'"),
        (f"study: {{name: s, assets: [{FILE}]}}", "'returns' is a required"),
        ("study: {name: s, assets: [ff25]}", "Did you mean ff-25"),
        ("study: {name: s, assets: [ff-25]}", "nothing to do"),
        ("study: {name: s, assets: [{french: ../x}]}", "not the name of a file"),
        ("study: {name: Distance, assets: [ff-25]}", "is taken"),
        ("study: {name: ../s, assets: [ff-25]}", "In study.name"),
        (
            f"study: {{{BASE}, bootstrap: {{draws: many}}}}",
            "In study.bootstrap.draws: 'many' should be",
        ),
        (f"study: {{{BASE}, fusing: {{methods: [rp-pac]}}}}", "Did you mean rp-pca"),
        (f"study: {{{BASE}, fusing: {{gammas: {{from: 0}}}}}}", "'to' is a required"),
        (f"study: {{{BASE}, search: {{factors: [MKT, MKT]}}}}", "'MKT' appears twice"),
        (
            "study: {name: s, assets: [{file: f.csv, unit: percent}]}",
            "In study.assets.0: Unknown key 'unit'",
        ),
        (
            "studies: {distance: {exhibits: {table6: {models: [Ten factors]}}}}",
            "kind priors 'Ten factors'",
        ),
    ],
)
def test_a_wrong_config_gets_a_message_that_names_the_cause(planned, text, message):
    with pytest.raises(InputError, match=re.escape(message)):
        planned(text)


def test_a_repeated_key_is_refused(tmp_path):
    (tmp_path / "s.yaml").write_text("study:\n  models:\n    a: [MKT]\n    a: [SMB]\n")
    with pytest.raises(InputError, match=r"'a' appears twice.*line 4"):
        read_yaml(tmp_path / "s.yaml")


@pytest.mark.parametrize(
    ("start", "end"), [("1972", "1980"), ("197201", "198012"), ("1972-01-01", "1980-12-31")]
)
def test_dates_as_yaml_reads_them(planned, start, end):
    built = planned(f"study: {{{BASE}, start: {start}, end: {end}}}")
    dates = built.inventory.config.studies["s"].pick("start", "end")
    sample = load_sample(built["size-mom-25"], **dates)
    assert (sample.periods, sample.short) == ("1972-01 to 1980-12", False)


def test_a_french_file_by_name_and_a_misspelt_one(planned):
    def assets(name):
        built = planned(f"study: {{name: s, assets: [{{french: {name}}}], fusing: }}")
        return built[built.inventory.config.studies["s"].assets[0]].frame.to_numpy()

    assert (
        assets("25_Portfolios_ME_Prior_12_2") == planned("{}")["size-mom-25"].frame.to_numpy()
    ).all()
    with pytest.raises(InputError, match=r"Did you mean 25_Portfolios_ME_Prior_12_2\?"):
        assets("25_portfolios_ME_Prior_12")


def test_private_data_replaces_the_stand_in_and_its_label(planned):
    built = planned(f"own_data: {{ghz-85: {FILE}}}")
    assert not built.inventory.provenance(["ghz-85"]).stand_ins
    assert str(built["ghz-85"].frame.index[0]) == "1980-01"


def test_an_eleventh_published_model_enters_the_replications_tables(planned):
    found = planned("models: {Carhart: [MKT, SMB, HML, UMD]}").inventory
    for exhibit in (("distance", "table3"), ("extensions", "intervals")):
        assert list(contents_of(found, *exhibit).models)[-2:] == ["DHS", "Carhart"]


def test_the_schema_is_the_one_that_the_settings_generate():
    stored = json.loads((ROOT / "workflow/schemas/config.schema.json").read_bytes())
    assert stored == Config.model_json_schema(), "Run `make schema`."


def test_the_example_study_is_valid_with_every_option_switched_on(tmp_path):
    text = (ROOT / "config/example-study.yaml").read_text()
    assert inventory(tmp_path, **yaml.safe_load(text)).config.run == ["my-study"]
    market(0, 60, 1, 2)[1].set_axis(["MY_FACTOR", "LIQ"], axis=1).to_timestamp().to_excel(
        tmp_path / "my_factors.xlsx"
    )
    everything = yaml.safe_load(re.sub(r"(?m)^( +)# (?=[ -]|\w+:|FF5 and)", r"\1", text))
    assert len(inventory(tmp_path, **everything).config.studies["my-study"].exhibits) == 37


def test_slugs_are_safe_and_differ_even_where_case_does_not_count():
    names = ["a/b", "a-b", "A-B", "a b", "..", "", "=1+1", "é" * 300]
    slugs = [slug(name) for name in names]
    assert len({each.lower() for each in slugs}) == len(names)
    assert all(re.fullmatch(r"\w[\w-]{0,50}", each) and Path(each).name == each for each in slugs)


def test_capitals_and_numbers_that_yaml_takes_for_text_mean_what_they_say(planned):
    study = (
        "study: {{{}, factors: [{{file: f.csv, units: {}}}], fusing: {{floor: {}, window: {}}}}}"
    )
    typed, clean = (
        planned(study.format(BASE, *values)).inventory.config
        for values in (("Percent", "1e-6", "'120'"), ("percent", "0.000001", "120"))
    )
    assert typed == clean and typed.studies["s"].fusing.floor == 1e-6


def test_names_may_be_typed_as_the_file_has_them(planned, tmp_path):
    def metrics(name):
        assets, factors = market(0, 600, 3)
        assets.rename(columns={"a0": name}).assign(**{f"rf {name}": 0.1}).to_csv(tmp_path / "a.csv")
        factors.rename(columns={"f0": name}).to_csv(tmp_path / "f.csv")
        file = {"units": "percent", "columns": [name]}
        total = {"file": "a.csv", "returns": "total", "risk_free": f"rf {name}"}
        study = {"name": "s", "assets": [file | total], "factors": [file | {"file": "f.csv"}]}
        text = yaml.safe_dump({"study": study | {"models": {"m": [name]}}})
        built = planned(text)
        own = built.inventory.config.studies["s"]
        return comparison(load_sample(built[own.assets[0]], [built["s.factors-1"]], own.models))

    pd.testing.assert_frame_equal(metrics("Cafe\u0301 \u00a01"), metrics("Café 1"))
