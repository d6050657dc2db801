"""Closeness, by breadth-first searches that advance 64 at a time in the bits of a word."""

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse import csgraph

from esscli.analysis.centrality.components import Components, induced
from esscli.analysis.threads import in_threads
from esscli.core.dataset import Floats

_WORDS = 8
_SOURCES = 64 * _WORDS
_TABLE_ENTRIES = 1 << 13
# Each level of a search in bits reads the whole network. Past this depth, plain searches win.
_DEEPEST = 200

Integers = NDArray[np.int64]


def closeness(adjacency: sparse.csr_array) -> Floats:
    """(r / the sum of the distances to the r proteins in reach) · r / (n - 1); 0 if r is 0."""
    size = adjacency.shape[0]
    by_degree = np.argsort(np.diff(adjacency.indptr), kind="stable")
    adjacency = induced(adjacency, by_degree)
    components = Components(adjacency)
    tables = _neighbour_tables(adjacency)
    # Searches in different components never meet, so they can have the same bit.
    turn = np.argsort(components.order) - components.starts[components.label]

    def distances(first: int) -> Integers:
        sources = np.flatnonzero((first <= turn) & (turn < first + _SOURCES))
        total = _in_bits(tables, size, sources, turn[sources] - first)
        return _one_by_one(adjacency, sources) if total is None else total

    batches = range(0, components.sizes.max(), _SOURCES)
    farness = sum(in_threads(distances, batches, "Measuring distances"))
    reach = components.sizes[components.label] - 1
    score = np.empty(size)
    score[by_degree] = reach**2 / np.maximum(farness, 1) / max(size - 1, 1)
    return score


def _neighbour_tables(adjacency: sparse.csr_array) -> list[tuple[slice, Integers]]:
    """Runs of proteins of like degree, each with a table whose columns list their neighbours.

    Degrees must ascend. A short column repeats its last entry, which a bitwise OR ignores.
    """
    start, degree = adjacency.indptr, np.diff(adjacency.indptr)
    tables = []
    first = int(np.searchsorted(degree, 1))
    while first < len(degree):
        last = int(np.searchsorted(degree, degree[first] * 1.2, side="right"))
        rows = slice(first, min(last, first + 1 + _TABLE_ENTRIES // int(degree[first])))
        nth = np.minimum(np.arange(degree[rows].max())[:, None], degree[rows] - 1)
        tables.append((rows, adjacency.indices[start[rows] + nth].astype(np.int64)))
        first = rows.stop
    return tables


def _in_bits(
    tables: list[tuple[slice, Integers]], size: int, sources: Integers, bit: Integers
) -> Integers | None:
    """Each protein's summed distance from `sources`; None if the network is too deep."""
    front = np.zeros((size, _WORDS), dtype=np.uint64)
    front[sources, bit // 64] = np.uint64(1) << (bit % 64).astype(np.uint64)
    unseen = ~front
    total = np.zeros(size, dtype=np.int64)
    for depth in range(1, _DEEPEST + 1):
        reached = np.zeros_like(front)
        for rows, table in tables:
            np.bitwise_or.reduce(front.take(table, axis=0), axis=0, out=reached[rows])
        front = reached & unseen
        if not front.any():
            return total
        unseen ^= front
        total += depth * np.einsum("ij->i", np.bitwise_count(front), dtype=np.int64)
    return None


def _one_by_one(adjacency: sparse.csr_array, sources: Integers) -> Integers:
    total = np.zeros(adjacency.shape[0], dtype=np.int64)
    for source in sources:
        distance = csgraph.dijkstra(adjacency, indices=source)
        total += np.where(np.isinf(distance), 0, distance).astype(np.int64)
    return total
