"""Files as commands take them: each refusal names a flag, and that flag gives the right answer."""

import io
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import factorworks as fw
from factorworks.cli.main import main

THREE = ["MktRF", "SMB", "HML"]


@pytest.fixture
def data(french, tmp_path, monkeypatch):
    """Excess returns, factors and the risk-free rate, with the first two in a.csv and f.csv."""
    monkeypatch.chdir(tmp_path)
    assets, factors = french.filter(regex=r"^S\dV"), french[THREE]
    assets.to_csv("a.csv")
    factors.to_csv("f.csv")
    return assets, factors, french["RF"]


@pytest.fixture
def compare(capsys):
    """AD, or None after a refusal; and what the command said."""

    def run(words, returns="excess"):
        options = ["--units", "percent", "--returns", returns, "--format", "csv"]
        failed = main(["compare", *words.split(), *options])
        out, err = capsys.readouterr()
        return None if failed else pd.read_csv(io.StringIO(out))["AD"].item(), err

    return run


@pytest.fixture
def right(data):
    return pytest.approx(fw.compare(*data[:2])["AD"].item(), rel=1e-9)


def test_a_rate_under_another_name_is_no_factor(data, compare, right):
    assets, factors, rate = data
    factors.assign(R_F=rate).to_csv("f.csv")
    assert compare("a.csv f.csv")[0] == right
    assert fw.compare(assets, factors.assign(R_F=rate))["AD"].item() == right
    assets.add(rate, axis=0).to_csv("a.csv")
    found, said = compare("a.csv f.csv", "total")
    assert found == right and f"R_F of f.csv ({12 * rate.mean():.3g}% a year" in said
    factors.assign(Zins=rate).to_csv("f.csv")
    assert compare("a.csv f.csv --risk-free Zins", "total")[0] == right
    with pytest.raises(fw.InputError, match="'Zins' moves like an interest rate"):
        fw.compare(assets, factors.assign(Zins=rate))


def test_a_stock_called_rf_stays_and_a_rate_is_remarked_on(data, compare, right):
    assets, factors, rate = data
    stocks = assets.rename(columns={"S1V1": "RF", "S1V3": "DD"})
    assert fw.compare(stocks, factors)["AD"].item() == right
    stocks.assign(rf=rate).to_csv("a.csv")
    found, said = compare("a.csv f.csv")
    assert found == right and "rf of a.csv was left out" in said


def test_a_total_market_yields_to_the_excess(data, compare, right):
    assets, factors, rate = data
    both = factors.assign(MKT=factors["MktRF"] + rate)
    both.to_csv("f.csv")
    assert compare("a.csv f.csv --model FF3")[0] == compare("a.csv f.csv")[0] == right
    assert fw.compare(assets, both, ["FF3"])["AD"].item() == right


@pytest.mark.parametrize(("per", "scale", "inflation"), [("year", 12, 0), ("period", 1, 3)])
def test_a_high_rate_must_be_said_to_be_per_year_or_period(
    data, compare, right, per, scale, inflation
):
    assets, _, rate = data
    rate = rate + inflation
    assets.add(rate, axis=0).assign(Selic=scale * rate).to_csv("a.csv")
    assert "--risk-free-per" in compare("a.csv f.csv --risk-free Selic", "total")[1]
    assert compare(f"a.csv f.csv --risk-free Selic --risk-free-per {per}", "total")[0] == right


def test_total_returns_given_as_excess(data, compare, right):
    assets, factors, rate = data
    total, with_rate = assets.add(rate, axis=0), factors.assign(RF=rate)
    total.to_csv("a.csv")
    with_rate.to_csv("f.csv")
    assert "look like total returns" in compare("a.csv f.csv")[1]
    assert compare("a.csv f.csv", "total")[0] == right
    with pytest.raises(fw.InputError, match="look like total returns"):
        fw.compare(total, with_rate)
    overruled = fw.compare(fw.skip_checks(total, "total"), with_rate)["AD"].item()
    assert compare("a.csv f.csv --skip-checks total")[0] == pytest.approx(overruled)


