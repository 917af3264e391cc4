"""Each command, public function, file reader and plot, on a small and a large simulated input."""

import io
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

import factorworks as fw
from simulated import Size, simulated
from timing import command, header, row, seconds, timed

SIZES = [Size(25, 600, 5), Size(300, 5500, 20)]
Calls = dict[str, Callable[[], Any]]


def commands(folder: Path, size: Size) -> Calls:
    returns, factors, models = simulated(size)
    returns.round(4).to_csv(folder / "assets.csv")
    factors.round(4).to_csv(folder / "factors.csv")
    stated = "--units percent --returns excess"
    named = " ".join(f"--model {name}={','.join(names)}" for name, names in models.items())
    lines = {
        name: f"{name} assets.csv factors.csv {stated} {named}"
        for name in (
            *("compare", "bootstrap", "search", "history"),
            *("premia", "hj", "alpha-test", "scorecard"),
        )
    }
    lines["inspect"] = "inspect assets.csv --units percent"
    lines["describe"] = "describe assets.csv --units percent"
    lines["sharpe"] = f"sharpe factors.csv --units percent {named}"
    lines["probabilities"] = "probabilities factors.csv --units percent"
    lines["span"] = f"span factors.csv --units percent --factor f0 {named}"
    lines["fuse"] = f"fuse assets.csv {stated}"
    lines["compare --plot"] = lines["compare"] + " --plot plot.png"
    lines["--help"] = "--help"
    calls: Calls = {"python -c 'import pandas'": partial(command, folder, "-c", "import pandas")}
    return calls | {
        f"factorworks {name}": partial(command, folder, "-m", "factorworks", *line.split())
        for name, line in lines.items()
    }


def readers(folder: Path, size: Size) -> Calls:
    returns = simulated(size)[0].round(4)
    long = returns.rename_axis(columns="asset").stack().rename("ret")
    writers = {
        "wide.csv": returns.to_csv,
        "wide.tsv": partial(returns.to_csv, sep="\t"),
        "long.csv": long.to_csv,
        "wide.xlsx": returns.to_excel,
        "wide.parquet": returns.to_parquet,
        "wide.dta": returns.to_stata,
    }

    def read(name: str) -> pd.DataFrame:
        return fw.read_returns(folder / name, "percent")

    for name, write in writers.items():
        write(folder / name)
    pairs = [f"{code}USD" for code in ("EUR", "GBP", "AUD", "NZD", "CAD", "CHF")]
    spot = np.exp(returns.iloc[:, :6].sub(returns.mean().iloc[:6]).cumsum() / 200).set_axis(
        pairs, axis=1
    )
    spot.to_csv(folder / "spot.csv")
    (spot * np.linspace(0.997, 1.004, 6)).to_csv(folder / "forward.csv")
    quotes = partial(fw.read_quotes, folder / "spot.csv", folder / "forward.csv")
    calls: Calls = {f"read_returns, {name}": partial(read, name) for name in writers}
    return calls | {
        "read_quotes, six currencies": quotes,
        "currency_portfolios": partial(fw.currency_portfolios, *quotes()),
    }


def functions(folder: Path, size: Size) -> Calls:
    returns, factors, models = simulated(size)
    first, second = returns.iloc[:, 0], returns.iloc[:, 1]
    arguments = {
        "compare": (returns, factors, models),
        "pricing_errors": (returns, factors),
        "average_distance": (returns, factors, np.linspace(0, 1, 101)),
        "equivalent_prior": (returns, factors[models["m0"]], factors),
        "spanning": (factors, "f0", models),
        "rolling_distance": (returns, factors, models),
        "bootstrap": (returns, factors, models),
        "bootstrap_differences": (returns, factors, models),
        "search_models": (returns, factors),
        "holdout": (returns, factors),
        "describe": (returns,),
        "correlations": (returns,),
        "joint_spanning": (factors, ["f0", "f1"], {"rest": list(factors.columns[2:])}),
        "compare_sharpe": (factors, models),
        "risk_premia": (returns, factors),
        "hj_distance": (returns, factors),
        "model_probabilities": (factors, 0.3),
        "alpha_test": (returns, factors),
        "scorecard": (returns, factors, models),
        "fit_factors": (returns,),
        "walk_forward": (returns,),
        "baselines": (returns,),
        "sharpe_interval": (first,),
        "sharpe_difference": (first, second),
    }
    return {name: partial(getattr(fw, name), *given) for name, given in arguments.items()}


def plots(folder: Path, size: Size) -> Calls:
    returns, factors, models = simulated(size)
    record, sigmas = fw.walk_forward(returns.iloc[:, :10]), np.linspace(0, 1, 101)
    arguments = {
        "plot_alphas": [fw.pricing_errors(returns, factors)],
        "plot_distances": [fw.compare(returns, factors, models)],
        "plot_priors": [
            sigmas,
            {m: fw.average_distance(returns, factors[f], sigmas) for m, f in models.items()},
        ],
        "plot_frontier": [fw.all_subsets(returns, factors).frontier()],
        "plot_gamma": [{"SR-PCA": record.gamma}],
        "plot_cumulative": [{"SR-PCA": record.returns}],
    }

    def draw(name: str) -> None:
        figure = Figure()
        getattr(fw, name)(*arguments[name], ax=figure.add_subplot())
        figure.savefig(io.BytesIO(), format="png")

    return {f"{name}, saved as PNG": partial(draw, name) for name in arguments}


def main(only: str) -> None:
    header("assets × periods", *map(str, SIZES))
    for kind in (commands, readers, functions, plots):
        with TemporaryDirectory() as small, TemporaryDirectory() as large:
            columns = list(map(kind, map(Path, (small, large)), SIZES))
            for name in (name for name in columns[0] if only in name):
                row(
                    f"`{name}`" if kind is commands else name,
                    *(seconds(timed(calls[name])[0]) for calls in columns),
                )
