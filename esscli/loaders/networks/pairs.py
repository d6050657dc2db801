"""Rows of two numbered proteins, merged into the sorted interactions of a simple network."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from esscli.core.dataset import Flags, Floats, Pairs
from esscli.loaders.blocks import THREADS
from esscli.loaders.networks.numbering import Rows

WIDEST_KEY = 63
_IN_CACHE = 1 << 16


class _Layout(NamedTuple):
    """The bits that a key gives to each of two ranks, and below them to its row's number."""

    rank: int
    row: int


class Merged(NamedTuple):
    """`edges` with the highest score of each, which ranks are in one, and the loops left out."""

    edges: Pairs
    scores: Floats | None
    partnered: Flags
    loops: int


def merge(chunks: Sequence[Rows], ranks: NDArray[Any], scored: bool) -> Merged:
    """The distinct pairs of the proteins' `ranks`.

    >>> rows = Rows(np.array([0, 1, 2, 2]), np.array([1, 0, 2, 0]), np.array([0.2, 0.7, 1, 0.1]))
    >>> merged = merge([rows], ranks=np.array([2, 1, 0]), scored=True)
    >>> merged.edges.tolist(), merged.scores.tolist(), merged.loops
    ([[0, 2], [1, 2]], [0.1, 0.7], 1)
    """
    size, total = int(ranks.max()) + 1, sum(map(len, chunks))
    scores = np.concatenate([rows.scores for rows in chunks]) if scored else None
    # Keys that carry their row's number sort several times faster than argsort finds an order.
    carried = scored and 2 * size.bit_length() + total.bit_length() <= WIDEST_KEY
    layout = _Layout(size.bit_length(), total.bit_length() if carried else 0)
    with ThreadPoolExecutor(THREADS) as threads:
        keys = _keys(chunks, ranks, layout, threads)
        if scores is not None and not carried:
            scores = scores[np.argsort(keys)]
        _sort(keys, threads)
        return _distinct(keys, scores, size, layout, threads)


def _keys(
    chunks: Sequence[Rows], ranks: NDArray[Any], layout: _Layout, threads: ThreadPoolExecutor
) -> NDArray[Any]:
    """Each row as one integer that sorts as its pair does. Every loop is the pair of 0 and 0."""
    # The narrowest keys that will do: sorting them is most of the work.
    ranks = ranks.astype(np.uint32 if 2 * layout.rank + layout.row <= 32 else np.int64)
    starts = np.cumsum([0, *map(len, chunks)])
    keys = np.empty(starts[-1], ranks.dtype)

    def fill(rows: Rows, start: int) -> None:
        for at in range(0, len(rows), _IN_CACHE):
            part = slice(at, at + _IN_CACHE)
            first, second = ranks.take(rows.first[part]), ranks.take(rows.second[part])
            pairs = np.minimum(first, second) << layout.rank | np.maximum(first, second)
            pairs[first == second] = 0
            if layout.row:
                pairs = pairs << layout.row | np.arange(start + at, start + at + len(pairs))
            keys[start + at : start + at + len(pairs)] = pairs

    list(threads.map(fill, chunks, starts))
    return keys


def _sort(keys: NDArray[Any], threads: ThreadPoolExecutor) -> None:
    parts = [keys]
    while len(parts) < THREADS and len(parts[0]) > _IN_CACHE:
        list(threads.map(lambda part: part.partition(len(part) // 2), parts))
        parts = [half for part in parts for half in np.split(part, [len(part) // 2])]
    list(threads.map(np.ndarray.sort, parts))


def _distinct(
    keys: NDArray[Any],
    scores: Floats | None,
    size: int,
    layout: _Layout,
    threads: ThreadPoolExecutor,
) -> Merged:
    """Sorted keys as pairs of ranks below `size`, each once."""
    loops = int(keys.searchsorted(keys.dtype.type(1 << layout.row)))
    # No pair's rows are split between two parts.
    starts = np.unique(keys.searchsorted(keys[loops::_IN_CACHE] >> layout.row << layout.row))
    parts = [slice(*ends) for ends in pairwise([*starts, len(keys)])]

    def firsts(part: slice) -> Flags:
        pairs = keys[part] >> layout.row
        return np.concatenate([[True], pairs[1:] != pairs[:-1]])

    flags = list(map(firsts, parts))
    places = np.cumsum([0, *map(np.count_nonzero, flags)])
    edges, partnered = np.empty((places[-1], 2), np.int64), np.zeros(size, dtype=bool)
    best = np.empty(0 if scores is None else len(edges))

    def fill(part: slice, new: Flags, start: int, stop: int) -> None:
        ends, pairs = edges[start:stop], keys[part][new] >> layout.row
        ends[:, 0], ends[:, 1] = pairs >> layout.rank, pairs & (1 << layout.rank) - 1
        if not partnered.all():
            partnered[ends.ravel()] = True
        if scores is not None:
            given = scores.take(keys[part] & (1 << layout.row) - 1) if layout.row else scores[part]
            best[start:stop], repeats = given[new], np.flatnonzero(~new)
            np.fmax.at(best, start + repeats - np.arange(len(repeats)) - 1, given[repeats])

    list(threads.map(fill, parts, flags, places, places[1:]))
    return Merged(edges, None if scores is None else best, partnered, loops)
