"""The distance paper's cells under each of its conventions, and without it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from factorworks.analyses.compare import comparison
from factorworks.analyses.sample import Sample
from factorworks.analyses.study_data import StudyData
from factorworks.frames.named import NamedTable
from factorworks.papers.conventions import evidence
from factorworks.papers.distance import PAPER
from factorworks.papers.distance.scales import SIGMA_SCALES
from factorworks.papers.paper import Values, printed_values
from factorworks.pricing.distance import ratio

LONG_ONLY = ("size-mom-25", "ff-150", "hxz-300")
MISSING_CODE = -99.99
EXHIBITS = {cell.panel: cell.exhibit for cell in PAPER.printed}


class ConventionTables(NamedTuple):
    conventions: pd.DataFrame
    regraded: pd.DataFrame  # DHS from January 1972, and MAE / MAR as the text defines it


def convention_tables(
    data: StudyData,
    sets: Mapping[str, NamedTable],
    low_minus_high: Sequence[str],
    priors: Sequence[pd.DataFrame],
) -> ConventionTables:
    """`priors` are the grid and the exclusions on ghz-85, if that is at hand."""
    rows = []
    for name, returns in sets.items():
        on_set = replace(data, returns=returns)
        for model in data.models:
            flipped = low_minus_high if name == "hxz-30" else []
            rows.append(_row(on_set.sample([model]), flipped).assign(assets=name, padded=False))
        if name in LONG_ONLY and "DHS" in data.models:
            rows.append(_row(_with_missing_codes(on_set), []).assign(assets=name, padded=True))
    metrics = pd.concat(rows, ignore_index=True)

    def values_without(switch: str | None) -> Values:
        scale = "per-year" if switch == "sigma_scale" else "published"
        return _metric_values(metrics, switch) | _prior_values(priors, scale)

    table = evidence(PAPER, PAPER.conventions, values_without)
    gaps = {f"gap {scale}": gap for scale, gap in table_6_from_its_first_panel().items()}
    return ConventionTables(table.assign(**gaps), metrics)


def table_6_from_its_first_panel() -> dict[str, float]:
    """On each scale of σ, the largest gap of the printed AD from what Panel A implies.

    RMSE_se² there is c s², which gives w. The posterior covariance's rank-one part is of order
    1 / T, and is left out. This evidence needs no data, which matters as ghz-85 is private.
    """
    printed = printed_values(PAPER.printed)
    gaps: dict[str, float] = dict.fromkeys(SIGMA_SCALES, 0.0)
    for (exhibit, panel, model, column), value in printed.items():
        if exhibit == "table6" and column == "AD" and not panel.endswith("sigma=0"):
            mean, se = (
                printed[exhibit, "ghz-85/sigma=0", model, c] for c in ("RMSE_alpha", "RMSE_se")
            )
            for scale, yearly in SIGMA_SCALES.items():
                sd = float(panel.partition("sigma=")[2]) * yearly / 12
                w = sd**2 / (sd**2 + se**2)
                implied = np.hypot((1 - w) * mean, (1 - np.sqrt(w)) * se)
                gaps[scale] = max(gaps[scale], abs(implied - value))
    return gaps


def _row(sample: Sample, low_minus_high: Sequence[str]) -> pd.DataFrame:
    """One model's metrics, with MAE over two other kinds of MAR."""
    table, means = comparison(sample), sample.returns.mean()
    unsigned = means.mask(means.index.isin(low_minus_high), -means)
    table["MAE_over_mean"] = ratio(table["MAE"].item(), means.abs().mean())
    table["MAE_over_unsigned"] = ratio(
        table["MAE"].item(), (unsigned - unsigned.mean()).abs().mean()
    )
    return sample.described(table.reset_index())


def _with_missing_codes(data: StudyData) -> Sample:
    """DHS from the study's first month. The loader would refuse these values, as it should."""
    clean = data.sample(["DHS"])
    limits = data.model_limits["DHS"]._replace(start=None)
    market = replace(data, models={"DHS": ["MKT"]}, model_limits={"DHS": limits}).sample(["DHS"])
    factors = clean.factors.reindex(market.returns.index, fill_value=MISSING_CODE)
    factors["MKT"] = market.factors["MKT"]
    return replace(clean, returns=market.returns, factors=factors, trimmed="", short=market.short)


def _metric_values(
    metrics: pd.DataFrame, dropped: str | None
) -> dict[tuple[str, str, str, str], float]:
    ratios = {"mar": "MAE_over_mean", "hxz_signs": "MAE_over_unsigned"}
    values = {}
    # A padded row comes after its clean one, and replaces it.
    for row in metrics.to_dict("records"):
        if row["padded"] and dropped == "dhs":
            continue
        row["MAE_over_MAR"] = row[ratios.get(dropped or "", "MAE_over_MAR")]
        for column in PAPER.allowances.keys() & row.keys():
            values[EXHIBITS[row["assets"]], row["assets"], row["model"], column] = row[column]
    return values


def _prior_values(
    priors: Sequence[pd.DataFrame], scale: str
) -> dict[tuple[str, str, str, str], float]:
    values = {}
    for table in priors:
        for row in table.to_dict("records"):
            if row["scale"] != scale:
                continue
            if "without" in row:
                names = "+".join(name.removesuffix("_SY") for name in row["without"])
                place = "table7", f"ghz-85/{row['model']}", f"without {names}"
            else:
                place = "table6", f"ghz-85/sigma={row['sigma']:g}", row["model"]
            for column in PAPER.allowances.keys() & row.keys():
                values[*place, column] = row[column]
    return values
