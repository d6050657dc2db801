"""The principal eigenvector of a network, accurate in its smallest entries too."""

from collections.abc import Iterator

import numpy as np
from scipy import linalg, sparse

from esscli.analysis.centrality.components import Components
from esscli.core.dataset import Floats
from esscli.core.progress import step

_RESIDUAL = 1e-14
_SAME_EIGENVALUE = 1e-11
_SETTLED = 1e-13
_MOST_POLISHING = 1000


def eigenvector(adjacency: sparse.csr_array) -> Floats:
    """The limit of power iteration from equal scores, at length 1.

    It is 0 outside the component with the largest eigenvalue, or the components that share it.
    """
    with step("Finding the principal eigenvector"):
        value, vector = leading_pair(adjacency)
        vector = np.abs(vector)
        label = Components(adjacency).label
        quotient = np.bincount(label, vector * (adjacency @ vector))
        leads = quotient >= (1 - _SAME_EIGENVALUE) * value * np.bincount(label, vector**2)
        vector *= leads[label]

        # Far from the core, entries are smaller than Lanczos's rounding error. Sums of positive
        # terms restore their digits. The shift stops a bipartite network from oscillating.
        for _ in range(_MOST_POLISHING):
            vector, previous = (adjacency @ vector + vector) / (value + 1), vector
            if np.all(np.abs(vector - previous) <= _SETTLED * vector):
                break
    return vector / np.sqrt(np.sum(vector**2))


def leading_pair(adjacency: sparse.csr_array) -> tuple[float, Floats]:
    """The largest eigenvalue, and the part of the all-ones vector in its eigenspace.

    ARPACK would not do: in a symmetric network it goes on from a random vector, and so returns
    any vector of the eigenspace.
    """
    diagonal: list[float] = []
    beside: list[float] = []
    for count, (_, alpha, beta) in enumerate(_krylov(adjacency)):
        diagonal.append(alpha)
        if count % (1 + count // 100) == 0 or beta <= _RESIDUAL:
            (value,), mix = linalg.eigh_tridiagonal(
                diagonal, beside, select="i", select_range=(count, count)
            )
            if beta * abs(mix[-1, 0]) <= _RESIDUAL * max(value, 1):
                break
        beside.append(beta)
    # The basis is made again, not kept: a long chain of proteins needs thousands of vectors.
    vector = np.zeros(adjacency.shape[0])
    for share, (basis, _, _) in zip(mix[:, 0], _krylov(adjacency), strict=False):
        vector += share * basis
    return value, vector


def _krylov(adjacency: sparse.csr_array) -> Iterator[tuple[Floats, float, float]]:
    """Lanczos's vectors, each with its diagonal and next off-diagonal coefficient."""
    size = adjacency.shape[0]
    vector, previous, beta = np.full(size, size**-0.5), np.zeros(size), 0.0
    while True:
        following = adjacency @ vector - beta * previous
        alpha = np.sum(following * vector)
        following -= alpha * vector
        beta = np.sqrt(np.sum(following**2))
        yield vector, alpha, beta
        vector, previous = following / beta, vector
