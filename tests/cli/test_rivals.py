"""The commands of the other tests, and built-in names in place of files."""

import io

import numpy as np
import pandas as pd
import pytest

import factorworks as fw
from factorworks.cli.main import main
from support import french_mirror, market

ASSETS, FACTORS = market(0, 300, 8)
MODELS = {"one": ["f0"], "two": ["f0", "f1"]}
FILES = "a.csv f.csv --units decimal --returns excess"
BOTH = "--model one=f0 --model two=f0,f1"


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (ASSETS / 100).to_csv("a.csv")
    (FACTORS / 100).to_csv("f.csv")
    monkeypatch.setenv("FACTORWORKS_MIRROR", str(tmp_path / "mirror"))


@pytest.fixture
def table(capsys):
    def read(line):
        for form in ("latex", "table", "csv"):
            capsys.readouterr()
            assert main([*line.split(), "--format", form]) == 0
        return pd.read_csv(io.StringIO(capsys.readouterr().out))

    return read


def test_each_command_prints_the_librarys_numbers_in_the_inputs_unit(table):
    x, f = ASSETS / 100, FACTORS / 100
    sharpe = fw.compare_sharpe(f, MODELS).rename(columns={"difference": "Sh2_difference"})
    hj, test = fw.hj_distance(x, f, 2), fw.alpha_test(x, f, 99, 3)
    likeliest = fw.model_probabilities(f, 2 / 12**0.5, ["f1"])
    expected = {
        "describe f.csv --units decimal": fw.describe(f),
        "describe f.csv --units decimal --correlations": fw.correlations(f),
        f"sharpe f.csv --units decimal {BOTH}": sharpe,
        f"premia {FILES} --gls --no-zero-beta": fw.risk_premia(x, f, True, False).table,
        f"hj {FILES} --newey-west 2": {"HJ2_se": [hj.se], "HJ2_low": [hj.low]},
        f"alpha-test {FILES} --draws 99 --seed 3": {"mean_t2": [test.statistic], "p": [test.p]},
        f"scorecard {FILES} {BOTH}": fw.scorecard(x, f, MODELS),
        f"compare {FILES} --alphas": fw.pricing_errors(x, f),
        "probabilities f.csv --units decimal --prior-sharpe 2 --force f1": {
            "s = 2": likeliest["probability"]
        },
        "span f.csv --units decimal --factor f1 --factor f2 --model one=f0 --joint": (
            fw.joint_spanning(f, ["f1", "f2"], {"one": ["f0"]})
        ),
    }
    for line, values in expected.items():
        numbers = pd.DataFrame(values).select_dtypes("number")
        np.testing.assert_allclose(table(line)[numbers.columns], numbers, rtol=1e-8, err_msg=line)


def test_a_non_traded_column_has_a_premium_but_no_alpha(table, capsys, tmp_path):
    mixed = FACTORS.assign(f1=5000 + FACTORS["f1"].cumsum()) / 100
    mixed.to_csv("f.csv")
    found = table(f"premia {FILES} --non-traded f1 --model two=f0,f1 --plot means.png")
    expected = fw.risk_premia(ASSETS / 100, fw.non_traded(mixed[["f0", "f1"]], "f1")).table
    np.testing.assert_allclose(found[expected.columns], expected)
    assert (tmp_path / "means.png").stat().st_size > 5000
    assert main(f"compare {FILES} --non-traded f1".split()) == 1
    assert "f1 (non-traded) is not a return" in capsys.readouterr().err
    assert main(f"premia {FILES} --non-traded f9".split()) == 1
    assert "Unknown non-traded column" in capsys.readouterr().err


def test_built_in_names_stand_for_files_and_mix_with_them(table, tmp_path):
    french_mirror(tmp_path / "mirror")
    found = table("compare size-mom-25 factors --model FF3")
    assert found["AD"][0] == pytest.approx(
        fw.compare(fw.load("size-mom-25"), fw.load("FF3"))["AD"].iloc[0]
    )
    mine = market(9, 720, 1)[1][["f2"]]
    (mine / 100).to_csv("mine.csv")
    found = table("compare french:25_Portfolios_ME_Prior_12_2 CAPM mine.csv --units decimal")
    expected = fw.compare(fw.load("size-mom-25"), fw.load("CAPM").join(mine))
    assert found["AD"][0] == pytest.approx(expected["AD"].iloc[0] / 100)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("compare ff25 f.csv --units decimal", "ff25 is not a file: Unknown data set"),
        ("compare sample-sorts f.csv", "--units percent, or --units decimal"),
        ("compare a.csv sample-factors --units decimal", "--returns excess, or --returns total"),
        ("compare sample-sorts sample-factors --returns total", "excess returns already"),
        ("sharpe sample-factors", "two models or more"),
    ],
)
def test_what_a_name_cannot_settle_is_asked_for(line, message, capsys):
    assert main(line.split()) == 1
    assert message in capsys.readouterr().err


def test_simulated_data_is_labelled_in_the_table(capsys):
    assert main(["describe", "sample-currencies", "--format", "latex"]) == 0
    assert "simulated" in capsys.readouterr().out.lower()
