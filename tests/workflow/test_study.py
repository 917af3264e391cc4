"""A user's study, from a spreadsheet with awkward names to the report."""

import re
import shutil

import numpy as np
import pandas as pd
import pytest
import yaml

import factorworks as fw
from pages import in_browser, needs_chromium, needs_tex, text_of, typeset
from support import french_mirror, market, run

NAMES = ["S&P_500", "<b>", "=1+1", "a/b", r"$\x{50%}#~^"]
STUDY = {
    "name": "mine",
    "title": "<script>document.title='broken'</script>",
    "factors": [{"file": "data/new factors.xlsx", "units": "decimal"}],
    "assets": [
        {"name": "../a/b <i>", "file": "data/assets.csv", "units": "percent", "returns": "total"},
        {"spot": "data/spot.csv", "forward": "data/forward.csv", "numeraire": "JPY"},
    ],
    "published_models": ["FF3", "q5"],
    "models": {name: ["MKT", name] for name in NAMES[1:]} | {"_own SMB": ["SMB", NAMES[0]]},
    "priors": {"sigmas": [0, 2], "benchmarks": ["=1+1"]},
    "bootstrap": {"draws": 200},
    "search": {"forced": ["MKT"]},
    "history": {"after": "1975-12", "years": 10},
    "fusing": {
        "methods": ["rp-pca", "sr-pca"],
        "factors": 2,
        "gammas": [0, 10],
        "window": 120,
        "benchmark": "MKT",
        "cost": 25,
    },
}


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    folder = tmp_path_factory.mktemp("a study")
    french_mirror(folder / "mirror")
    data = folder / "project/data"
    data.mkdir(parents=True)
    assets, factors = market(5, 240, 5, 6)
    assets.columns, factors.columns = NAMES, [*NAMES, "SMB"]
    (assets + 0.3).set_axis(assets.index.strftime("%Y%m"))[::-1].to_csv(data / "assets.csv")
    dated = (factors[12:] / 100).to_timestamp().assign(remark="text 1").rename_axis("date")
    with pd.ExcelWriter(data / "new factors.xlsx") as writer:
        dated.to_excel(writer)
        writer.book.active["D1"].data_type = "s"
    spot = np.exp(market(6, 200, 5)[0].cumsum() / 300).set_axis(
        ["AUDUSD", "EURUSD", "GBPUSD", "JPYUSD", "NZDUSD"], axis=1
    )
    spot.to_csv(data / "spot.csv")
    (spot * np.exp(np.linspace(-0.003, 0.003, 5))).to_csv(data / "forward.csv")
    (folder / "project/study.yaml").write_text(yaml.safe_dump({"study": STUDY}))
    output = run(folder, "factorworks", "run", "project/study.yaml", mirror="mirror")
    return folder, output, assets, factors[12:]


def table(folder, name):
    return (
        pd.read_csv(folder / f"results/mine/{name}.csv").set_index(["row", "column"]).sort_index()
    )


def test_it_gives_the_librarys_numbers_and_drags_in_no_other_study(study):
    folder, output, assets, factors = study
    assert {path.name for path in (folder / "results").iterdir()} == {"mine", "work", "logs"}
    assert "Missing source q-factors" in output
    models = table(folder, "models")
    assert set(models["panel"]) == {"../a/b <i>", "currencies"}
    models = models[models["panel"] != "currencies"]
    expected = fw.compare(assets, factors, {"own": ["SMB", NAMES[0]]}).iloc[0]
    assert models.loc[("_own SMB", "AD"), "value"] == pytest.approx(expected["AD"])
    assert models.loc[("_own SMB", "AD"), "sample"] == "1961-01 to 1979-12"
    assert (
        "The sample was trimmed to 1961-01 to 1979-12"
        in (folder / "results/mine/models.tex").read_text()
    )
    prior = (
        table(folder, "priors")
        .query("panel == '../a/b <i>/sigma=2'")
        .loc[("_own SMB", "AD"), "value"]
    )
    assert prior == pytest.approx(fw.average_distance(assets, factors[["SMB", NAMES[0]]], 2 / 12))

    fusing = table(folder, "fusing")
    assert set(fusing["convention"]) == {"real-time"} and "RX-HML" in fusing.index
    sharpe = (
        fusing.loc[("SR-PCA", "SR")].set_index("panel").loc["../a/b <i>/K=2/out-of-sample", "value"]
    )
    assert sharpe == pytest.approx(fw.walk_forward(assets, "sr-pca", 2, [0, 10], 120).sharpe)


def test_methods_are_set_against_the_baselines_and_the_benchmark(study):
    folder, _, assets, _ = study
    record, ridge = (
        fw.walk_forward(assets, "sr-pca", 2, [0, 10], 120),
        fw.baselines(assets, 120)["ridge"],
    )
    cells = pd.concat([table(folder, "sharpe"), table(folder, "trading")])
    own = cells[cells["panel"].str.startswith("../a/b <i>")]["value"].to_dict()
    assert own["Ridge", "SR"] == pytest.approx(np.sqrt(12) * ridge.sharpe)
    test = fw.sharpe_difference(record.returns, ridge.returns)
    assert own["SR-PCA", "p vs Ridge"] == pytest.approx(test.p)
    net = record.trades(10 / np.sqrt(12)).sharpe(0.25)
    assert own["SR-PCA", "SR_net"] == pytest.approx(np.sqrt(12) * net)
    assert 0 < own["SR-PCA", "p vs MKT"] < 1


