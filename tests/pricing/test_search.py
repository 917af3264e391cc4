from itertools import combinations, permutations

import numpy as np
import pandas as pd
import pytest

import literal
from factorworks.analyses.search import all_subsets, holdout, search_models
from factorworks.errors import InputError
from factorworks.pricing import sweep


@pytest.fixture(scope="module")
def market(french):
    data = french.loc["1972-01":"2015-12"]
    return data.filter(regex=r"^S\d"), data[["MktRF", "SMB", "HML", "Mom", "Utils", "Enrgy"]]


def refit(returns, factors):
    return literal.dogmatic(returns.to_numpy(), factors)[1] ** 0.5


def brute_force(returns, factors, keep=lambda model: True):
    """{model: AD}, best first."""
    models = (m for k in range(factors.shape[1] + 1) for m in combinations(factors, k) if keep(m))
    distances = {model: refit(returns, factors[list(model)]) for model in models}
    return dict(sorted(distances.items(), key=lambda item: item[1]))


def as_dict(table):
    return dict(zip(table["factors"], table["AD"], strict=True))


@pytest.mark.parametrize("at_once", [0, 3, sweep.AT_ONCE])
@pytest.mark.parametrize(("assets", "unit"), [(18, 1), (2, 0.01)])
def test_every_subset_equals_its_regression(market, monkeypatch, at_once, assets, unit):
    monkeypatch.setattr(sweep, "AT_ONCE", at_once)
    returns, factors = market[0].iloc[:, :assets] * unit, market[1] * unit
    expected = brute_force(returns, factors)
    table = search_models(returns, factors, top=None)
    assert table["factors"].tolist() == list(expected)
    np.testing.assert_allclose(table["AD"], list(expected.values()), rtol=1e-11)
    assert table["size"].tolist() == [len(model) for model in expected]
    pd.testing.assert_frame_equal(search_models(returns, factors), table.head(20))


def test_seventeen_factors(french):
    returns, factors = french.filter(regex=r"^S\d"), french.drop(columns="RF").iloc[:, :17]
    subsets = all_subsets(returns.iloc[:, 1:], factors)
    assert len(subsets) == 131_072
    chosen = np.random.default_rng(0).random((30, 17)) < 0.5
    for model in [*(list(factors.columns[row]) for row in chosen), [], list(factors)]:
        expected = refit(returns.iloc[:, 1:], factors[model])
        assert subsets.distance(model) == pytest.approx(expected, rel=1e-10)


def test_forced_and_excluded(market):
    returns, factors = market
    expected = brute_force(returns, factors, lambda m: "HML" in m and "Mom" not in m)
    late_start = factors.assign(Mom=factors["Mom"].loc["1990":])
    table = search_models(returns, late_start, 99, forced="HML", excluded=["Mom"])
    assert as_dict(table) == pytest.approx(expected)
    assert table.attrs["sample"] == "1972-01 to 2015-12"


@pytest.mark.parametrize("role", ["forced", "excluded"])
def test_no_free_factor(market, role):
    returns, factors = market
    subsets = all_subsets(returns, factors, **{role: list(factors)})
    model = tuple(factors) if role == "forced" else ()
    assert as_dict(subsets.frontier()) == pytest.approx({model: refit(returns, factors[[*model]])})
    assert subsets.shapley().empty


def test_frontier_and_rank(market):
    expected, subsets = list(brute_force(*market)), all_subsets(*market)
    winners = [next(model for model in expected if len(model) == size) for size in range(7)]
    assert subsets.frontier()["factors"].tolist() == winners
    assert [subsets.rank(model[::-1]) for model in expected] == list(range(1, 65))


def test_shapley_is_the_mean_over_orders_of_entry(market):
    returns, factors = market
    value = {frozenset(model): ad for model, ad in brute_force(returns, factors).items()}
    expected = pd.Series(0.0, factors.columns.drop("SMB"))
    for order in permutations(expected.index):
        path = [value[frozenset(("SMB", *order[:k]))] for k in range(6)]
        expected[list(order)] -= np.diff(path) / 120
    shapley = all_subsets(returns, factors, forced=["SMB"]).shapley()
    assert shapley.to_dict() == pytest.approx(expected.to_dict())


