"""From the rows of an expression table to one whole profile for each protein."""

import numpy as np

from esscli.core.dataset import LOG_BASES, Flags, Floats, Scale, linearise
from esscli.loaders.identifiers import Positions
from esscli.loaders.tally import Tally

MOST_MISSING = 1 / 3
_LARGEST = 1e100


def find_scale(values: Floats, given: str, tally: Tally) -> tuple[Scale, float]:
    """The scale of a whole table, and its median positive value once linear."""
    known = values[~np.isnan(values)]
    negative = bool((known < 0).any())
    scale: Scale = ("log2" if negative else "linear") if given == "auto" else given  # type: ignore[assignment]
    if np.abs(known).max() > (
        np.log(_LARGEST) / np.log(LOG_BASES[scale]) if scale in LOG_BASES else _LARGEST
    ):
        raise tally.source.error(
            f"its values run from {known.min():g} to {known.max():g}, which is too far for "
            f"{scale} values. State their scale with --scale."
        )
    why = "some values are negative" if negative else "no value is negative"
    doubt = "; if they are logarithms, give --scale" if not negative and known.max() < 25 else ""
    tally.notes.append(f"scale: {scale}" + (f", since {why}{doubt}" if given == "auto" else ""))
    linear = linearise(known, scale)
    positive = linear[linear > 0]
    return scale, float(np.median(positive)) if len(positive) else 1.0


def average(values: Floats, groups: list[list[int]]) -> Floats:
    """The mean of each group of columns, over the values that are there."""
    if all(len(group) == 1 for group in groups):
        return values[:, [group[0] for group in groups]]
    with np.errstate(invalid="ignore"):
        return np.column_stack(
            [
                np.nansum(values[:, g], axis=1) / (~np.isnan(values[:, g])).sum(axis=1)
                for g in groups
            ]
        )


def fill_gaps(values: Floats, tally: Tally) -> Flags:
    """Interpolate missing values in place, and say which rows had few enough to keep."""
    gaps = np.isnan(values)
    counts = gaps.sum(axis=1)
    too_many = counts > MOST_MISSING * values.shape[1]
    kept = tally.sift(len(values), {"over a third of its values are missing": too_many})
    times = np.arange(values.shape[1])
    for row in np.flatnonzero(kept & (counts > 0)):
        known = ~gaps[row]
        values[row] = np.interp(times, times[known], values[row, known])
    if filled := counts[kept].sum():
        tally.notes.append(f"missing values filled from the neighbouring time points: {filled:,}")
    return kept


def by_protein(values: Floats, found: Positions, size: int, repeated: str, tally: Tally) -> Floats:
    """Proteins by samples, with NaN for the proteins that have no row."""
    if repeated in ("first", "last"):
        order = np.argsort(found, kind="stable")
    else:
        # Rows are put in order of value, so that not even rounding depends on the file's order.
        order = np.lexsort((*values.T, values.sum(axis=1), found))
    proteins, starts, counts = np.unique(found[order], return_index=True, return_counts=True)
    profiles = np.full((size, values.shape[1]), np.nan)
    if repeated == "mean":
        profiles[proteins] = np.add.reduceat(values[order], starts) / counts[:, None]
        if several := (counts > 1).sum():
            tally.notes.append(f"proteins with several rows, which are averaged: {several:,}")
    else:
        profiles[proteins] = values[order[starts if repeated == "first" else starts + counts - 1]]
        tally.drop(f"repeats a protein (the {repeated} row is kept)", len(found) - len(proteins))
    return profiles
