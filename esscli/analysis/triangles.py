"""Every triangle of a network, a block at a time, in time O(m^1.5) and memory O(m)."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from esscli.core.dataset import Pairs
from esscli.core.progress import step

Positions = NDArray[np.intp]

# A block's temporary arrays should fit in the processor's cache.
_BLOCK_PATHS = 1 << 16
_BLOCK_PROTEINS = 256


class Triangles:
    """The interactions as arcs that point from the lower degree to the higher.

    No protein then has more than √(2m) arcs out, however large a hub it is, and each triangle
    is found once: as two arcs a→b and a→c that an arc b→c closes.

    Attributes:
        edge: The interaction that each arc stands for.
        tail: The protein that each arc leaves.
        head: The protein that each arc reaches.
    """

    def __init__(self, edges: Pairs, degree: NDArray[np.int64]) -> None:
        size = len(degree)
        by_degree = np.argsort(degree, kind="stable")
        first, second = np.argsort(by_degree)[edges.T]
        low, high = np.minimum(first, second), np.maximum(first, second)
        self.edge = np.argsort(low * size + high)
        self._low, self._high = low[self.edge], high[self.edge]
        self.tail, self.head = by_degree[self._low], by_degree[self._high]
        self._start = np.concatenate([[0], np.cumsum(np.bincount(low, minlength=size))])

        later = self._start[self._low + 1] - np.arange(len(edges)) - 1
        opening = np.flatnonzero((later > 0) & (np.diff(self._start)[self._high] > 0))
        self._opening = opening[np.argsort(self._high[opening] * size + self._low[opening])]
        self._later = later[self._opening]

    def blocks(self, title: str) -> Iterator[tuple[Positions, Positions, Positions]]:
        """The arcs a→b, a→c and b→c of each triangle."""
        block = np.cumsum(self._later) // _BLOCK_PATHS
        block += self._high[self._opening] // _BLOCK_PROTEINS
        cuts = [*np.flatnonzero(np.diff(block, prepend=-1)), len(block)]
        column = np.zeros(len(self._start), dtype=np.intp)
        with step(title, len(cuts) - 1) as advance:
            for start, stop in pairwise(cuts):
                yield self._close(self._opening[start:stop], self._later[start:stop], column)
                advance(1)

    def _close(
        self, ab: Positions, later: Positions, column: Positions
    ) -> tuple[Positions, Positions, Positions]:
        """Pair each arc of `ab` with the `later` arcs from its tail, and look for a third side.

        The arcs b→c go in a table with a row for each b and a column for each c that has one.
        `column` is all zeros before and after, and column 0 stays empty.
        """
        b = self._high[ab]
        closing = np.arange(self._start[b[0]], self._start[b[-1] + 1])
        c = np.unique(self._high[closing])
        width = len(c) + 1
        column[c] = np.arange(1, width)
        table = np.full((b[-1] - b[0] + 1) * width, -1, dtype=np.int32)
        table[(self._low[closing] - b[0]) * width + column[self._high[closing]]] = closing

        ends = np.cumsum(later)
        ac = np.repeat(ab + 1 - (ends - later), later) + np.arange(ends[-1])
        bc = table[np.repeat((b - b[0]) * width, later) + column[self._high[ac]]]
        column[c] = 0
        found = np.flatnonzero(bc >= 0)
        return np.repeat(ab, later)[found], ac[found], bc[found].astype(np.intp)
