"""The grammar of the commands in `cli.rivals`."""

from argparse import ArgumentParser
from collections.abc import Callable

EXAMPLES = {
    "describe": ["describe factors", "describe mine.csv FF5 --units percent --correlations"],
    "sharpe": [
        "sharpe factors --model FF6 --model q5",
        "sharpe factors mine.csv --units percent --model FF5 --model Mine=MKT,NEW",
    ],
    "premia": [
        "premia ff-25 FF3 --plot means.png",
        "premia ff-25 CAPM shocks.csv --units decimal --non-traded LIQ --gls",
    ],
    "hj": ["hj ff-25 factors --model FF5 --model q4"],
    "probabilities": ["probabilities FF6 --force MKT", "probabilities factors --inclusion"],
    "alpha-test": ["alpha-test ff-150 FF5 --start 2015"],
    "scorecard": ["scorecard ff-25 factors --model FF3 --model FF5 --model q5"],
}
LAGS = "lags of Newey-West standard errors; default: 4 (T/100)^(2/9)"


def add_rival_commands(model_command: Callable[..., ArgumentParser]) -> None:
    """`model_command` adds a command with its files, --model and the options for output."""

    def command(name: str, text: str, **has: bool) -> ArgumentParser:
        return model_command(name, "rivals", text, **has)

    describe = command("describe", "give each series' mean, volatility and more", assets=False)
    describe.add_argument("--correlations", action="store_true", help="the correlations instead")
    sharpe = command("sharpe", "test models' squared Sharpe ratios in pairs", assets=False)
    sharpe.add_argument("--newey-west", type=int, default=0, metavar="LAGS", help="default: 0")

    premia = command("premia", "estimate risk premia in two passes", plot=True)
    premia.add_argument("--gls", action="store_true", help="GLS in place of OLS")
    premia.add_argument(
        "--no-zero-beta", action="store_false", dest="zero_beta", help="leave out the constant"
    )
    hj = command("hj", "measure the Hansen-Jagannathan distance")
    for each in (describe, premia, hj):
        each.add_argument("--newey-west", type=int, metavar="LAGS", help=LAGS)

    text = "give the posterior probability of each subset of the factors"
    subsets = command("probabilities", text, assets=False)
    subsets.add_argument(
        "--prior-sharpe",
        type=float,
        nargs="+",
        default=[0.5, 1, 1.5],
        metavar="S",
        help="a model's expected Sharpe ratio per year; default: 0.5 1 1.5",
    )
    subsets.add_argument("--force", action="append", default=[], metavar="FACTOR")
    subsets.add_argument("--top", type=int, default=20)
    subsets.add_argument(
        "--inclusion", action="store_true", help="each factor's probability instead"
    )

    alphas = command("alpha-test", "test that all alphas are zero, for any number of assets")
    alphas.add_argument("--draws", type=int, default=999)
    alphas.add_argument("--seed", type=int, default=0)

    scorecard = command("scorecard", "rank models by AD and by six other measures")
    scorecard.add_argument(
        "--prior-sharpe", type=float, default=1, metavar="S", help="per year; default: 1"
    )
    scorecard.add_argument("--values", action="store_true", help="the measures, not their ranks")
