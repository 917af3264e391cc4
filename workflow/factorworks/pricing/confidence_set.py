"""The model confidence set of Hansen, Lunde and Nason, for losses that are not means over time."""

import numpy as np

from factorworks.arrays import Array


def confidence_set_p_values(losses: Array, deviations: Array) -> Array:
    """Each model's p-value by the range statistic, from losses (m,) and their errors (draws, m).

    With t_ij = (loss_i - loss_j) / se_ij, each step tests the remaining models by max t_ij and
    drops that i. A model's p-value is the largest of the steps up to its own, and the set at a
    level holds the models with p >= 1 - level.
    """
    count = len(losses)
    errors = np.array([_root_mean_square(deviations - own[:, None]) for own in deviations.T])
    errors = np.maximum(errors, np.finfo(float).tiny ** 0.5)  # identical models have t = 0
    order, statistics = _eliminate((losses[:, None] - losses) / errors)
    # Walking back from the last model, each step's null distribution adds one model's pairs.
    largest = np.zeros(len(deviations))
    steps = np.ones(count)
    for step in reversed(range(count - 1)):
        model, rest = order[step], order[step + 1 :]
        simulated = np.abs(deviations[:, [model]] - deviations[:, rest]) / errors[model, rest]
        largest = np.maximum(largest, simulated.max(axis=1))
        steps[step] = np.mean(largest >= statistics[step])
    return np.maximum.accumulate(steps)[np.argsort(order)]


def _root_mean_square(values: Array) -> Array:
    return np.sqrt(np.square(values).mean(axis=0))


def _eliminate(t: Array) -> tuple[list[int], list[float]]:
    """The models from first dropped to last, and max t_ij over those left before each drop."""
    left = list(range(len(t)))
    order, statistics = [], []
    while left:
        worst = t[np.ix_(left, left)].max(axis=1)
        statistics.append(float(worst.max()))
        order.append(left.pop(int(worst.argmax())))
    return order, statistics