def test_collinear_subsets_are_not_models(market):
    returns, factors = market[0], market[1].iloc[:, :4]
    factors = factors.assign(Blend=factors["HML"] - 2 * factors["Mom"], Copy=factors["SMB"])
    expected = brute_force(
        returns,
        factors,
        lambda m: np.linalg.matrix_rank(factors[["Mom", *m]].iloc[:, 1:]) == len(m),
    )
    subsets = all_subsets(returns, factors)
    assert as_dict(subsets.top(None)) == pytest.approx(expected)
    assert subsets.frontier()["size"].tolist() == [0, 1, 2, 3, 4]
    assert subsets.rank(["SMB", "HML", "Mom"]) == subsets.rank(["Copy", "Blend", "HML"])
    shapley = subsets.shapley()
    assert shapley["Copy"] == pytest.approx(shapley["SMB"])
    assert shapley.sum() == pytest.approx(expected[()] - expected["MktRF", "SMB", "HML", "Mom"])
    with pytest.raises(InputError, match="collinear"):
        subsets.distance(["SMB", "Copy"])
    with pytest.raises(InputError, match="forced factors SMB, Copy are collinear"):
        all_subsets(returns, factors, forced=["Copy", "SMB"])


def test_nearly_collinear_factors_stay_accurate(market):
    returns, factors = market[0], market[1].iloc[:, :4]
    factors = factors.assign(Near=factors["HML"] + 1e-6 * market[1]["Utils"])
    table = search_models(returns, factors, None)
    assert as_dict(table) == pytest.approx(brute_force(returns, factors), rel=1e-8)


def test_refusals(market):
    returns, factors = market
    many = pd.DataFrame(np.random.default_rng(0).normal(size=(528, 26)), returns.index)
    searched = all_subsets(returns, factors, forced=["SMB"], excluded=["Mom"])
    refused = {
        "at most 24 factors: force or exclude 1": lambda: all_subsets(returns, many, ["0"]),
        "Unknown forced factor 'SMBB'": lambda: all_subsets(*market, forced=["SMBB"]),
        "both forced and excluded": lambda: all_subsets(*market, ["SMB"], ["SMB"]),
        "'Flat' is constant": lambda: all_subsets(returns, factors.assign(Flat=0.0)),
        "by a constant": lambda: all_subsets(returns, factors.assign(Net=factors["SMB"] - 0.1)),
        "7 periods are too few": lambda: all_subsets(returns.head(7), factors),
        "top must": lambda: search_models(*market, top=0),
        "forced factor 'SMB'": lambda: searched.rank(["HML"]),
        "Unknown factor 'Mom'": lambda: searched.rank(["SMB", "Mom"]),
        "before the split": lambda: holdout(*market, "1972-01"),
        "Cannot split at '2016'": lambda: holdout(*market, "2016"),
        "In 2015-09 to 2015-12": lambda: holdout(*market, "2015-09"),
    }
    for message, call in refused.items():
        with pytest.raises(InputError, match=message):
            call()


@pytest.mark.parametrize(("split", "cut"), [(None, 264), ("2000-03", 338)])
def test_holdout(market, split, cut):
    returns, factors = market
    named = {"FF3": ("MktRF", "SMB", "HML"), "outside": ("SMB", "Enrgy")}
    table = holdout(returns, factors, split, ["MktRF"], ["Enrgy"], named)

    early = brute_force(returns[:cut], factors[:cut])
    late = brute_force(returns[cut:], factors[cut:])
    searched = [model for model in early if "MktRF" in model and "Enrgy" not in model]
    winners = [next(model for model in searched if len(model) == size) for size in range(1, 6)]
    models = [*winners, *named.values()]
    assert table["label"].tolist() == [*(f"best of {size}" for size in range(1, 6)), *named]
    assert table["factors"].tolist() == models
    assert table["AD_early"].tolist() == pytest.approx([early[model] for model in models])
    assert table["AD_late"].tolist() == pytest.approx([late[model] for model in models])
    ranks = [1 + sum(late[rival] < late[model] for rival in searched) for model in models]
    assert table["rank_late"].tolist() == ranks
    assert table.attrs["early"] == f"1972-01 to {returns.index[cut - 1]}"
    assert table.attrs["late"] == f"{returns.index[cut]} to 2015-12"
