"""Data sets as networkx graphs and back, and networks to test on."""

import networkx as nx
import numpy as np
from hypothesis import strategies as st

import esscli
from esscli.core.dataset import Dataset, simple_edges


def to_graph(dataset):
    graph = nx.empty_graph(len(dataset.proteins))
    graph.add_edges_from(dataset.edges.tolist())
    return graph


def from_graph(graph, **inputs):
    """A data set whose proteins are the graph's nodes, in the graph's order."""
    graph = nx.convert_node_labels_to_integers(graph)
    proteins = tuple(f"P{node:05d}" for node in graph)
    edges = simple_edges([u for u, _ in graph.edges], [v for _, v in graph.edges])
    return Dataset("graph", proteins, edges, **inputs)


def scores(dataset, method, **parameters):
    return esscli.rank(dataset, method, **parameters).score


def correlation(dataset, u, v):
    """Pearson's correlation of two proteins, by the book."""
    x, y = dataset.expression.values[[u, v]]
    return np.corrcoef(x, y)[0, 1] if np.ptp(x) > 0 and np.ptp(y) > 0 else 0.0


def clustered(size, seed=0):
    """Hubs, triangles and leaves, as in a real network."""
    graph = nx.powerlaw_cluster_graph(size, 4, 0.6, seed=seed)
    anchors = np.random.default_rng(seed).integers(size, size=size // 4)
    graph.add_edges_from((anchor, size + leaf) for leaf, anchor in enumerate(anchors.tolist()))
    return graph


def mirrored(graph, anchor=0):
    """Two copies of a graph, joined at `anchor`: nodes k and k + len(graph) are symmetric."""
    both = nx.disjoint_union(graph, graph)
    both.add_edge(anchor, anchor + len(graph))
    return both


_pieces = st.builds(
    nx.gnp_random_graph, st.integers(1, 24), st.floats(0.03, 0.8), seed=st.integers(0, 2**16)
)
graphs = st.lists(_pieces, min_size=1, max_size=3).map(nx.disjoint_union_all)
