"""Which proteins are active at each time point (Zhang et al. 2019, equations 1 to 4)."""

from typing import Literal

import numpy as np
lazy from scipy.special import betaincinv

from esscli.core.dataset import Activity, Expression, Flags, Floats, Pairs, linearise
from esscli.core.errors import InputError
from esscli.core.progress import step

NOISE_LEVEL = 0.5
SIGMAS = 2.5
SIGNIFICANCE = 0.01
FEWEST_POINTS = 3

# A value this close to a threshold has reached it, so that rounding decides no flag.
_SLACK = 1e-12
# What is left of a profile of range 1 after a regression, when that is only rounding.
_NEGLIGIBLE = 1e-10
_FACTOR_ENTRIES = 1 << 21


def activity_from_expression(
    expression: Expression, edges: Pairs, period: int | None, noise_filter: Literal["ar", "mean"]
) -> Activity:
    """Drop the genes that are noise, average the cycles, and apply each gene's own threshold.

    A gene is noise when its mean is under 0.5, unless the filter is `ar` and the gene is
    `time_dependent`. Any other is active where it reaches u + 2.5·s·(1 - 1/(1 + s²)), u being
    the mean and s the standard deviation of its time points.

    Both rules assume values near 1. So, unless the scale is `as-is`, the first is applied to
    multiples of the table's typical value and the second to multiples of the gene's own mean.

    >>> profiles = Expression(np.array([[1.0, 1, 2], [1, 1, 1], [0, 0, 1]]), ("a", "b", "c"))
    >>> activity_from_expression(profiles, np.array([[0, 1]]), None, "mean").flags.tolist()
    [[False, False, True], [True, True, True], [False, False, False]]
    """
    times = _time_points(len(expression.samples), period)
    with np.errstate(over="ignore"):
        values = linearise(expression.values, expression.scale)
    if np.isinf(values).any():
        raise InputError(
            f"Expression values up to {np.nanmax(expression.values):g} cannot be on the scale "
            f"{expression.scale}. State the right one with --scale."
        )
    as_is = expression.scale == "as-is"

    level = values.mean(axis=1) / (1.0 if as_is else expression.typical)
    kept = level >= NOISE_LEVEL - _SLACK
    if noise_filter == "ar":
        faint = ~kept & ~np.isnan(level)
        kept[faint] = time_dependent(values[faint])

    points = values[kept].reshape(-1, values.shape[1] // times, times).mean(axis=1)
    if not as_is:
        size = np.abs(points).mean(axis=1, keepdims=True)
        points = points / np.where(size > 0, size, 1.0)
    flags = np.zeros((len(values), times), dtype=bool)
    flags[kept] = _reaches_threshold(points)
    return Activity.induced(expression.samples[:times], flags, edges)


def _time_points(samples: int, period: int | None) -> int:
    times = samples if period is None else period
    if times < FEWEST_POINTS:
        cause = f"the expression has {samples}" if period is None else f"--period is {period}"
        raise InputError(f"Activity needs at least {FEWEST_POINTS} time points, and {cause}.")
    if samples % times:
        raise InputError(
            f"A period of {period} does not divide the expression's {samples} samples. "
            "Give --period the number of samples in one cycle, or leave it out."
        )
    return times


def _reaches_threshold(points: Floats) -> Flags:
    mean, deviation = points.mean(axis=1, keepdims=True), points.std(axis=1, keepdims=True)
    threshold = mean + SIGMAS * deviation * (1 - 1 / (1 + deviation**2))
    return points >= threshold - _SLACK * np.abs(threshold)


def time_dependent(profiles: Floats) -> Flags:
    """Whether a profile's past predicts it better than its mean does, at any order of lag.

    For M samples, each order p that leaves M - 2p - 1 > 0 degrees of freedom has an F test at
    the 1% level. A profile that is constant over the samples to be predicted fails that order.

    >>> time_dependent(np.array([[1.0, 2, 3, 4, 5, 6], [1, 5, 4, 1, 1, 3]])).tolist()
    [True, False]
    """
    orders = (profiles.shape[1] - 2) // 2
    spread = np.ptp(profiles, axis=1)
    varying = np.flatnonzero(spread > 0)
    dependent = np.zeros(len(profiles), dtype=bool)
    batch = max(_FACTOR_ENTRIES // (orders + 2) ** 2, 1)
    with step("Testing genes for time dependence", len(varying)) as advance:
        for start in range(0, len(varying), batch):
            genes = varying[start : start + batch]
            series = (profiles[genes].T - profiles[genes].mean(axis=1)) / spread[genes]
            dependent[genes] = _any_order_fits(np.ascontiguousarray(series), orders)
            advance(len(genes))
    return dependent


def _any_order_fits(series: Floats, orders: int) -> Flags:
    """The tests of every order on the columns of `series`, from one triangular factor.

    Order p - 1 has one observation more and one lag fewer than order p. Rotating observations
    into the factor from the last to the first therefore passes through every regression in turn.
    """
    samples, genes = series.shape
    # Columns: the sample to predict, then the lags from the longest, and last the intercept.
    factor = np.zeros((orders + 2, orders + 2, genes))
    unexplained = np.zeros(genes)
    fits = np.zeros(genes, dtype=bool)
    for time in range(samples - 1, 0, -1):
        order = min(time, orders)
        row = np.vstack([series[time], series[time - order : time], np.ones(genes)])
        unexplained += _rotate_in(factor, row) ** 2
        if time == order:
            total = unexplained + (factor[1:-1, 0] ** 2).sum(axis=0)
            critical = betaincinv((samples - 2 * order - 1) / 2, order / 2, SIGNIFICANCE)
            fits |= (total > _NEGLIGIBLE**2) & (unexplained < critical * total)
            unexplained += factor[1, 0] ** 2
            factor[:, 1] = factor[:, 0]
            factor = factor[1:, 1:]
    return fits


def _rotate_in(factor: Floats, row: Floats) -> Floats:
    """Add an observation by Givens rotations, and return the part of it left unexplained."""
    for column in range(len(row) - 1, 0, -1):
        held, new = factor[column, : column + 1], row[: column + 1]
        length = np.hypot(held[-1], new[-1])
        # A lag that repeats the shorter ones gets no pivot, and so explains nothing.
        repeated = length < _NEGLIGIBLE
        length[repeated] = np.inf
        cosine, sine = held[-1] / length + repeated, new[-1] / length
        held[:], new[:] = cosine * held + sine * new, cosine * new - sine * held
    return row[0]
