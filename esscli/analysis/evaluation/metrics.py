"""Measures of a ranking that no order of tied proteins can change.

Only labelled proteins count. Those without a score are tied last, and each measure is its mean
over every order of the ties.
"""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import sparse

from esscli.core.dataset import Floats
from esscli.core.errors import InputError


def labelled(essential: Floats) -> NDArray[np.intp]:
    """The positions of the proteins with a label, of which both kinds must occur."""
    for value, kind in ((1, "essential"), (0, "non-essential")):
        if not (essential == value).any():
            raise InputError(
                f"No protein is labelled {kind}, so there is nothing to tell apart. "
                "Check --essential and --unlisted."
            )
    return np.flatnonzero(~np.isnan(essential))


class Ordering:
    """The labelled proteins in groups of equal score, best first.

    >>> tied = Ordering(np.array([3.0, 2.0, 2.0, np.nan]), np.array([1.0, 1.0, 0.0, 0.0]))
    >>> tied.hits([1, 2, 3]).tolist(), tied.auroc
    ([1.0, 1.5, 2.0], 0.875)
    """

    def __init__(self, score: Floats, essential: Floats) -> None:
        known = labelled(essential)
        self.essential = essential[known] == 1
        self.scored = int(np.count_nonzero(~np.isnan(score[known])))
        _, self.group, self.sizes = np.unique(
            -score[known], return_inverse=True, return_counts=True
        )
        self.found = np.bincount(self.group, self.essential)

    def __len__(self) -> int:
        return len(self.group)

    def hits(self, top: ArrayLike) -> Floats:
        """The expected number of essential proteins among the first k, for each k in `top`."""
        ends, found = np.r_[0, self.sizes.cumsum()], np.r_[0, self.found.cumsum()]
        return np.interp(np.asarray(top), ends, found)

    def inclusion(self, top: int) -> Floats:
        """Each labelled protein's chance of being among the first `top`."""
        ahead = self.sizes.cumsum() - self.sizes
        return np.clip((top - ahead) / self.sizes, 0, 1)[self.group]

    @property
    def average_precision(self) -> float:
        """The mean, over the essential proteins, of the precision at each one's rank."""
        return float(self.measure()[0, 0])

    @property
    def auroc(self) -> float:
        """The chance that an essential protein outranks a non-essential one; a tie counts half."""
        return float(self.measure()[1, 0])

    @property
    def stepped_precision(self) -> float:
        """Average precision as scikit-learn has it: a tie takes the precision at its end."""
        return float(self.found @ (self.found.cumsum() / self.sizes.cumsum()) / self.found.sum())

    @cached_property
    def _tally(self) -> sparse.csr_array:
        """Sums weights into three rows for each group that holds an essential protein.

        They are the non-essential proteins since the last such group, those within this one,
        and its essential ones. Proteins after the last group change only the total.
        """
        marked = np.flatnonzero(self.found)
        following = np.searchsorted(marked, self.group)
        kind = (self.found[self.group] > 0).astype(int) + self.essential
        kept = np.flatnonzero(following < len(marked))
        cells = (kind * len(marked) + following)[kept], kept
        return sparse.csr_array((np.ones(len(kept), np.int32), cells), (3 * len(marked), len(self)))

    def measure(self, top: Sequence[int] = (), weights: NDArray[np.int32] | None = None) -> Floats:
        """Rows of average precision, AUROC and the hits at each k; a column per resample.

        `weights` holds how often each labelled protein was drawn, as `draw` gives it.
        """
        if weights is None:
            weights = np.ones((len(self), 1), np.int32)
        between, within, found = np.split(self._tally @ weights, 3)
        size = within + found
        wrong_ahead = (between + within).cumsum(axis=0, dtype=np.int32) - within
        found_ahead = found.cumsum(axis=0, dtype=np.int32) - found
        ahead = wrong_ahead + found_ahead
        share = found / np.maximum(size, 1)

        # An essential protein at place j of its group expects 1 + slope·(j - 1) of the group's
        # essentials at or above it. Summing its precision over j leaves harmonic numbers.
        harmonic = np.r_[0, (1 / np.arange(1, len(self) + 1)).cumsum()]
        slope = (found - 1) / np.maximum(size - 1, 1)
        span = harmonic[ahead + size] - harmonic[ahead]
        precision = share * ((found_ahead + 1 - slope * (ahead + 1)) * span + slope * size)

        essentials = int(self.essential.sum())
        misordered = (found * (wrong_ahead + within / 2)).sum(axis=0)
        rows = [
            precision.sum(axis=0) / essentials,
            1 - misordered / (essentials * (len(self) - essentials)),
        ]
        earliest = ahead.min(axis=1)
        for k in top:
            reached = slice(np.searchsorted(earliest, k))
            taken = np.clip(k - ahead[reached], 0, size[reached])
            rows.append((share[reached] * taken).sum(axis=0))
        return np.array(rows)
