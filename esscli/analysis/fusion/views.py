"""The weighted network of one time point, and which of them to fuse next."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from esscli.core.dataset import Floats, Pairs

# Squared distances this close are tied, whatever their rounding errors.
_TIED = 1e-12


@dataclass(frozen=True, eq=False)
class View:
    """A symmetric matrix on `size` proteins: `weights` for `pairs`, `background` for the rest."""

    size: int
    pairs: Pairs
    weights: Floats
    background: float = 0.0

    @cached_property
    def members(self) -> NDArray[np.intp]:
        """The proteins whose rows are not empty."""
        if self.background:
            return np.arange(self.size)
        return np.flatnonzero(np.bincount(self.pairs.ravel()))


def nearest_pair(views: Sequence[View]) -> tuple[int, int]:
    """The two views nearest in Frobenius distance. All have one background."""
    matrices = [
        sparse.csr_array((view.weights - view.background, view.pairs.T), shape=(view.size,) * 2)
        for view in views
    ]
    pairs = list(combinations(range(len(views)), 2))
    return pairs[_earliest_least([np.sum((matrices[a] - matrices[b]).data ** 2) for a, b in pairs])]


def nearest_view(views: Sequence[View], entries: Sequence[Floats]) -> int:
    """The view nearest to a matrix, given that matrix's `entries` at each view's pairs.

    The distance to the bare background is the same for every view, and is left out.
    """
    return _earliest_least(
        [
            np.sum((view.weights - held) ** 2 - (view.background - held) ** 2)
            for view, held in zip(views, entries, strict=True)
        ]
    )


def _earliest_least(squares: Sequence[float]) -> int:
    least = min(squares)
    return next(at for at, one in enumerate(squares) if one - least <= _TIED * (1 + abs(least)))