def test_month_starts_saved_in_utc(data, compare, right):
    assets = data[0].to_timestamp().tz_localize("Asia/Tokyo").tz_convert("UTC")
    assets.to_csv("a.csv")
    assert "(--shift) to 1." in compare("a.csv f.csv")[1]
    assert compare("a.csv f.csv --shift 1")[0] == right


def test_a_code_less_the_rate_is_refused_in_python(data):
    assets, factors, rate = data
    coded = assets.copy()
    coded.iloc[:3, 0] = -99.99
    with pytest.raises(fw.InputError, match="a code for a missing value"):
        fw.compare(coded.sub(rate, axis=0), factors)


def test_several_factor_files_each_with_its_own_options(data, compare, right):
    _, factors, _ = data
    factors[["MktRF", "SMB"]].assign(price=np.arange(100, 919)).to_csv("f.csv")
    (factors[["SMB", "HML"]] / 100).to_csv("g.csv", header=False)
    words = "a.csv f.csv g.csv --factor-units g.csv=decimal"
    assert "--factor-names" in compare(words)[1]
    words += " --factor-names g.csv=SMB,HML"
    assert "--factor-exclude" in compare(words)[1]
    assert "both have a factor 'SMB'" in compare(f"{words} --factor-exclude pr*")[1]
    assert compare(f"{words} --factor-exclude pr* --factor-exclude g.csv=SMB")[0] == right
    assert "Unknown column 'prize'" in compare(f"{words} --factor-exclude prize")[1]


def test_assets_and_factors_in_one_file(data, compare, right):
    assets, factors, rate = data
    total = assets.add(rate, axis=0).assign(rf=rate, gearing=np.arange(100, 919))
    total.join(factors).to_csv("all.csv")
    assert compare("all.csv all.csv --columns S?V? --model FF3", "total")[0] == right


def test_inspect(data, capsys):
    assets = data[0].assign(note="checked")
    assets.iloc[:2, 0] = -66
    Path("a.csv").write_text(f"My returns\n{assets.to_csv()}")
    assert main(["inspect", "a.csv", "--units", "percent"]) == 0
    assert "would refuse a.csv: column 'S1V1' has -66" in capsys.readouterr().out
    assert main(["inspect", "a.csv", "--units", "percent", "--missing", "-66,-77"]) == 0
    printed, first = capsys.readouterr().out, assets["S1V1"][2:]
    for fact in ("wide", "monthly, 819 periods", "'My returns'", "'note'", "passed"):
        assert fact in printed
    row = next(line for line in printed.splitlines() if line.startswith("S1V1")).split()
    assert row[1:4] == ["1949-03", "to", "2017-03"]
    assert row[-2:] == [f"{12 * first.mean():.4g}", f"{12**0.5 * first.std():.4g}"]


def test_inspect_quotes(data, capsys):
    Path("q.csv").write_text("date,USDISK,USDISK 1M points\n2024-01,100,50\n2024-02,125,62.5\n")
    assert main(["inspect", "q.csv", "--quotes", "--points", "ISK=100"]) == 0
    printed = capsys.readouterr().out
    assert "points / 100" in printed and f"0.008 {1200 * np.log(1.005):9.4g}" in printed


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (
            "bootstrap a.csv f.csv --units percent --returns excess --draws 99999999999999",
            "at most",
        ),
        ("freeze new --manifest a.csv", "a.csv is not the manifest of a run"),
        ("freeze new --manifest other.json", "other.json is not the manifest of a run"),
        ("init a.csv/study.yaml", "a.csv/study.yaml: Not a directory"),
        ("inspect a.csv --shift one", "shift cannot be 'one'"),
    ],
)
def test_mistakes_end_in_a_message(data, capsys, words, message):
    Path("other.json").write_text('{"files": [1]}')
    assert main(words.split()) == 1
    assert message in capsys.readouterr().err
