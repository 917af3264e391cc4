import io
import json
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

import factorworks as fw
from factorworks.cli.main import main
from support import french_mirror, market, run

DATA = ["--units", "percent", "--returns", "excess"]
COMPARE = ["compare", "a.csv", "f.csv", *DATA]
MODELS = {"one": ["f0"], "=two": ["f0", "f1"]}
OPTIONS = ["--model", "one=f0", "--model", "=two=f0, f1"]
ASSETS, FACTORS = market(0, 300, 8)


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    ASSETS.to_csv("a.csv")
    FACTORS.to_csv("f.csv")


@pytest.fixture
def table(capsys):
    def read(*words):
        assert main([*words, "--format", "csv"]) == 0
        return pd.read_csv(io.StringIO(capsys.readouterr().out), index_col=0).rename(
            index=lambda v: str(v).lstrip("'")
        )

    return read


def assert_numbers(found, expected):
    expected = expected.select_dtypes("number")
    np.testing.assert_allclose(found[expected.columns], expected, rtol=1e-9)


def test_compare_prints_the_librarys_table_in_the_inputs_unit(table):
    found, expected = table(*COMPARE, *OPTIONS), fw.compare(ASSETS, FACTORS, MODELS)
    assert list(found.columns) == list(expected.columns) and list(found.index) == list(MODELS)
    assert_numbers(found, expected)
    (ASSETS / 100).to_parquet("a.parquet")
    decimal = table(
        "compare",
        "a.parquet",
        "f.csv",
        "--units",
        "decimal",
        "--factor-units",
        "percent",
        "--returns",
        "excess",
        *OPTIONS,
    )
    assert_numbers(decimal, fw.compare(ASSETS / 100, FACTORS / 100, MODELS))
    robust = table(*COMPARE, "--alphas", "--newey-west", "3")
    assert_numbers(robust, fw.pricing_errors(ASSETS, FACTORS, lags=3))


@pytest.mark.parametrize("where", ["assets", "factors", "french"])
def test_total_returns_lose_the_risk_free_rate(table, where, tmp_path, monkeypatch):
    (ASSETS + 0.3).assign(**{"rf": 0.3} if where == "assets" else {}).to_csv("a.csv")
    FACTORS.assign(**{"RF": 0.3} if where == "factors" else {}).to_csv("f.csv")
    if where == "french":
        monkeypatch.setenv("FACTORWORKS_MIRROR", str(french_mirror(tmp_path / "mirror")))
    assert_numbers(table(*COMPARE[:-1], "total"), fw.compare(ASSETS, FACTORS))


def test_the_other_commands_print_the_librarys_numbers(table):
    files = ["a.csv", "f.csv", *DATA]
    assert_numbers(
        table("bootstrap", *files, *OPTIONS, "--draws", "1200"),
        fw.bootstrap(ASSETS, FACTORS, MODELS, 1200),
    )
    assert_numbers(
        table("search", *files, "--force", "f2"), fw.search_models(ASSETS, FACTORS, forced=["f2"])
    )
    assert_numbers(
        table("search", *files, "--show", "holdout", "--exclude", "f1"),
        fw.holdout(ASSETS, FACTORS, excluded=["f1"]),
    )
    assert_numbers(
        table("span", "f.csv", *DATA[:2], "--factor", "f2", *OPTIONS),
        fw.spanning(FACTORS, "f2", MODELS),
    )
    assert list(table("history", *files)["AD"]) == pytest.approx(
        list(fw.rolling_distance(ASSETS, FACTORS).iloc[:, 0])
    )
    fuse = ["fuse", "a.csv", *DATA, "--method", "isr-pca", "--factors", "3", "--gammas", "-1", "5"]
    record, fit = (
        fw.walk_forward(ASSETS, "isr-pca", 3, [-1, 5]),
        fw.fit_factors(ASSETS, "isr-pca", 3, [-1, 5]),
    )
    assert list(table(*fuse, "--against", "pca")["SR"]) == pytest.approx(
        [fit.sharpe, record.sharpe]
    )
    assert_numbers(table(*fuse, "--show", "returns"), record.returns.to_frame())
    assert_numbers(table(*fuse, "--show", "weights"), fit.weights)


def test_more_assets_than_months_give_distances_and_a_reason(capsys):
    market(1, 40, 60)[0].to_csv("a.csv")
    assert main([*COMPARE, "--format", "json"]) == 0
    printed = capsys.readouterr()
    (row,) = json.loads(printed.out)
    assert row["AD"] > 0 and row["GRS"] is None and "undefined" in row["note"]
    assert "trimmed to 1960-01 to 1963-04: a.csv ends" in printed.err


