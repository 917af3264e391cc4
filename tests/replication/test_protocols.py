import numpy as np

import literal
from factorworks.analyses.protocols import Design
from factorworks.analyses.sample import load_sample
from factorworks.frames.named import NamedTable
from factorworks.papers.fusing.protocols import PROTOCOLS, first_gain, fuse
from support import market

GAMMAS = [-1, 0, 3, 10]


def test_each_protocol_is_its_literal_definition():
    excess = market(5, 100, 7)[0] + 0.5
    design = Design(["rp-pca", "optimal-weight"], [2, 3], GAMMAS, 68)
    tables = fuse(load_sample(excess), NamedTable(excess + 0.4, ""), design, list(PROTOCOLS), True)
    moments = literal.moments(excess.values + 0.4)
    blends = [literal.weights(*moments, 100, "optimal-weight", 3, g, "tables") for g in range(51)]
    w = max(blends, key=lambda each: literal.squared_sharpe(each[0], *moments))[1]
    settings = {
        "real-time": (0, {}),
        "tables-real-time": (0, {"construction": "tables"}),
        "published-past-window": (0.4, {"construction": "tables"}),
        "published-past-choices": (0.4, {"construction": "tables", "peek": True}),
        "published": (
            0.4,
            {"construction": "tables", "peek": True, "choose_gamma": first_gain, "blend": w},
        ),
    }
    for (protocol, label), path in tables.paths.query("K == 3").groupby(["protocol", "method"]):
        rate, options = settings[protocol]
        method = "rp-pca" if label == "RP-PCA" else "optimal-weight"
        expected = literal.walk_forward(excess.values + rate, method, 3, GAMMAS, 68, **options)
        np.testing.assert_allclose(path["returns"], expected.returns, atol=1e-8)
