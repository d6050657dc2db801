"""Evaluation among proteins of equal degree, where being a hub earns a method nothing."""

import numpy as np
from numpy.typing import NDArray

from esscli.analysis.evaluation.metrics import Ordering
from esscli.core.dataset import Floats


class DegreeMatched:
    """Compares each essential protein only with the non-essential ones of its own degree.

    `degree` is that of the labelled proteins. An essential protein with no such match is left out.
    """

    def __init__(self, ordering: Ordering, degree: NDArray[np.int64]) -> None:
        self.ordering, self.degree = ordering, degree
        essential, groups = ordering.essential, len(ordering.sizes)
        key = degree * groups + ordering.group
        controls = np.flatnonzero(~essential)
        self.controls = controls[np.argsort(key[controls], kind="stable")]
        self.cases = np.flatnonzero(essential & np.isin(degree, degree[controls]))
        start, own = degree[self.cases] * groups, key[self.cases]
        self.bounds = np.searchsorted(key[self.controls], [start, own, own + 1, start + groups])

    def auroc(self, weights: NDArray[np.int32] | None = None) -> Floats:
        """The mean share of its matches that an essential protein outranks, per resample.

        A resample in which no essential protein has a match gives 0.5.
        """
        if weights is None:
            weights = np.ones((len(self.degree), 1), np.int32)
        passed = np.pad(weights[self.controls], ((1, 0), (0, 0))).cumsum(axis=0, dtype=np.int32)
        first, tie_start, tie_end, last = passed[self.bounds]
        lead = ((first + last) - (tie_start + tie_end)) / np.maximum(2 * (last - first), 1)
        counted = weights[self.cases] * (last > first)
        return 0.5 + (counted * lead).sum(axis=0) / np.maximum(counted.sum(axis=0), 1)

    def expected_hits(self, k: int) -> float:
        """The essentials among `k` random proteins with the same degrees as the top `k`."""
        essentials = np.bincount(self.degree, self.ordering.essential)
        rate = essentials[self.degree] / np.bincount(self.degree)[self.degree]
        return float(self.ordering.inclusion(k) @ rate)
