"""A user's study, from a spreadsheet with awkward names to the report."""

import json
import os
import re
import shutil
import subprocess
from urllib.parse import unquote

import numpy as np
import pandas as pd
import pytest
import yaml

import factorworks as fw
from pages import typeset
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


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs TeX")
def test_its_article_of_exhibits_compiles_as_it_is(study, tmp_path):
    folder = study[0] / "results/mine"
    assert typeset(folder / "exhibits.tex", tmp_path) == []
    log = (tmp_path / "exhibits.log").read_text(errors="replace").replace("\n", "")
    assert all(f"/{path.name}" in log for path in [*folder.glob("*.tex"), *folder.glob("*.pdf")])


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium")
@pytest.mark.parametrize("width", [390, 1280])
def test_the_report_stands_alone_fits_the_screen_and_keeps_names_as_text(study, tmp_path, width):
    page = (study[0] / "results/mine/report.html").read_text()
    assert not re.search(r"""(src|href)=["'](?!data:|#)""", page)
    probe = """<script>onload = () => parent.postMessage(JSON.stringify({
        width: document.documentElement.scrollWidth,
        title: document.querySelector('h1').textContent,
        images: [...document.images].map(image => image.naturalWidth > 0),
        rows: [...document.querySelectorAll('th')].map(head => head.textContent),
        dead: [...document.querySelectorAll('a')]
            .filter(a => !document.getElementById(a.hash.slice(1))).length
    }), '*')</script>"""
    (tmp_path / "report.html").write_text(page + probe)
    # A frame, because Chromium's windows are never narrower than 500 pixels.
    frame = f"""<script>
        onmessage = e => document.body.textContent = encodeURIComponent(e.data)</script>
        <body><iframe src="report.html" width="{width}"></iframe>"""
    (tmp_path / "frame.html").write_text(frame)
    flags = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"]
    flags += [
        "--disable-background-networking",
        "--disable-component-update",
        f"--user-data-dir={tmp_path}/profile",
    ]
    if os.environ.get("CI") or (hasattr(os, "geteuid") and os.geteuid() == 0):
        flags.append("--no-sandbox")
    command = [
        "chromium",
        *flags,
        "--virtual-time-budget=20000",
        "--dump-dom",
        (tmp_path / "frame.html").as_uri(),
    ]
    dom = subprocess.run(command, capture_output=True, text=True, timeout=120).stdout
    seen = json.loads(unquote(re.search(r"<body>(%7B[^<]*)", dom)[1]))
    assert seen["width"] <= width and seen["title"] == STUDY["title"] and seen["dead"] == 0
    assert len(seen["images"]) == 7 and all(seen["images"]) and set(NAMES) <= set(seen["rows"])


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
