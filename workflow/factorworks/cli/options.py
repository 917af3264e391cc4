"""The command line's grammar. It imports nothing heavy, so that --help is instant."""

from argparse import ArgumentParser, RawDescriptionHelpFormatter
from pathlib import Path
from typing import Any

from factorworks import __version__
from factorworks.cli import rival_options
from factorworks.cli.file_options import add_data_options, add_inspect_options
from factorworks.fusing.methods import CONSTRUCTIONS, METHODS
from factorworks.readers.names import clean_name

DATA = "--units percent --returns excess"
EXAMPLES = {
    "replicate": [
        "replicate",
        "replicate check",
        "replicate results/distance/table3.csv --cores 1",
    ],
    "init": ["init study.yaml"],
    "run": ["run study.yaml", "run study.yaml --dry-run"],
    "compare": [
        f"compare assets.csv factors.csv {DATA} --model FF3=MKT,SMB,HML --model Mine=MKT,NEW",
        "compare assets.xlsx factors.csv --units decimal --returns total --model FF5 --format csv",
        "compare ff-25 factors --model FF5 --model q5",
    ],
    "fuse": [
        f"fuse assets.csv {DATA} --method sr-pca --factors 5",
        f"fuse assets.csv {DATA} --benchmark MKT --benchmark-file factors.csv --cost 20",
        f"fuse assets.csv {DATA} --show holdings --volatility 15",
    ],
    "bootstrap": [
        f"bootstrap assets.csv factors.csv {DATA} --model CAPM --model FF3 --differences"
    ],
    "search": [f"search assets.csv factors.csv {DATA} --force MKT --show frontier"],
    "span": ["span factors.csv --units percent --factor NEW --model FF5"],
    "history": [f"history assets.csv factors.csv {DATA} --model FF3 --years 20"],
    **rival_options.EXAMPLES,
    "data": ["data", "data french", "data ff-25 > assets.csv", "data french:Japan_5_Factors"],
    "inspect": [
        "inspect assets.csv --units percent",
        "inspect spot.csv --forward points.csv --points HUF=100",
    ],
    "vintages": ["vintages old-files/ new-files/"],
    "sources": ["sources", "sources fred --probe"],
    "refresh": ["refresh", "refresh french-5 q-factors"],
    "freeze": ["freeze inputs/", "freeze inputs/ --manifest results/my-study/manifest.json"],
}


def _examples(lines: list[str]) -> str:
    return "examples:\n" + "\n".join(f"  factorworks {line}" for line in lines)


def parser() -> ArgumentParser:
    root = ArgumentParser(
        prog="factorworks",
        description="Rank factor models by Bayesian distance, and build moment-fusing factors.",
        epilog=_examples(
            [EXAMPLES[name][0] for name in ("replicate", "init", "run", "compare", "fuse")]
        ),
        formatter_class=RawDescriptionHelpFormatter,
    )
    root.add_argument("--version", action="version", version=f"factorworks {__version__}")
    commands = root.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, module: str, text: str) -> ArgumentParser:
        own = commands.add_parser(
            name,
            help=text,
            description=f"{text[0].upper()}{text[1:]}.",
            epilog=_examples(EXAMPLES[name]),
            formatter_class=RawDescriptionHelpFormatter,
        )
        own.set_defaults(module=module)
        return own

    _workflow_commands(command)
    _model_commands(command)
    _fuse_command(command)
    add_inspect_options(command("inspect", "inspect", "show how a file is read"))
    _cache_commands(command)
    return root


def _workflow_commands(command: Any) -> None:
    command(
        "replicate", "workflow", "replicate both papers in this folder; takes Snakemake's arguments"
    )
    init = command("init", "workflow", "write a study config to edit")
    init.add_argument("study", type=Path, nargs="?", default=Path("study.yaml"))
    command("run", "workflow", "run a study; then takes Snakemake's arguments").add_argument(
        "study", type=Path
    )
    vintages = command(
        "vintages", "workflow", "show which cells and rankings move between two mirrors"
    )
    vintages.add_argument(
        "first", type=Path, help="a folder of raw files; what it lacks comes from the second"
    )
    vintages.add_argument("second", type=Path)


def _cache_commands(command: Any) -> None:
    data = command("data", "datasets", "list the built-in data, or write one set as CSV")
    data.add_argument(
        "name", nargs="?", help="without it, list the names; `french` lists his library's"
    )
    sources = command(
        "sources", "cache", "list the public sources: what is on disk, and what rests on it"
    )
    sources.add_argument("sources", nargs="*", help="by default, all")
    sources.add_argument(
        "--probe", action="store_true", help="fetch and parse each address, and keep nothing"
    )
    refresh = command(
        "refresh", "cache", "download sources again, keep the earlier files, and say what changed"
    )
    refresh.add_argument(
        "sources", nargs="*", help="by default, all that have files in resources/raw/"
    )
    for each in (sources, refresh):
        each.add_argument(
            "--configfile", type=Path, help="a study, or other settings, to read as well"
        )
    freeze = command(
        "freeze", "cache", "copy a run's exact inputs into a folder that serves as a mirror"
    )
    freeze.add_argument("folder", type=Path)
    freeze.add_argument("--manifest", type=Path, default=Path("results/manifest.json"))


