"""The commands of the other tests, and built-in names in place of files."""

import io

import numpy as np
import pandas as pd
import pytest

import factorworks as fw
from factorworks.cli.main import main
from support import french_mirror, market, write_french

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


@pytest.mark.parametrize("market_name", ["Mkt-RF", "MKT"])
def test_the_users_column_wins_and_published_models_stay_us(market_name, table, tmp_path, capsys):
    french_mirror(tmp_path / "mirror")
    mine = market(9, 720, 1)[1].iloc[:, :2].set_axis([market_name, "SMB"], axis=1)
    mine.to_csv("mine.csv")
    line = "compare size-mom-25 FF3 mine.csv --units percent --model FF3 --model Mine=MKT,SMB,HML"
    returns, us = fw.load("size-mom-25"), fw.load("FF3")
    expected = [fw.compare(returns, each)["AD"].iloc[0] for each in (us, mine.join(us["HML"]))]
    np.testing.assert_allclose(table(line)["AD"], expected)
    main(line.split())
    listing = f"Mine: {market_name}, SMB from mine.csv; HML from the built-in US data."
    assert listing in capsys.readouterr().out
    found = table("probabilities FF3 mine.csv --units percent --model FF3 --force MKT --inclusion")
    assert found.set_index("factor").loc["MKT", "s = 1"] == 1


def test_hml_is_the_carry_factor_only_beside_rx(capsys):
    line = "sharpe sample-factors sample-currencies-factors --model A=MKT,HML --model B=RX,HML"
    assert main(line.split()) == 0
    printed = capsys.readouterr().out
    assert "A: MKT, HML from the built-in US data." in printed
    assert "B: RX, HML from sample-currencies-factors." in printed


def test_published_models_may_share_factors(table, tmp_path):
    french_mirror(tmp_path / "mirror")
    models = "--model FF3 --model FF6"
    expected = table(f"compare size-mom-25 FF6 {models}")
    pd.testing.assert_frame_equal(table(f"compare size-mom-25 FF3 FF6 {models}"), expected)


def test_total_returns_lose_the_rate_of_a_named_file_of_frenchs(table, tmp_path):
    write_french(tmp_path / "mirror", "Japan_3_Factors", FACTORS.assign(RF=0.2))
    (ASSETS + 0.2).to_csv("total.csv")
    found = table("compare total.csv french:Japan_3_Factors --units percent --returns total")
    assert found["AD"][0] == pytest.approx(fw.compare(ASSETS, FACTORS.round(2))["AD"].iloc[0])


def test_describe_names_a_series_outside_the_dates_and_refuses_two_frequencies(capsys):
    FACTORS.assign(f0=FACTORS["f0"][:100]).to_csv("short.csv")
    assert main(f"describe short.csv --units percent --start {FACTORS.index[150]}".split()) == 0
    assert "no values in these dates: f0." in " ".join(capsys.readouterr().out.split())
    ASSETS.set_axis(pd.bdate_range("2001-01-01", periods=300)).to_csv("daily.csv")
    assert main(["describe", "short.csv", "daily.csv", "--units", "percent"]) == 1
    assert "f0 is monthly but a0 is daily" in capsys.readouterr().err


def test_a_non_traded_series_has_no_sharpe_ratio():
    shocks = fw.non_traded(FACTORS["f0"])
    with pytest.raises(fw.InputError, match="is not a return"):
        fw.sharpe_difference(FACTORS["f1"], shocks)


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
