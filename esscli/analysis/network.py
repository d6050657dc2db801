"""A simple, undirected network, and its local measures."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from esscli.core.dataset import Floats, Pairs

_BLOCK = 1 << 15


class Network:
    """`size` proteins, and their interactions as `simple_edges` gives them."""

    def __init__(self, size: int, edges: Pairs) -> None:
        self.size = size
        self.edges = edges
        self.u, self.v = np.ascontiguousarray(edges.T)

    def matrix(self, weights: Floats) -> sparse.csr_array:
        """The symmetric matrix with one weight per interaction."""
        ends = np.concatenate([self.v, self.u]), np.concatenate([self.u, self.v])
        return sparse.csr_array((np.tile(weights, 2), ends), shape=(self.size, self.size))

    def total(self, weights: Floats) -> Floats:
        """Each protein's sum of the weights of its interactions."""
        sums = np.bincount(self.u, weights, self.size) + np.bincount(self.v, weights, self.size)
        return sums.astype(float, copy=False)

    @cached_property
    def adjacency(self) -> sparse.csr_array:
        return self.matrix(np.ones(len(self.edges)))

    @cached_property
    def degree(self) -> NDArray[np.int64]:
        return np.bincount(self.edges.ravel(), minlength=self.size)

    @cached_property
    def common(self) -> Floats:
        """z(u, v): the number of neighbours that the ends of each interaction share."""
        rows = self.adjacency
        shared = np.zeros(len(self.edges))
        for start in range(0, len(shared), _BLOCK):
            block = slice(start, start + _BLOCK)
            shared[block] = rows[self.u[block]].multiply(rows[self.v[block]]).sum(axis=1)
        return shared

    @cached_property
    def ecc(self) -> Floats:
        """The edge clustering coefficient z / min(d(u) - 1, d(v) - 1); 0 when z is 0."""
        possible = np.minimum(self.degree[self.u], self.degree[self.v]) - 1
        return self.common / np.maximum(possible, 1)

    def correlation(self, profiles: Floats) -> Floats:
        """Pearson's correlation per interaction; 0 where a profile is absent or constant."""
        varies = profiles.max(axis=1) > profiles.min(axis=1)
        unit = np.zeros_like(profiles)
        centred = profiles[varies] - profiles[varies].mean(axis=1, keepdims=True)
        unit[varies] = centred / np.linalg.norm(centred, axis=1, keepdims=True)
        result = np.empty(len(self.edges))
        for start in range(0, len(result), _BLOCK):
            block = slice(start, start + _BLOCK)
            result[block] = np.einsum("ij,ij->i", unit[self.u[block]], unit[self.v[block]])
        return result
