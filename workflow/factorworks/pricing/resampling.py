"""Every model's AD² on stationary-bootstrap resamples of the periods.

A resample is a vector of counts w, so its regression is least squares weighted by W = diag(w). One
matrix product per batch of draws gives the cross-products that all models share.
"""

from dataclasses import dataclass

import numpy as np

from factorworks.arrays import Array
from factorworks.errors import InputError
from factorworks.pricing.models import ModelData
from factorworks.pricing.settings import whole_number

# A batch holds at most this many draws, and about this many numbers in its largest array.
BATCH_DRAWS = 50
BATCH_NUMBERS = 4_000_000
# A resample is singular when a regressor keeps less than this share of its length in the sample.
SINGULAR = 1e-5


@dataclass(frozen=True)
class _Design:
    """A model's regressors X = [1, F] = Z P U, with Z the basis that all models share."""

    name: str
    rotation: Array  # P (K + 1, k + 1), orthonormal columns
    intercept: Array  # g = U^-T e_1 (k + 1,), which reads alpha off the coefficients on Z P
    alpha: Array  # (n,) in the sample, less the assets' means


def block_length(periods: int, block: float | None) -> float:
    """The mean block length: `block`, or T^(1/3) rounded. Longer than T/4 leaves too few blocks."""
    if block is None:
        return round(periods ** (1 / 3))
    longest = max(periods / 4, 1)
    if not 1 <= block <= longest:
        raise InputError(
            f"block must be from 1 to {longest:g} for {periods} periods, not {block!r}."
        )
    return block


def period_counts(periods: int, draws: range, seed: int, block: float) -> Array:
    """How often each of the consecutive `draws` takes each period, shape (draws, T).

    Each step starts a block at a random period with probability 1 / block, and otherwise takes the
    next period, wrapping round. Draw d reads the 2T random numbers from position 2T d of the seed's
    stream, so it does not depend on the other draws.
    """
    stream = np.random.PCG64(seed).advance(2 * periods * draws.start)
    uniform = np.random.Generator(stream).random((len(draws), 2, periods))
    steps = np.arange(periods)
    began = np.maximum.accumulate(steps * (uniform[:, 0] < 1 / block), axis=1)
    origin = (np.take_along_axis(uniform[:, 1], began, axis=1) * periods).astype(np.intp)
    taken = (origin + steps - began) % periods + periods * np.arange(len(draws))[:, None]
    return np.bincount(taken.ravel(), minlength=taken.size).reshape(taken.shape).astype(float)


def resample(data: ModelData, draws: range, seed: int = 0, block: float | None = None) -> Array:
    """Shape (draws, 2, models): each draw's AD², then its noise |a* - a|² / n.

    Batches begin at fixed multiples and are always computed whole, so on one machine and BLAS
    setting a draw's numbers are the same to the last bit however the draws are split.
    """
    seed = whole_number("seed", seed, least=0)
    if draws.step != 1 or draws.start < 0:
        raise InputError(f"draws must be consecutive numbers from 0 upwards, not {draws}.")
    sample = _Sample(data)
    periods, width = sample.basis.shape
    length = block_length(periods, block)
    size = int(np.clip(BATCH_NUMBERS // (width * max(data.returns.shape)), 1, BATCH_DRAWS))
    skipped = draws.start % size
    batches = [
        sample.refit(period_counts(periods, range(first, first + size), seed, length))
        for first in range(draws.start - skipped, draws.stop, size)
    ]
    nothing = np.empty((0, 2, len(data.models)))
    return np.concatenate([nothing, *batches])[skipped : skipped + len(draws)]


class _Sample:
    """The data in an orthonormal basis, where the normal equations lose no accuracy."""

    def __init__(self, data: ModelData) -> None:
        returns = data.returns.to_numpy()
        self.mean = returns.mean(axis=0)
        self.centred = np.ascontiguousarray(returns - self.mean)
        self.squares = np.einsum("tn,tn->t", self.centred, self.centred)
        regressors = np.column_stack([np.ones(len(returns)), data.factors.to_numpy()])
        self.basis, coordinates = np.linalg.qr(regressors)
        loadings = self.basis.T @ self.centred
        self.designs = []
        for name in data.models:
            columns = [0, *(1 + column for column in data.columns(name))]
            rotation, upper = np.linalg.qr(coordinates[:, columns])
            intercept = np.linalg.inv(upper)[0]
            self.designs.append(_Design(name, rotation, intercept, rotation @ intercept @ loadings))

    def refit(self, counts: Array) -> Array:
        """AD² = a'a / n + c s² and the noise for counts (draws, T), shape (draws, 2, models).

        With H = P (P'Z'WZP)^-1 P' and Y = Z'WR: a = g'P'HY, c = g'P'HPg and
        nT s² = tr(R'WR) - tr(HYY').
        """
        (periods, assets), width = self.centred.shape, self.basis.shape[1]
        weighted = (counts[:, None, :] * np.ascontiguousarray(self.basis.T)).reshape(-1, periods)
        gram = (weighted @ self.basis).reshape(-1, width, width)
        cross = (weighted @ self.centred).reshape(-1, width, assets)
        outer = cross @ cross.mT
        total = counts @ self.squares
        result = np.empty((len(counts), 2, len(self.designs)))
        for position, design in enumerate(self.designs):
            rotation = design.rotation
            inverse = _invert(rotation.T @ gram @ rotation, design.name)
            reader = inverse @ design.intercept
            alpha = ((reader @ rotation.T)[:, None, :] @ cross)[:, 0]
            explained = (inverse * (rotation.T @ outer @ rotation)).sum(axis=(1, 2))
            s2 = np.maximum(total - explained, 0) / (assets * periods)
            c = reader @ design.intercept
            result[:, 0, position] = np.square(self.mean + alpha).mean(axis=1) + c * s2
            result[:, 1, position] = np.square(alpha - design.alpha).mean(axis=1)
        return result


def _invert(gram: Array, model: str) -> Array:
    """Invert (draws, k + 1, k + 1) matrices whose mean is the identity; refuses singular ones."""
    try:
        shortest = np.diagonal(np.linalg.cholesky(gram), axis1=1, axis2=2).min()
    except np.linalg.LinAlgError:
        shortest = 0.0
    if shortest < SINGULAR:
        raise InputError(
            f"The factors of model {model!r} are constant or collinear in a resample: "
            "the bootstrap needs more periods in which they move independently."
        )
    return np.asarray(np.linalg.inv(gram), dtype=float)