def test_names_stay_text_in_spreadsheets(study):
    for path in (study[0] / "results/mine").glob("*.csv"):
        text = pd.read_csv(path).drop(columns="value").astype(str).stack()
        assert not text.str.startswith(("=", "+", "@")).any(), path
    assert "'=1+1" in table(study[0], "models").index


@needs_tex
def test_its_article_of_exhibits_compiles_as_it_is(study, tmp_path):
    folder = study[0] / "results/mine"
    assert typeset(folder / "exhibits.tex", tmp_path, study[0]) == []
    assert typeset(folder / "exhibits.tex", tmp_path) == []
    log = (tmp_path / "exhibits.log").read_text(errors="replace").replace("\n", "")
    assert all(f"/{path.name}" in log for path in [*folder.glob("*.tex"), *folder.glob("*.pdf")])


@needs_chromium
def test_the_report_stands_alone_fits_the_screen_and_keeps_names_as_text(study, tmp_path):
    folder = study[0] / "results/mine"
    page = (folder / "report.html").read_text()
    assert not re.search(r"""(src|href)=["'](?!data:|#)""", page)
    probe = """
        const csv = document.querySelector('a[download="models.csv.gz"]');
        const saved = new Promise(done => csv.addEventListener('click', event => {
            if (csv.download == 'models.csv') { event.preventDefault(); done(fetch(csv.href)); }
        }));
        csv.click();
        return {
            title: document.querySelector('h1').textContent,
            images: [...document.images].map(image => image.naturalWidth > 0),
            rows: [...document.querySelectorAll('th')].map(head => head.textContent),
            csv: await (await saved).text(),
        }"""
    for width, seen in in_browser(page, probe, tmp_path).items():
        assert seen["width"] <= width and seen["dead"] == [] and seen["title"] == STUDY["title"]
        assert len(seen["images"]) == len(list(folder.glob("*.png"))) + 1 and all(seen["images"])
        assert set(NAMES) <= set(seen["rows"])
        assert seen["csv"] == (folder / "models.csv").read_text()


def test_the_report_opens_with_the_users_models_and_names_what_is_missing(study):
    folder, _, assets, factors = study
    front = text_of((folder / "results/mine/report.html").read_text()).partition(" Contents ")[2]
    findings, _, caveats = front.partition(" Contents ")[0].partition("Caveats, and")
    distance = fw.average_distance(assets, factors[["SMB", NAMES[0]]])
    assert re.search(rf"_own SMB [^.]* {distance:.3f}%", findings)
    assert re.search("Missing source: q-factors .* The models compared", caveats)
    assert "Constructed factors" not in caveats


def test_notes_hold_no_file_names_and_the_models_have_p_and_sr(study):
    for path in (study[0] / "results/mine").glob("*.tex"):
        notes = "".join(re.findall(r"\\sloppy.*", path.read_text()))
        assert path.stem == "exhibits" or "Data: " in notes, path
        assert not re.search(r"\.(csv|xlsx|zip)|CSV", notes), path
    assert re.search(r"& GRS & p & .* & SR \\", (study[0] / "results/mine/models.tex").read_text())


def test_a_co_author_repeats_it_from_the_frozen_folder_despite_their_own_cache(study, tmp_path):
    folder, frozen = study[0], tmp_path / "frozen"
    run(
        folder,
        "factorworks",
        "freeze",
        frozen,
        "--manifest",
        "results/mine/manifest.json",
        mirror="mirror",
    )
    french_mirror(tmp_path / "resources/raw", seed=1)
    shutil.copy(folder / "project/study.yaml", tmp_path)
    run(tmp_path, "factorworks", "run", "study.yaml", "results/mine/models.csv", mirror=frozen)
    pd.testing.assert_frame_equal(table(tmp_path, "models"), table(folder, "models"))


def test_a_gap_in_a_users_file_ends_with_a_short_message(tmp_path):
    assets = market(7, 300, 6)[0]
    assets.loc["1970-03", "a2"] = np.nan
    assets.to_csv(tmp_path / "gappy.csv")
    entry = {"file": "gappy.csv", "units": "percent", "returns": "excess"}
    (tmp_path / "s.yaml").write_text(
        yaml.safe_dump({"study": {"name": "s", "assets": [entry], "fusing": None}})
    )
    output = run(tmp_path, "factorworks", "run", "s.yaml", ok=False)
    assert (
        "Error: gappy.csv: column 'a2' has a gap: no value for 1970-03. Leave it out with "
        "exclude (--exclude), or set start (--start) or end (--end)." in output.splitlines()[-6:]
    )
    assert "Traceback" not in output and not list(tmp_path.glob("results/s/*.csv"))