def test_daily_returns_are_annualised_by_trading_days(table):
    (ASSETS / 4).set_axis(pd.bdate_range("2020-01-01", periods=300)).to_csv("a.csv")
    row = table("fuse", "a.csv", *DATA, "--show", "in-sample").iloc[0]
    assert row["SR_per_year"] == pytest.approx(row["SR"] * np.sqrt(252))


@pytest.mark.parametrize(
    "command",
    [[*COMPARE, "--model", r"$\x$=f0"], ["fuse", "a.csv", *DATA], ["search", *COMPARE[1:]]],
)
def test_plots_on_request(command, tmp_path):
    assert main([*command, "--plot", "p.png"]) == 0
    assert (tmp_path / "p.png").read_bytes().startswith(b"\x89PNG")


def with_cell(value):
    return ASSETS.astype(object).mask(
        (ASSETS.index == "1961-02")[:, None] & (ASSETS.columns == "a3"), value
    )


@pytest.mark.parametrize(
    ("assets", "factors", "words"),
    [
        (pd.concat([ASSETS, ASSETS[5:6]]), FACTORS, ["a.csv", "duplicate", "1960-06"]),
        (
            ASSETS.set_axis(pd.bdate_range("1970", periods=300)),
            FACTORS,
            ["a.csv is daily", "f.csv is monthly"],
        ),
        (with_cell(np.nan), FACTORS, ["a.csv", "'a3'", "gap", "1961-02"]),
        (with_cell(-99.99), FACTORS, ["a.csv", "'a3'", "-99.99", "1961-02"]),
        (with_cell("1.2x"), FACTORS, ["a.csv", "'a3'", "1.2x", "1961-02"]),
        (ASSETS[:100], FACTORS[100:], ["no common periods", "a.csv", "1968-04"]),
        (ASSETS, FACTORS.assign(f2=FACTORS["f0"] * 2), ["f.csv", "'f2' is collinear", "1960-01"]),
        (ASSETS, FACTORS.assign(f2=-0.5), ["f.csv", "'f2' is constant"]),
        (ASSETS / 100, FACTORS, ["a.csv", "look like decimals"]),
        (100 * (1 + ASSETS / 100).cumprod(), FACTORS, ["a.csv", "prices"]),
    ],
)
def test_bad_files_get_one_line_and_no_number(assets, factors, words, capsys):
    assets.to_csv("a.csv")
    factors.to_csv("f.csv")
    assert main(COMPARE) == 1
    printed = capsys.readouterr()
    assert (
        not printed.out
        and printed.err.count("\n") == 1
        and all(word in printed.err for word in words)
    ), printed.err


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ([*COMPARE, "--model", "m=f0,F1"], "Did you mean f1"),
        ([*COMPARE, "--model", "FF3"], "Unknown factor 'MKT'"),
        ([*COMPARE[:-1], "total"], "need a risk-free rate"),
        (["compare", "none.csv", "f.csv", *DATA], "none.csv"),
        (["fuse", "a.csv", *DATA, "--factors", "9"], "More factors than assets"),
        (["fuse", "a.csv", *DATA, "--window", "299"], "Too few periods for a window of 299"),
        (["init", "a.csv"], "exists already"),
        (["run", "a.csv"], "a.csv is not valid YAML"),
        (["freeze", "out"], "Run the workflow first"),
    ],
)
def test_bad_options_are_named(words, message, capsys):
    assert main(words) == 1 and message in capsys.readouterr().err


def test_frenchs_portfolios_are_not_taken_for_excess_returns(tmp_path, capsys):
    portfolios = french_mirror(tmp_path) / "25_Portfolios_ME_Prior_12_2_CSV.zip"
    assert (
        main(["fuse", str(portfolios), *DATA]) == 1
        and "holds total returns" in capsys.readouterr().err
    )


def test_help_imports_no_numerical_library():
    code = "import sys, factorworks.cli.main as m; m.parser(); print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"


def test_output_is_utf8_whatever_the_locale(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    assert "RMSE α" in run(tmp_path, "factorworks", *COMPARE)


def test_names_may_be_typed_as_the_file_has_them(table):
    factor, rate = "Cafe\u0301\u00a01", "T  bill"
    (ASSETS + 0.3).assign(**{rate: 0.3}).to_csv("a.csv")
    FACTORS.rename(columns={"f1": factor}).to_csv("f.csv")
    found = table(*COMPARE[:-1], "total", "--risk-free", rate, "--model", f"m=f0,{factor}")
    assert_numbers(found, fw.compare(ASSETS, FACTORS, {"m": ["f0", "f1"]}))
