"""What a walk-forward test earned and mispriced."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from factorworks.pricing.grs import GRS, grs


@dataclass(frozen=True)
class Record:
    """One row per out-of-sample period. Measures are per period, and variances divide by T."""

    returns: pd.Series  # of the window's tangency portfolio of the factors, unscaled
    gamma: pd.Series
    w: pd.Series  # a blend's weight on ISR-PCA
    holdings: pd.DataFrame  # W (W'ΣW)^-1 W'μ: that portfolio's position in each asset
    errors: pd.DataFrame  # residuals of the period's returns across assets, on the window's betas
    assets: pd.DataFrame
    n_factors: int

    @property
    def sharpe(self) -> float:
        returns = self.returns.to_numpy()
        return float(returns.mean() / returns.std())

    @property
    def rmse_alpha(self) -> float:
        return float(np.sqrt(np.mean(self.errors.to_numpy().mean(axis=0) ** 2)))

    @property
    def unexplained(self) -> float:
        variances = [frame.to_numpy().var(axis=0).sum() for frame in (self.errors, self.assets)]
        return float(100 * variances[0] / variances[1])

    def grs(self) -> GRS:
        """The GRS formula on the errors, with r = N. It has no exact distribution."""
        errors = self.errors.to_numpy()
        alpha = errors.mean(axis=0)
        return grs(
            alpha,
            errors - alpha,
            self.assets.to_numpy(),
            self.sharpe**2,
            self.n_factors,
            count_all_assets=True,
        )

    def trading(self, volatility: float) -> tuple[float, float]:
        """Mean gross leverage Σ|h_t| and turnover Σ|h_t - h_{t-1}| per period.

        The positions are rescaled so that the returns have the given standard deviation, in
        their own unit. Drift between rebalancings is ignored.
        """
        held = self.holdings.to_numpy() * volatility / self.returns.to_numpy().std()
        turnover = np.abs(np.diff(held, axis=0)).sum(axis=1).mean()
        return float(np.abs(held).sum(axis=1).mean()), float(turnover)
