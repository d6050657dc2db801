"""Folds that never depend on the labels."""

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.cluster.hierarchy import DisjointSet
from scipy.sparse.csgraph import connected_components

FOLDS = 5

_CLOSE = 0.2
_LARGEST = 100

Numbers = NDArray[np.intp]


def families(complexes: sparse.csr_array) -> Numbers:
    """A number per protein, shared by the members of a complex and of all that overlap it.

    >>> families(sparse.csr_array([[1, 0], [1, 1], [0, 1], [0, 0]])).tolist()
    [0, 0, 0, 1]
    """
    graph = sparse.block_array([[None, complexes], [complexes.T, None]])
    return connected_components(graph, directed=False)[1][: complexes.shape[0]].astype(np.intp)


def network_families(links: sparse.csr_array) -> Numbers:
    """Stand-ins for complexes: close partners are joined, closest first, up to a largest size.

    That size is 100 proteins or a twentieth of the network, so that the folds can be even.
    """
    size = links.shape[0]
    pairs = sparse.triu(links, format="coo")
    order = np.argsort(-pairs.data, kind="stable")[: np.count_nonzero(pairs.data >= _CLOSE)]
    joined, largest = DisjointSet(range(size)), min(_LARGEST, size // 20)
    for u, v in zip(pairs.row[order].tolist(), pairs.col[order].tolist(), strict=True):
        if joined.subset_size(u) + joined.subset_size(v) <= largest:
            joined.merge(u, v)
    return np.array([joined[protein] for protein in range(size)], np.intp)


def deal(family: Numbers, rng: np.random.Generator) -> Numbers:
    """Each item's fold. Families go whole, largest first, each to the fold that is emptiest."""
    _, member_of, sizes = np.unique(family, return_inverse=True, return_counts=True)
    shuffled = rng.permutation(len(sizes))
    fold, held = np.empty(len(sizes), np.intp), [0] * FOLDS
    for each in shuffled[np.argsort(-sizes[shuffled], kind="stable")]:
        fold[each] = held.index(min(held))
        held[fold[each]] += sizes[each]
    return fold[member_of]
