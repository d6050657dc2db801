"""Betweenness, by Brandes's algorithm run from many sources at once in vector registers.

The searches of a batch share one pass over a protein's neighbours, each in its own lane. A
level's values are stored only when the whole level has been summed. So in any lane the only
neighbours that hold a value are those one level back, and the sums need no test.
"""

from typing import Any

import numba
import numpy as np
from scipy import sparse
from scipy.sparse import csgraph

from esscli.analysis.centrality.components import Components, induced
from esscli.analysis.parallel import cores
from esscli.analysis.threads import in_threads
from esscli.core.dataset import Floats
from esscli.core.errors import LimitError
from esscli.core.memory import require_memory

_LANES = 32
_TASK_SOURCES = 8 * _LANES
_BYTES_PER_LANE = 40


def betweenness(adjacency: sparse.csr_array) -> Floats:
    """The mean, over pairs of other proteins, of the share of their shortest paths through one."""
    size = adjacency.shape[0]
    components = Components(adjacency)
    others = components.sizes[components.label] - 1

    # A leaf's paths are its neighbour's, so the neighbour stands in for it, with more weight.
    inner = np.diff(adjacency.indptr) > 1
    leaves = adjacency @ ~inner
    pairs = np.where(inner, leaves * (2 * others - leaves - 1), 0.0)
    core = np.flatnonzero(inner)
    if len(core):
        # Sources that are near each other reach a protein at few distinct levels.
        core = core[csgraph.reverse_cuthill_mckee(induced(adjacency, core), symmetric_mode=True)]
        pairs[core] += _through_core(induced(adjacency, core), 1 + leaves[core])
    return pairs / max((size - 1) * (size - 2), 1)


def _through_core(adjacency: sparse.csr_array, weight: Floats) -> Floats:
    """Betweenness summed over ordered pairs, each counting as the product of its weights."""
    size = len(weight)
    require_memory(
        cores() * size * _LANES * _BYTES_PER_LANE,
        f"Betweenness among {size:,} proteins",
        "Leave bc out, or rank a smaller network.",
    )
    start, neighbour = adjacency.indptr.astype(np.uint64), adjacency.indices.astype(np.uint32)

    def share(first: int) -> Floats:
        return _dependencies(start, neighbour, weight, first, min(first + _TASK_SOURCES, size))

    total = np.zeros(size)
    for part in in_threads(share, range(0, size, _TASK_SOURCES), "Following shortest paths"):
        total += part
    if not np.isfinite(total).all():
        raise LimitError("bc cannot count more than 1e308 shortest paths between two proteins.")
    return total


@numba.njit(cache=True, nogil=True, error_model="numpy")
def _dependencies(start: Any, neighbour: Any, weight: Any, first: int, last: int) -> Any:
    """What the sources from `first` to before `last` add to each protein's betweenness."""
    size = len(weight)
    total = np.zeros(size)
    paths, pull = np.zeros((size, _LANES)), np.zeros((size, _LANES))
    sums = np.empty((size, _LANES))
    visit = np.empty(size * _LANES + 1, np.uint32)
    lanes = np.empty(size * _LANES, np.int64)
    level = np.empty(size + 2, np.int64)
    for batch in range(first, last, _LANES):
        count = min(_LANES, last - batch)
        depth = _search(start, neighbour, batch, count, visit, lanes, level)
        for lane in range(count):
            paths[batch + lane, lane] = 1.0
        for now in range(1, depth):
            _sum_neighbours(start, neighbour, visit[level[now] : level[now + 1]], paths, sums)
            for at in range(level[now], level[now + 1]):
                protein, mask, row = visit[at], lanes[at], at - level[now]
                for lane in range(_LANES):
                    paths[protein, lane] += sums[row, lane] if mask >> lane & 1 else 0.0

        # pull is (a protein's weight as a target + its dependency) / its paths, times the
        # source's weight.
        for now in range(depth - 1, 0, -1):
            _sum_neighbours(start, neighbour, visit[level[now] : level[now + 1]], pull, sums)
            for at in range(level[now], level[now + 1]):
                protein, mask, row = visit[at], lanes[at], at - level[now]
                own, gained = weight[protein], 0.0
                for lane in range(count):
                    on = mask >> lane & 1
                    beyond, ways = sums[row, lane], paths[protein, lane]
                    gained += beyond * ways if on else 0.0
                    value = beyond + own * weight[batch + lane] / ways
                    pull[protein, lane] += value if on else 0.0
                total[protein] += gained
        for protein in visit[: level[depth]]:
            for lane in range(_LANES):
                paths[protein, lane] = pull[protein, lane] = 0.0
    return total


@numba.njit(cache=True, nogil=True)
def _search(
    start: Any, neighbour: Any, first: int, count: int, visit: Any, lanes: Any, level: Any
) -> int:
    """Search from `count` sources, and return the number of levels.

    Level k is `visit[level[k]:level[k + 1]]`. `lanes` has, for each visit, a bit for each search
    that gets to the protein at that level.
    """
    seen, fresh = np.zeros(len(start), np.int64), np.zeros(len(start), np.int64)
    for lane in range(count):
        visit[lane] = first + lane
        lanes[lane] = seen[first + lane] = 1 << lane
    level[0], level[1] = 0, count
    depth, end = 0, count
    while level[depth] < end:
        for at in range(level[depth], level[depth + 1]):
            protein, mask = visit[at], lanes[at]
            for arc in range(start[protein], start[protein + 1]):
                other = neighbour[arc]
                new = mask & ~seen[other]
                # Written always and kept if it is new: a branch here would be mispredicted.
                visit[end] = other
                end += (new != 0) & (fresh[other] == 0)
                fresh[other] |= new
        depth += 1
        level[depth + 1] = end
        for at in range(level[depth], end):
            protein = visit[at]
            lanes[at] = fresh[protein]
            seen[protein] |= fresh[protein]
            fresh[protein] = 0
    return depth


@numba.njit(cache=True, nogil=True)
def _sum_neighbours(start: Any, neighbour: Any, proteins: Any, values: Any, sums: Any) -> None:
    """Set `sums[k]` to the sum of `values` over the neighbours of `proteins[k]`."""
    width = values.shape[1]
    for row, protein in enumerate(proteins):
        for lane in range(width):
            sums[row, lane] = 0.0
        # Four neighbours to a pass: the time goes on reading and writing the row of sums.
        mine = neighbour[start[protein] : start[protein + 1]]
        odd = len(mine) % 4
        for other in mine[:odd]:
            for lane in range(width):
                sums[row, lane] += values[other, lane]
        for at in range(odd, len(mine), 4):
            a, b, c, d = mine[at], mine[at + 1], mine[at + 2], mine[at + 3]
            for lane in range(width):
                four = values[a, lane] + values[b, lane] + values[c, lane] + values[d, lane]
                sums[row, lane] += four
