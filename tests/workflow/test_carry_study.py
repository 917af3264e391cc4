"""A study that prices carry portfolios, net of the spread, with RX and HML."""

import numpy as np
import pandas as pd
import pytest
import yaml

import factorworks as fw
from support import market, run

PAIRS = ["AUDUSD", "EURUSD", "GBPUSD", "NZDUSD", "CADUSD", "CHFUSD", "NOKUSD", "SEKUSD"]


def test_net_carry_portfolios_are_priced_by_their_own_rx_and_hml(tmp_path):
    spot = np.exp(market(6, 120, 8)[0].cumsum() / 300).set_axis(PAIRS, axis=1)
    forward = spot * np.exp(np.random.default_rng(0).normal(0, 0.002, spot.shape))
    for name, mid in {"spot": spot, "forward": forward}.items():
        sides = [(mid * 0.999).add_suffix(" bid"), (mid * 1.001).add_suffix(" ask")]
        pd.concat(sides, axis=1).to_csv(tmp_path / f"{name}.csv")
    assets = {"spot": "spot.csv", "forward": "forward.csv", "carry_portfolios": 4, "net": True}
    study = {"name": "fx", "assets": [assets], "models": {"LRV": ["RX", "HML"]}}
    (tmp_path / "fx.yaml").write_text(yaml.safe_dump({"study": study}))
    run(tmp_path, "factorworks", "run", "fx.yaml", "results/fx/alphas.csv")

    bid, ask = (spot * 0.999, forward * 0.999), (spot * 1.001, forward * 1.001)
    net = fw.currency_portfolios(spot, forward, groups=4, bid=bid, ask=ask).net
    found = pd.read_csv(tmp_path / "results/fx/alphas.csv").query("column == 'alpha'")
    expected = fw.pricing_errors(net.sorted, net.factors)["alpha"]
    assert found.set_index("row")["value"].to_dict() == pytest.approx(expected.to_dict())
    assert "net of the bid-ask spread" in (tmp_path / "results/fx/alphas.tex").read_text()
