"""Information centrality, from the inverse G of the Laplacian with one protein grounded.

Proteins of low degree are eliminated while the matrix is sparse, and only the core that is left
is inverted densely. G is then a sum of terms P·Pᵀ, one for each round and one for the core,
so its diagonal and row sums are had without ever forming it.
"""

from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
from scipy import sparse
from threadpoolctl import threadpool_limits

from esscli.analysis.centrality.components import Components, induced
from esscli.analysis.parallel import cores
from esscli.analysis.threads import in_threads
from esscli.core.dataset import Flags, Floats
from esscli.core.memory import require_memory
from esscli.core.progress import step

_MOST_NEIGHBOURS = 48
_LEAST_SHARE = 0.01
_COLUMNS = 256


def information(adjacency: sparse.csr_array) -> Floats:
    """1 / the sum of the effective resistances to the others in the largest component.

    Proteins of other components get NaN.
    """
    components = Components(adjacency)
    members = components.members(int(components.sizes.argmax()))
    score = np.full(adjacency.shape[0], np.nan)
    if len(members) > 1:
        diagonal, row_sums = _inverse(induced(adjacency, members))
        score[members] = 1 / (len(members) * diagonal + diagonal.sum() - 2 * row_sums)
    return score


def _inverse(conductance: sparse.csr_array) -> Floats:
    """G's diagonal and its row sums, as two rows."""
    size = conductance.shape[0]
    found = np.zeros((2, size))
    # Each protein's potential as a mean of the potentials of those that are left.
    potential = sparse.eye_array(size, format="csr")
    rng = np.random.default_rng(0)
    with step("Eliminating proteins of low degree"):
        while (left := conductance.shape[0]) > 1:
            chosen = _independent(conductance, rng)
            if chosen.sum() < _LEAST_SHARE * left:
                break
            links = conductance[chosen][:, ~chosen]
            strength = links.sum(axis=1)
            leaving = potential[:, chosen]
            found[0] += leaving.power(2) @ (1 / strength)
            found[1] += leaving @ (leaving.sum(axis=0) / strength)
            shares = sparse.diags_array(1 / strength) @ links
            potential = potential[:, ~chosen] + leaving @ shares
            # Loops carry no current. With them dropped, no step subtracts and digits are kept.
            bridged = links.T.tocsr() @ shares
            bridged -= sparse.diags_array(bridged.diagonal())
            conductance = conductance[~chosen][:, ~chosen] + bridged
    return found + _core(conductance, potential) if left > 1 else found


def _independent(conductance: sparse.csr_array, rng: np.random.Generator) -> Flags:
    """Proteins with few neighbours, and fewer than any of those has. Ties are drawn by lot."""
    degree = np.diff(conductance.indptr)
    key = degree + rng.permutation(len(degree)) / len(degree)
    lowest = np.minimum.reduceat(key[conductance.indices], conductance.indptr[:-1])
    return (key < lowest) & (degree <= _MOST_NEIGHBOURS)


def _core(conductance: sparse.csr_array, potential: sparse.csr_array) -> Floats:
    """The core's term of `_inverse`, with its best-connected protein grounded."""
    strength = conductance.sum(axis=1)
    free = np.argsort(strength, kind="stable")[:-1]
    size = potential.shape[0]
    require_memory(
        4.0 * len(free) ** 2 + 8.0 * cores() * size * min(len(free), _COLUMNS),
        f"ic, on a dense core of {len(free):,} proteins,",
        "Leave it out, or keep fewer interactions with --min-score.",
    )
    panels = _inverse_root(induced(sparse.diags_array(strength) - conductance, free))
    potential = potential[:, free]

    def term(panel: Floats) -> Floats:
        part = potential[:, : len(panel)] @ panel
        return np.stack([np.einsum("ij,ij->i", part, part), np.einsum("ij,j", part, part.sum(0))])

    return sum(in_threads(term, panels, "Summing resistances"), np.zeros((2, size)))


def _inverse_root(matrix: sparse.csr_array) -> list[Floats]:
    """The upper triangular X with X·Xᵀ = matrix⁻¹, in panels of columns that end at the diagonal.

    Each panel comes from those before it and a few sparse rows. That takes half the arithmetic
    and half the memory of LAPACK's dpotrf and dtrtri on the whole matrix, and OpenBLAS's threaded
    dpotrf crashes at 20,000 rows on some processors.
    """
    size = matrix.shape[0]
    panels: list[Floats] = []
    with (
        step(f"Inverting a core of {size:,} proteins", size**3) as advance,
        # Threads of our own share the sparse products too, and always add in the same order.
        threadpool_limits(1, user_api="blas"),
        ThreadPoolExecutor(cores()) as pool,
    ):
        for first in range(0, size, _COLUMNS):
            last = min(first + _COLUMNS, size)
            rows = matrix[first:last]
            schur = rows[:, first:last].toarray()
            above = np.zeros((first, last - first))
            for on_corner, on_above in pool.map(partial(_effect, rows), panels):
                schur -= on_corner
                above[: len(on_above)] -= on_above
            corner = np.linalg.inv(np.linalg.cholesky(schur, upper=True))
            panels.append(np.vstack([above @ corner, corner]))
            advance(last**3 - first**3)
    return panels


def _effect(rows: sparse.csr_array, panel: Floats) -> tuple[Floats, Floats]:
    """What a finished panel takes from the diagonal block of `rows`, and from the part above."""
    coupling = rows[:, : len(panel)] @ panel
    return coupling @ coupling.T, panel @ coupling.T
