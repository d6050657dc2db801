"""A simple, undirected network, and its local measures."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from esscli.analysis.triangles import Triangles
from esscli.core.dataset import Floats, Pairs

NOISE = 1e-12

_BLOCK_VALUES = 1 << 16


def denoise(values: Floats, scale: Floats | float = 1.0) -> Floats:
    """Set to 0 what is only the rounding error left when terms of size `scale` cancel.

    >>> denoise(np.array([0.1 + 0.2 - 0.3, 1e-6])).tolist()
    [0.0, 1e-06]
    """
    return np.where(np.abs(values) <= NOISE * scale, 0.0, values)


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

    def signed_total(self, weights: Floats) -> Floats:
        """`total` for weights near 1 of either sign: exactly 0 where they cancel."""
        return denoise(self.total(weights), np.sqrt(self.degree))

    @cached_property
    def adjacency(self) -> sparse.csr_array:
        return self.matrix(np.ones(len(self.edges)))

    @cached_property
    def degree(self) -> NDArray[np.int64]:
        return np.bincount(self.edges.ravel(), minlength=self.size)

    @cached_property
    def triangles(self) -> Triangles:
        return Triangles(self.edges, self.degree)

    @cached_property
    def common(self) -> Floats:
        """z(u, v): the number of neighbours that the ends of each interaction share."""
        per_arc = np.zeros(len(self.edges))
        for sides in self.triangles.blocks("Counting shared neighbours"):
            for side in sides:
                np.add.at(per_arc, side, 1.0)
        shared = np.empty_like(per_arc)
        shared[self.triangles.edge] = per_arc
        return shared

    @cached_property
    def ecc(self) -> Floats:
        """The edge clustering coefficient z / min(d(u) - 1, d(v) - 1); 0 when z is 0."""
        possible = np.minimum(self.degree[self.u], self.degree[self.v]) - 1
        return self.common / np.maximum(possible, 1)

    def correlation(self, profiles: Floats) -> Floats:
        """Pearson's correlation per interaction; 0 where a profile is absent or constant."""
        high, low = profiles.max(axis=1), profiles.min(axis=1)
        varies = high - low > NOISE * np.abs(high)
        centred = profiles[varies] / (high - low)[varies, None]
        centred -= centred.mean(axis=1, keepdims=True)
        unit = np.zeros(profiles.shape)
        unit[varies] = centred / np.linalg.norm(centred, axis=1, keepdims=True)
        result = np.empty(len(self.edges))
        rows = _BLOCK_VALUES // profiles.shape[1] + 1
        for start in range(0, len(result), rows):
            block = slice(start, start + rows)
            result[block] = np.einsum("ij,ij->i", unit[self.u[block]], unit[self.v[block]])
        return denoise(result)
