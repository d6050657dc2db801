"""A few vectors that can stand in for the fused matrix in every walk from one prior."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from esscli.analysis.walk import walk
from esscli.core.dataset import Floats
from esscli.core.progress import step

HIGHEST_ALPHA = 0.99

_PRECISION = 1e-13
# Even if the eigenvalues fill -1 to 1, about 230 vectors reach that precision.
_MOST_VECTORS = 300


@dataclass(frozen=True, eq=False)
class Projection:
    """The transition matrix H on the space that o, H·o, H²·o and so on span, o being the prior.

    No walk from o leaves that space, so the dense matrix need not be kept to try another alpha.

    Attributes:
        basis: Vectors by proteins. The first is o.
        transition: H in that basis.
    """

    basis: Floats
    transition: Floats

    def walk(self, alpha: float, steps: int | None = None) -> Floats:
        """The walk with restart at the prior: see `esscli.analysis.walk.walk`."""
        mix = walk(self.transition, np.eye(1, len(self.basis))[0], alpha, steps)
        return np.maximum(np.einsum("k,kn->n", mix, self.basis), 0.0)


def project(product: Callable[[Floats], Floats], sums: Floats, prior: Floats) -> Projection:
    """Lanczos' method on H·x = product(x) / sums, until the slowest walk has settled.

    `product` is symmetric, so H is too in the inner product that `sums` weigh. An empty row's
    sum must be given as 1. The sums use einsum because BLAS adds in an order that depends on
    its threads.
    """
    basis = np.zeros((_MOST_VECTORS + 1, len(prior)))
    transition = np.zeros((_MOST_VECTORS + 1, _MOST_VECTORS))
    basis[0] = prior
    weights = sums / np.sum(sums * prior**2)
    pivot, residual, length = 1.0, 1.0, 0.0
    with step("Walking the fused network"):
        for count in range(1, _MOST_VECTORS + 1):
            vector, known = product(basis[count - 1]) / sums, basis[:count]
            # One pass leaves rounding errors along the known vectors, and later steps magnify them.
            for _ in range(2):
                along = np.einsum("kn,n->k", known, weights * vector)
                vector -= np.einsum("k,kn->n", along, known)
                transition[:count, count - 1] += along
            diagonal = transition[count - 1, count - 1]
            pivot = 1 / HIGHEST_ALPHA - diagonal - length**2 / pivot
            length = np.sqrt(np.sum(weights * vector**2))
            residual *= length / pivot
            if residual < _PRECISION:
                break
            basis[count], transition[count, count - 1] = vector / length, length
    return Projection(basis[:count].copy(), transition[:count, :count])
