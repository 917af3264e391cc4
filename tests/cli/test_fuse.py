import io

import numpy as np
import pandas as pd
import pytest

import factorworks as fw
from factorworks.cli.main import main
from support import french_mirror, market

ASSETS, FACTORS = market(0, 160, 6)
FUSE = ["fuse", "a.csv", "--units", "percent", "--returns", "excess", "--factors", "2"]
FUSE += ["--method", "rp-pca", "--window", "60"]
RECORD = fw.walk_forward(ASSETS, "rp-pca", 2, window=60)
YEARLY = np.sqrt(12)


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    ASSETS.to_csv("a.csv")
    FACTORS.rename(columns={"f0": "Mkt-RF"}).assign(RF=0.3).to_csv("f.csv")


@pytest.fixture
def table(capsys):
    def read(*words):
        assert main([*FUSE, *words, "--format", "csv"]) == 0
        return pd.read_csv(io.StringIO(capsys.readouterr().out), index_col=0)

    return read


def test_the_method_is_tested_against_each_baseline_and_the_benchmark(table):
    options = ["--benchmark", "MKT", "--benchmark-file", "f.csv", "--cost", "25"]
    found = table("--show", "baselines", *options)
    assert list(found.index) == ["RP-PCA", "1/N", "Tangency", "Ledoit-Wolf", "Ridge", "Mkt-RF"]
    own, records = RECORD.trades(10 / YEARLY), fw.baselines(ASSETS, 60, benchmark=FACTORS["f0"])
    for (_, row), other in zip(found[1:].iterrows(), records.values(), strict=True):
        test, trades = (
            fw.sharpe_difference(RECORD.returns, other.returns),
            other.trades(10 / YEARLY),
        )
        expected = {
            "SR_per_year": YEARLY * other.sharpe,
            "SR_difference": YEARLY * test.difference,
            "p": test.p,
            "SR_net": YEARLY * trades.sharpe(0.25),
            "drawdown": trades.drawdown(0.25),
            "break_even": 100 * own.break_even_cost(trades),
        }
        assert row[list(expected)].to_dict() == pytest.approx(expected, nan_ok=True)
    assert found["break_even"].notna().any()


def test_a_benchmark_may_be_an_asset_or_a_built_in_factor(table, tmp_path, monkeypatch, capsys):
    held = ASSETS["a3"][60:]
    row = table("--show", "baselines", "--benchmark", "a3").loc["a3"]
    assert row["SR_per_year"] == pytest.approx(YEARLY * held.mean() / held.std(ddof=0))
    monkeypatch.setenv("FACTORWORKS_MIRROR", str(french_mirror(tmp_path / "mirror")))
    assert main([*FUSE, "--benchmark", "MKT"]) == 0
    assert "MKT from the built-in US data" in " ".join(capsys.readouterr().out.split())
    by_name = table("--show", "baselines", "--benchmark", "UMD").loc["UMD"]
    by_file = table("--show", "baselines", "--benchmark-file", "french:F-F_Momentum_Factor")
    assert by_file.loc["Mom", "SR_per_year"] == by_name["SR_per_year"]


def test_holdings_have_the_target_volatility_in_any_unit(table):
    held = table("--show", "holdings", "--volatility", "15")["holding"]
    assert YEARLY * (ASSETS @ held).std(ddof=0) == pytest.approx(15)
    assert np.ptp(held / RECORD.next_holdings) < 1e-9
    (ASSETS / 100).to_csv("a.csv")
    decimal = table("--show", "holdings", "--volatility", "15", "--units", "decimal")
    np.testing.assert_allclose(decimal["holding"], held)


def test_exported_returns_state_their_scale(table):
    found, trades = table("--show", "returns"), RECORD.trades(10 / YEARLY)
    np.testing.assert_allclose(found["return"], RECORD.returns)
    np.testing.assert_allclose(found["net_return"], trades.net_returns(0.1))
    assert set(found["target_volatility"]) == {10}


@pytest.mark.parametrize("window", ["157", "158"])
def test_a_few_months_give_no_interval_or_p(table, window):
    found = table("--show", "baselines", "--window", window)
    assert found[["SR_low", "SR_high", "p"]].isna().all().all()
    assert found["SR_per_year"].notna().all() and main([*FUSE, "--window", window]) == 0


def test_the_plot_says_that_it_is_rescaled_and_gives_the_test_periods(tmp_path):
    assert main([*FUSE, "--plot", "p.svg"]) == 0
    drawn = (tmp_path / "p.svg").read_text()
    assert "1965-01 to 1973-04" in drawn and "rescaled" in drawn and "Ledoit-Wolf" in drawn


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--volatility", "0"], "--volatility must be"),
        (["--cost", "-1"], "--cost must be"),
        (["--benchmark", "nope"], "Unknown benchmark 'nope'"),
        (["--benchmark-file", "f.csv"], "name one with --benchmark"),
    ],
)
def test_bad_options_are_named(words, message, capsys):
    assert main([*FUSE, *words]) == 1 and message in capsys.readouterr().err
