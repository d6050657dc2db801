"""Subgraph centrality: the logarithm of the diagonal of exp(A).

A few leading eigenpairs settle most proteins, within a bound that is checked for each one. The
others are summed as a series of closed walks, whose terms are all positive.
"""

import math
from contextlib import suppress
from itertools import pairwise, starmap

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse.linalg import ArpackError, LinearOperator, eigsh
from scipy.special import logsumexp
from threadpoolctl import threadpool_limits

from esscli.analysis.centrality.components import Components, induced
from esscli.analysis.centrality.eigenvector import leading_pair
from esscli.analysis.threads import in_threads
from esscli.core.dataset import Flags, Floats
from esscli.core.progress import step

_TOLERANCE = 5e-7

_SMALL = 128
_EIGENPAIRS = (2, 8, 32)
_PROTEINS_PER_EIGENPAIR = 8
_RESTARTS = 50
_COLUMNS = 32
_VECTOR_ERROR = 1e-14
# Rounding must stay far below the tolerance, so that symmetric proteins tie.
_ROUNDING = 1e-11
_REFINEMENTS = 8
_BOUND_ERROR = 1e-3


def subgraph(adjacency: sparse.csr_array) -> Floats:
    """log exp(A)ᵢᵢ for each protein, exp(A)ᵢᵢ being right to within a relative 1e-6."""
    components = Components(adjacency)
    score = np.empty(adjacency.shape[0])
    for component in np.flatnonzero(components.sizes > _SMALL).tolist():
        members = components.members(component)
        score[members] = _large(induced(adjacency, members))

    # Small components go through the series together, some whole ones at a time.
    small = components.order[components.sizes[components.label[components.order]] <= _SMALL]
    matrix = induced(adjacency, small)
    starts = np.flatnonzero(np.diff(components.label[small], prepend=-1))
    cuts = [*starts[np.diff(starts // _SMALL, prepend=-1) > 0], len(small)]
    for group in starmap(slice, pairwise(cuts)):
        block = matrix[group, group]
        largest = np.diff(block.indptr).max()
        score[small[group]] = _closed_walks(block, np.arange(block.shape[0]), largest)
    return score


def _large(adjacency: sparse.csr_array) -> Floats:
    """One component, with more eigenpairs for as long as they save more than they cost."""
    largest, _ = leading_pair(adjacency)
    score, rest = np.empty(adjacency.shape[0]), np.arange(adjacency.shape[0])
    with (
        step("Finding the leading eigenpairs"),
        # ARPACK's vector operations are too short to gain from threads.
        threadpool_limits(1, user_api="blas"),
        # Eigenvalues too crowded to separate would not have settled any more proteins.
        suppress(ArpackError),
    ):
        for count in _EIGENPAIRS:
            score, settled = _from_eigenpairs(adjacency, count)
            rest = np.flatnonzero(~settled)
            if len(rest) <= _PROTEINS_PER_EIGENPAIR * count:
                break
    batches = np.split(rest, range(_COLUMNS, len(rest), _COLUMNS))
    sums = in_threads(
        lambda batch: _closed_walks(adjacency, batch, largest), batches, "Counting closed walks"
    )
    score[rest] = np.concatenate(list(sums))
    return score


def _from_eigenpairs(adjacency: sparse.csr_array, count: int) -> tuple[Floats, Flags]:
    """Scores from `count` eigenpairs, and which of them are proved."""
    rng = np.random.default_rng(0)
    values, vectors = eigsh(adjacency, count, which="LA", maxiter=_RESTARTS, rng=rng)

    # Lanczos can miss a copy of a repeated eigenvalue, so the largest one left is measured.
    # The shift by 2 makes it an upper bound of 2 at least, as is needed below.
    def deflated(x: Floats) -> Floats:
        return adjacency @ x + 2 * x - vectors @ ((values + 2) * (vectors.T @ x))

    operator = LinearOperator(adjacency.shape, deflated, dtype=float)
    (shifted,) = eigsh(operator, 1, which="LA", tol=_BOUND_ERROR, maxiter=_RESTARTS, rng=rng)[0]
    bound = max(shifted * (1 + 2 * _BOUND_ERROR) - 2, 2.0)
    above = values > bound
    if not above.any():
        return np.zeros(len(vectors)), np.zeros(len(vectors), dtype=bool)
    values = values[above]
    vectors, error = _refined(adjacency, values, vectors[:, above])

    with np.errstate(divide="ignore"):
        score = logsumexp(values + 2 * np.log(np.abs(vectors)), axis=1)
    rounding = logsumexp(values + np.log(error) + np.log(2 * np.abs(vectors) + error), axis=1)
    # For x up to the bound, eˣ ≤ e² + x²·e^bound / bound², and the diagonal of A² is the degree.
    omitted = np.logaddexp(2, bound + np.log(np.diff(adjacency.indptr) / bound**2))
    settled = (omitted <= score + math.log(_TOLERANCE)) & (rounding <= score + math.log(_ROUNDING))
    return score, settled


def _refined(adjacency: sparse.csr_array, values: Floats, vectors: Floats) -> tuple[Floats, Floats]:
    """Eigenvectors with the error of each entry, which v = A·v / λ shrinks at the periphery."""
    error = np.full(vectors.shape, _VECTOR_ERROR)
    for _ in range(_REFINEMENTS):
        carried = adjacency @ error / values
        vectors = np.where(carried < error, adjacency @ vectors / values, vectors)
        error = np.minimum(carried, error)
    return vectors, error


def _closed_walks(
    adjacency: sparse.csr_array, proteins: NDArray[np.intp], largest: float
) -> Floats:
    """log Σₖ (Aᵏ)ᵢᵢ / k! for each of `proteins`, no eigenvalue being above `largest`.

    Walks of length k give the closed walks of lengths 2k and 2k + 1. The share of the sum that
    is left out is at most twice the tail of a Poisson distribution with mean `largest`.
    """
    walks = np.zeros((adjacency.shape[0], len(proteins)))
    walks[proteins, np.arange(len(proteins))] = 1
    scale, total = np.zeros(len(proteins)), np.zeros(len(proteins))
    with np.errstate(divide="ignore"):
        for length in range(1, math.ceil(largest + 6 * math.sqrt(largest)) + 10, 2):
            longer = adjacency @ walks
            odd = np.einsum("ij,ij->j", walks, longer)
            even = np.einsum("ij,ij->j", longer, longer)
            terms = np.log(odd + even / (length + 1)) - math.lgamma(length + 1)
            total = np.logaddexp(total, scale + terms)
            scale += np.log(even)
            longer /= np.sqrt(np.where(even > 0, even, 1))
            walks = longer
    return total
