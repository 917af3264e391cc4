"""A study with every test, French's regional factors, a non-traded factor and subsamples."""

import pandas as pd
import pytest
import yaml

import factorworks as fw
from support import french_mirror, inventory, market, run, write_french

STUDY = {
    "name": "japan",
    "factors": [
        {"french": "Japan_3_Factors"},
        {"file": "mine.csv", "units": "percent", "non_traded": ["LEVEL"]},
    ],
    "assets": [{"french": "Japan_6_Portfolios"}],
    "published_models": ["CAPM"],
    "models": {
        "Three": ["MKT", "SMB", "HML"],
        "Mine": ["MKT", "NEW", "COPY"],
        "Macro": ["MKT", "LEVEL"],
    },
    **dict.fromkeys(["describe", "compare_sharpe", "hj_distance", "alpha_test", "scorecard"]),
    "model_probabilities": {"forced": ["MKT"]},
    "subsamples": {
        "late": {"half": "second", "exhibits": ["scorecard"]},
        "recent": {"start": "1980-01", "exhibits": ["squared-sharpe"], "models": ["CAPM", "Three"]},
    },
}
TABLES = [
    *("describe", "squared-sharpe", "premia", "hj-distance", "alpha-test", "probabilities"),
    *("spanning", "scorecard-late", "squared-sharpe-recent"),
]
ASSETS, FACTORS = (frame.round(2) for frame in market(3, 360, 6, 5))
FACTORS.columns = ["Mkt-RF", "SMB", "HML", "NEW", "LEVEL"]
FACTORS = FACTORS.assign(LEVEL=500 + FACTORS["LEVEL"].cumsum(), COPY=FACTORS["HML"])
FACTORS["NEW"] = FACTORS["NEW"][:240]
MINE = {name: STUDY["models"][name] for name in ("Three", "Mine")}


def write_inputs(folder):
    french_mirror(folder / "mirror")
    write_french(folder / "mirror", "Japan_3_Factors", FACTORS.iloc[:, :3].assign(RF=0.3))
    write_french(folder / "mirror", "Japan_6_Portfolios", ASSETS + 0.3)
    FACTORS.iloc[:, 3:].to_csv(folder / "mine.csv")


@pytest.fixture(scope="module")
def tables(tmp_path_factory):
    folder = tmp_path_factory.mktemp("japan")
    write_inputs(folder)
    (folder / "study.yaml").write_text(yaml.safe_dump({"study": STUDY}, sort_keys=False))
    targets = [f"results/japan/{name}.csv" for name in TABLES]
    figure = "results/japan/premia-plot.png"
    run(folder, "factorworks", "run", "study.yaml", *targets, figure, mirror="mirror")
    return {
        name: pd.read_csv(folder / path, dtype={"panel": str})
        .fillna({"panel": ""})
        .set_index(["panel", "row", "column"])
        for name, path in zip(TABLES, targets, strict=True)
    }


def test_each_section_gives_the_librarys_numbers(tables):
    assets, cut = "Japan_6_Portfolios", ASSETS[:240]
    macro = fw.non_traded(FACTORS[["Mkt-RF", "LEVEL"]], "LEVEL")
    gls = fw.risk_premia(cut, macro, gls=True).table
    sharpe = fw.compare_sharpe(FACTORS, MINE).iloc[0]
    joint = fw.joint_spanning(FACTORS, ["NEW", "COPY"], MINE)
    expected = {
        ("describe", "", "Mkt-RF", "t"): fw.describe(FACTORS[["Mkt-RF"]])["t"].iloc[0],
        ("squared-sharpe", "", "Mine less Three", "Sh2_difference"): -sharpe["difference"],
        ("premia", f"{assets}/Macro/GLS", "LEVEL (non-traded)", "se"): gls["se"].iloc[-1],
        ("hj-distance", assets, "Macro", "HJ2"): fw.hj_distance(cut, macro).squared,
        ("alpha-test", assets, "Three", "p"): fw.alpha_test(cut, FACTORS.iloc[:, :3]).p,
        ("spanning", "joint", "Three", "p"): joint.loc["Three", "p"],
    }
    found = {key: tables[key[0]].loc[key[1:], "value"] for key in expected}
    assert found == pytest.approx(expected)
    assert "Macro" not in tables["alpha-test"].index.unique("row")
    included = tables["probabilities"].sort_index().loc["inclusion", "value"].unstack()
    assert "COPY" not in included.index and (included.loc["Mkt-RF"] == 1).all()


def test_subsamples_have_their_own_periods_and_models(tables):
    late = tables["scorecard-late"].loc["Japan_6_Portfolios", "Mine", "AD"]
    assert late["sample"] == "1970-01 to 1979-12"
    assert late["value"] == pytest.approx(fw.compare(ASSETS[120:], FACTORS, MINE)["AD"]["Mine"])
    assert set(tables["squared-sharpe-recent"]["sample"]) == {"1980-01 to 1989-12"}


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"subsamples": {"a": {}}}, "give it a `start`"),
        ({"subsamples": {"a": {"half": "first", "exhibits": ["modls"]}}}, "Did you mean models"),
        ({"subsamples": {"a": {"end": "1970", "exhibits": ["since"]}}, "history": None}, "own"),
        ({"factors": [{"french": "Japan_6_Portfolios"}]}, "not a known file of French's factors"),
        ({"spanning": {"candidates": ["LEVEL"]}}, "is not a return"),
    ],
)
def test_impossible_settings_are_refused_before_any_job(tmp_path, change, message):
    write_inputs(tmp_path)
    with pytest.raises(fw.InputError, match=message):
        inventory(tmp_path, tmp_path / "mirror", study=STUDY | change)
