"""What commands and studies both say beneath a real-time record."""

from factorworks.fusing.sharpe_tests import FEWEST_PERIODS
from factorworks.fusing.track import VOLATILITY

SHARPE = (
    "Sharpe ratios are per year and before costs, with 90% intervals. Intervals and paired tests "
    f"allow for serial correlation, and need {FEWEST_PERIODS} periods. p is two-sided, for one "
    "pair at a time."
)
BREAK_EVEN = (
    "The break-even cost, in basis points, is where the method's net Sharpe ratio falls to the "
    "other's; a dash means that its scaled Sharpe ratio is the lower before costs."
)
RESCALED = (
    f"Summed returns before costs. Each series is rescaled, after the fact, to {VOLATILITY}% "
    "volatility a year."
)


def trading_note(cost: float, volatility: float = VOLATILITY) -> str:
    return (
        f"Positions are scaled to {volatility:g}% volatility a year by each window's own estimate, "
        f"and drift between rebalancings. Net figures pay {cost:g} basis points per unit traded. "
        "Turnover is per period, and leaves out trading inside the assets or factors and the "
        "rolling of currency forwards."
    )
