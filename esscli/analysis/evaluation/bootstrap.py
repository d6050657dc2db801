"""A paired bootstrap over proteins, with its intervals and tests."""

import math
from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
from numpy.typing import NDArray

from esscli.analysis.evaluation.metrics import Ordering
from esscli.analysis.parallel import spread
from esscli.core.dataset import Flags, Floats

RESAMPLES = 1000
Statistic = Callable[[NDArray[np.int32]], Floats]

# Small enough for a batch's arrays to stay in the processor's cache.
_BATCH = 25


def draw(essential: Flags, count: int, rng: np.random.Generator) -> NDArray[np.int32]:
    """How often each protein occurs in each of `count` resamples: proteins by resamples.

    Essential and non-essential proteins are drawn apart, so their numbers never change.
    """
    weights = np.empty((len(essential), count), np.int32)
    for kind in (essential, ~essential):
        size = int(kind.sum())
        cells = rng.integers(size, size=(size, count)) * count + np.arange(count)
        weights[kind] = np.bincount(cells.ravel(), minlength=size * count).reshape(size, count)
    return weights


def _batch(shared: tuple[Sequence[Statistic], Flags, int], task: tuple[int, int]) -> Floats:
    (statistics, essential, seed), (start, count) = shared, task
    weights = draw(essential, count, np.random.default_rng([seed, start]))
    return np.array([statistic(weights) for statistic in statistics])


def resample(
    statistics: Sequence[Statistic],
    essential: Flags,
    resamples: int = RESAMPLES,
    seed: int = 0,
    scheduler: str | None = None,
) -> Floats:
    """Every statistic on the same resamples, which lie along the last axis."""
    tasks = [(start, min(_BATCH, resamples - start)) for start in range(0, resamples, _BATCH)]
    shared = statistics, essential, seed
    batches = spread(_batch, shared, tasks, scheduler=scheduler, title="Resampling")
    return np.concatenate(batches, axis=-1)


def bootstrap(
    orderings: Sequence[Ordering],
    top: Sequence[int] = (),
    resamples: int = RESAMPLES,
    seed: int = 0,
    scheduler: str | None = None,
) -> Floats:
    """Rankings by measures (as `Ordering.measure` gives them) by resamples."""
    statistics = [partial(ordering.measure, top) for ordering in orderings]
    return resample(statistics, orderings[0].essential, resamples, seed, scheduler)


def interval(draws: Floats, confidence: float = 0.95) -> Floats:
    """The lower and upper percentiles along the last axis, stacked on the first."""
    return np.quantile(draws, [(1 - confidence) / 2, (1 + confidence) / 2], axis=-1)


def p_value(difference: float, draws: Floats) -> float:
    """Two-sided, from the difference over its bootstrap standard error; NaN if that is 0.

    Counting the resamples that cross zero could give nothing under 2 / resamples, which no
    correction for many tests would leave significant.
    """
    if abs(difference) < 1e-12:
        return 1.0
    error = float(draws.std(ddof=1))
    return math.erfc(abs(difference) / error / math.sqrt(2)) if error > 1e-12 else math.nan


def holm(p: Floats) -> Floats:
    """Holm's adjustment, which bounds the chance of any false finding among the tests.

    >>> holm(np.array([0.04, 0.01, 0.03])).tolist()
    [0.06, 0.03, 0.06]
    """
    order = np.argsort(p)
    adjusted = np.empty(len(p))
    adjusted[order] = np.maximum.accumulate(p[order] * np.arange(len(p), 0, -1))
    return np.minimum(adjusted, 1)