def _model_commands(command: Any) -> None:
    def model_command(
        name: str, module: str, text: str, assets: bool = True, plot: bool = False
    ) -> ArgumentParser:
        own: ArgumentParser = command(name, module, text)
        add_data_options(own, assets=assets, factors=True, own_exclude=name == "search")
        own.add_argument(
            "--model",
            action="append",
            metavar="NAME=A,B,C",
            help="repeat for each model. A published model's name, such as FF5, is enough if the "
            "files have its factors. By default, one model of all the factors",
        )
        _output_options(own, plot=plot)
        return own

    compare, bootstrap, search, history = (
        model_command(name, "models", text, plot=True)
        for name, text in (
            ("compare", "rank factor models on test assets"),
            ("bootstrap", "put intervals on the models' distances"),
            ("search", "find the best subsets of the factors"),
            ("history", "follow the models' distances through rolling windows"),
        )
    )
    span = model_command("span", "models", "regress a new factor on models", assets=False)
    rival_options.add_rival_commands(model_command)
    for each in (compare, span):
        each.add_argument(
            "--newey-west", type=int, metavar="LAGS", help="lags of Newey-West standard errors"
        )
    compare.add_argument(
        "--alphas", action="store_true", help="each asset's alpha and betas instead"
    )
    bootstrap.add_argument("--draws", type=int, default=2000)
    bootstrap.add_argument("--seed", type=int, default=0)
    bootstrap.add_argument(
        "--differences", action="store_true", help="intervals for each pair instead"
    )
    search.add_argument("--top", type=int, default=20)
    search.add_argument("--force", action="append", default=[], metavar="FACTOR")
    search.add_argument("--exclude", action="append", default=[], metavar="FACTOR")
    search.add_argument("--show", choices=["top", "frontier", "shapley", "holdout"], default="top")
    search.add_argument(
        "--split", metavar="DATE", help="where the holdout starts; by default halfway"
    )
    history.add_argument("--years", type=int, default=20, help="the windows' length")
    span.add_argument("--factor", action="append", required=True, help="repeat for each new factor")
    span.add_argument("--joint", action="store_true", help="one test of all the new factors")


def _fuse_command(command: Any) -> None:
    fuse = command("fuse", "fuse", "build factors from test assets, and test them in real time")
    add_data_options(fuse, assets=True, factors=False)
    fuse.add_argument(
        "--method", type=str.lower, choices=METHODS, default="sr-pca", help="default: sr-pca"
    )
    fuse.add_argument(
        "--factors", type=int, default=5, dest="count", metavar="K", help="default: 5"
    )
    fuse.add_argument(
        "--gammas",
        "--gamma",
        type=float,
        nargs="+",
        default=range(-1, 16),
        metavar="G",
        help="default: -1 0 1 ... 15",
    )
    fuse.add_argument(
        "--window", type=int, default=240, help="periods in the first window; default: 240"
    )
    fuse.add_argument(
        "--rolling", action="store_true", help="roll the window instead of growing it"
    )
    fuse.add_argument("--construction", choices=CONSTRUCTIONS, default="equations")
    fuse.add_argument(
        "--against",
        choices=METHODS,
        help="add a paired test of the Sharpe ratio against this method",
    )
    fuse.add_argument(
        "--benchmark",
        type=clean_name,
        metavar="COLUMN",
        help="a series to show beside the baselines: a column of --benchmark-file, or else one of "
        "the assets or a built-in US factor, such as MKT",
    )
    fuse.add_argument("--benchmark-file", type=Path, metavar="FILE", help="of excess returns")
    fuse.add_argument(
        "--benchmark-units", choices=["percent", "decimal"], help="if they differ from the assets'"
    )
    fuse.add_argument(
        "--volatility",
        type=float,
        default=10,
        metavar="PERCENT",
        help="the positions' target, per year; default: 10",
    )
    fuse.add_argument(
        "--cost", type=float, default=10, help="basis points per unit traded; default: 10"
    )
    tested = ["baselines", "trading", "holdings", "returns"]
    fuse.add_argument(
        "--show",
        choices=["summary", *tested, "in-sample", "weights", "factors"],
        default="summary",
        help="holdings are for the period after the data; returns are out of sample; weights and "
        "factors are fitted on the whole sample",
    )
    _output_options(fuse, plot=True)


def _output_options(command: ArgumentParser, plot: bool) -> None:
    group = command.add_argument_group("output")
    group.add_argument(
        "--format",
        choices=["table", "csv", "json", "latex"],
        default="table",
        help="csv and json have every digit, in the input's unit; table and latex are in percent",
    )
    if plot:
        group.add_argument(
            "--plot", type=Path, metavar="FILE", help="also draw it, as .png, .pdf or .svg"
        )
