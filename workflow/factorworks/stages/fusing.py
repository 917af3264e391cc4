"""Construct factors from one set of assets, in and out of sample, under each protocol."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from factorworks.errors import InputError
from factorworks.frames.periods import span
from factorworks.fusing.methods import gamma_grid
from factorworks.fusing.protocols import GIVEN, PROTOCOLS, Experiment, Outcome, given_correlations
from factorworks.fusing.walkforward import Schedule
from factorworks.stages.sample import joined
from factorworks.stages.store import Inputs, Spec, Tables

# Positions are scaled to this volatility, in percent per year, to compare their trading.
VOLATILITY = 10


def run(inputs: Inputs, spec: Spec) -> Tables:
    stored, gammas = inputs["assets"], spec["gammas"]
    frames = {spec["origin"]: stored["table"]}
    if "factors" in stored:
        frames["RX and HML"] = stored["factors"]
    (excess, *given), facts = joined(frames, spec.get("start"), spec.get("end"))
    experiment = Experiment(
        excess,
        spec["methods"],
        sorted(set(np.atleast_1d(spec["factors"]).tolist())),
        gamma_grid(range(gammas["from"], gammas["to"] + 1) if isinstance(gammas, dict) else gammas),
        Schedule(spec["window"], spec["rolling"]),
        spec["floor"],
        total=stored["total"].loc[excess.index] if spec.get("published_total") else None,
        given=given[0] if given else None,
        scaled_test_assets=spec["scaled_test_assets"],
    )
    try:
        outcomes = experiment.outcomes(spec["protocols"])
    except InputError as error:
        raise InputError(f"{spec['origin']}: {error}") from None
    # Of several jobs on one set of assets, the first reports on RX and HML.
    outcomes = [outcome for outcome in outcomes if spec["first"] or outcome.method != GIVEN]
    facts |= {key: spec[key] for key in ("window", "rolling", "scaled_test_assets")}
    facts |= {"currencies": bool(given), "total": experiment.total is not None, "dropped": ""}
    tables = {"paths": pd.concat(map(_path, outcomes), ignore_index=True)}
    if given:
        lost = stored["dropped"].itertuples(index=False)
        facts["dropped"] = ", ".join(f"{currency} in {month}" for month, currency in lost)
    if given and spec["first"]:
        tables["given"] = given[0]
        tables["correlations"] = pd.concat(
            given_correlations(excess, given[0], PROTOCOLS[name].construction).assign(protocol=name)
            for name in spec["protocols"]
        )
    rows = [facts | row for outcome in outcomes for row in _measures(outcome, facts["per_year"])]
    return tables | {"measures": pd.DataFrame(rows)}


def _keys(outcome: Outcome) -> Spec:
    return {"protocol": outcome.protocol, "method": outcome.method, "K": outcome.count}


def _measures(outcome: Outcome, per_year: int) -> Iterator[Spec]:
    fit, record = outcome.fit, outcome.record
    leverage, turnover = record.trading(VOLATILITY / np.sqrt(per_year))
    all_assets = PROTOCOLS[outcome.protocol].published
    for part, result, test, extra in (
        ("in-sample", fit, fit.grs(count_all_assets=all_assets), {"gamma": fit.gamma, "w": fit.w}),
        ("out-of-sample", record, record.grs(), {"leverage": leverage, "turnover": turnover}),
    ):
        yield (
            _keys(outcome)
            | extra
            | {
                "part": part,
                "sample": span(result.assets.index),
                "SR": result.sharpe,
                "RMSE_alpha": result.rmse_alpha,
                "unexplained": result.unexplained,
                "GRS": test.statistic,
                "p": test.p,
                "r": test.rank,
                "note": test.note,
            }
        )


def _path(outcome: Outcome) -> pd.DataFrame:
    record = outcome.record
    dates = pd.PeriodIndex(record.returns.index).to_timestamp(how="end").normalize()
    series = {name: getattr(record, name).to_numpy() for name in ("returns", "gamma", "w")}
    return pd.DataFrame(_keys(outcome) | {"date": dates} | series)
