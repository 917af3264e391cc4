import numpy as np
import pandas as pd
import pytest

import factorworks as fw
from support import inventory, tables

MONTHS = pd.period_range("2001-01", periods=6, freq="M")


def quotes(n=10):
    random, codes = np.random.default_rng(n), [f"C{i:02}" for i in range(n)]
    spot = pd.DataFrame(np.exp(random.normal(0, 0.03, (6, n))), MONTHS, codes)
    return spot, spot * np.exp(random.normal(0, 0.003, (6, n)))


def sides(spot, forward, basis_points):
    half = np.exp(np.asarray(basis_points) / 2e4)
    return {"bid": (spot / half, forward / half), "ask": (spot * half, forward * half)}


@pytest.mark.parametrize(
    "sizes",
    [
        [2, 2, 2, 2, 2],
        [2, 2, 3, 2, 2],
        [2, 3, 3, 2, 2],
        [1, 2, 3, 2, 1],
        [3, 5, 3],
        [1, 0, 1, 0, 1],
    ],
)
def test_groups_are_sorted_the_month_before_and_leftovers_go_to_the_middle(sizes):
    spot, forward = quotes(sum(sizes))
    built = fw.currency_portfolios(spot, forward, groups=len(sizes))
    for t in range(5):
        ranked = built.returns.iloc[t][(spot / forward).iloc[t].sort_values().index]
        edges = np.cumsum([0, *sizes])
        expected = [ranked.iloc[edges[i] : edges[i + 1]].mean() for i in range(len(sizes))]
        np.testing.assert_allclose(built.sorted.iloc[t], expected)
        assert built.factors["HML"].iloc[t] == pytest.approx(expected[-1] - expected[0])
    assert built.net is None


def test_of_two_groups_the_median_currency_is_in_neither():
    spot, _ = quotes(3)
    built = fw.currency_portfolios(spot, spot * [0.99, 1, 1.01], groups=2)
    np.testing.assert_allclose(built.sorted, built.returns[["C02", "C00"]])


@pytest.mark.parametrize("spread", [0, 10, 400])
def test_each_leg_pays_the_full_spread_every_month(spread):
    spot, forward = quotes()
    built = fw.currency_portfolios(spot, forward, **sides(spot, forward, spread))
    cost = spread / 100
    np.testing.assert_allclose(built.net.returns, built.returns - cost)
    np.testing.assert_allclose(built.net.factors, built.factors - [cost, 2 * cost])
    np.testing.assert_allclose(built.net.sorted, built.sorted - cost * np.array([-1, 1, 1, 1, 1]))


def test_another_numeraire_pays_both_currencies_spreads():
    spot, forward = quotes(3)
    built = fw.currency_portfolios(spot, forward, "C01", **sides(spot, forward, [10, 20, 40]))
    paid = (built.returns - built.net.returns).mean()
    assert paid.to_dict() == pytest.approx({"C00": 0.3, "C02": 0.6, "USD": 0.2})


def test_a_portfolio_with_a_member_that_lacks_a_side_has_no_net_return():
    spot, _ = quotes()
    forward = spot * np.exp(-np.arange(10) / 1000)
    given = sides(spot, forward, 10)
    given["ask"][1].loc["2001-02", "C09"] = np.nan
    built = fw.currency_portfolios(spot, forward, **given)
    assert built.net.dropped.values.tolist() == [["2001-03", "C09"]]
    missing = built.net.sorted.join(built.net.factors).isna()
    assert list(missing.columns[missing.loc["2001-03"]]) == ["P5", "RX", "HML"]
    assert missing.sum().sum() == 3 and built.sorted.notna().all().all()


def test_bad_sides_and_groups_are_named():
    spot, forward = quotes()
    given = sides(spot, forward, 10)
    for options, message in [
        ({"bid": given["ask"], "ask": given["bid"]}, "spot bid of C00 is above its ask in 2001-01"),
        ({"bid": given["bid"]}, "both bid and ask"),
        ({"groups": 1}, "groups must be"),
    ]:
        with pytest.raises(fw.InputError, match=message):
            fw.currency_portfolios(spot, forward, **options)


def test_public_carry_portfolios_follow_those_from_dealers_quotes(mirror, tmp_path):
    """Lustig, Roussanov and Verdelhan sort up to 15 developed currencies, and we sort ten."""
    workbook = pd.read_excel(
        mirror / "CurrencyPortfolios.xls", "Developed currencies", index_col=0, engine="calamine"
    )
    theirs = 100 * workbook.iloc[:, :5].to_period("M").loc["1985":].dropna()
    ours = tables(tmp_path, mirror)["fx-carry"].frame.loc[theirs.index]
    assert (np.corrcoef(ours.T, theirs.T).diagonal(5) > [0.94, 0.94, 0.87, 0.87, 0.94]).all()
    np.testing.assert_allclose(ours.mean(), theirs.mean(), atol=0.12)
    # With the common dollar factor taken out, each end group is still nearest its namesake.
    relative = [each.sub(each.mean(axis=1), axis=0).T for each in (ours, theirs)]
    assert list(np.corrcoef(*relative)[:5, 5:].argmax(axis=1)[[0, 4]]) == [0, 4]


def models_of(folder, assets, models):
    study = {"name": "s", "assets": assets, "models": models}
    return inventory(folder, study=study).config.studies["s"]


def test_beside_rx_a_studys_hml_is_the_carry_factor(tmp_path):
    models = {"LRV": ["RX", "HML"], "value": ["MKT", "HML"], "both": ["HML_FX", "HML"]}
    study = models_of(tmp_path, ["fx-carry", "fx-USD"], models)
    assert study.models == models | {"LRV": ["RX", "HML_FX"]}
    assert [study.factors[name].table for name in models["both"]] == ["fx-carry.rx-hml", "french-5"]


def test_rx_must_say_whose_it_is_where_the_numeraires_differ(tmp_path):
    with pytest.raises(fw.InputError, match=r'Write "RX \(fx-USD\)" or "RX \(fx-JPY\)"'):
        models_of(tmp_path, ["fx-USD", "fx-JPY"], {"m": ["RX"]})
    study = models_of(tmp_path, ["fx-USD", "fx-JPY"], {"m": ["RX (fx-JPY)", "HML"]})
    assert study.models["m"] == ["RX (fx-JPY)", "HML_FX (fx-JPY)"]
    with pytest.raises(fw.InputError, match="Unknown factor 'RX'"):
        models_of(tmp_path, ["ff-25"], {"m": ["RX"]})
