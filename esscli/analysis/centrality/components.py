"""The connected components of a network."""

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse import csgraph


class Components:
    """Components, numbered in the order of their first proteins.

    Attributes:
        label: Each protein's component.
        sizes: Each component's number of proteins.
        order: The proteins, component by component.
        starts: Where each component starts in `order`.
    """

    def __init__(self, adjacency: sparse.csr_array) -> None:
        self.label = csgraph.connected_components(adjacency, directed=False)[1]
        self.sizes = np.bincount(self.label)
        self.order = np.argsort(self.label, kind="stable")
        self.starts = np.cumsum(self.sizes) - self.sizes

    def members(self, component: int) -> NDArray[np.intp]:
        """The proteins of one component."""
        return self.order[self.starts[component] :][: self.sizes[component]]


def induced(matrix: sparse.csr_array, members: NDArray[np.intp]) -> sparse.csr_array:
    """The rows and columns of `members`, in that order."""
    return matrix[members][:, members]
