"""The local baselines against literal versions and hand work, and every baseline on real data."""

from dataclasses import replace

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from scipy.stats import rankdata

import esscli
from esscli.core.dataset import Activity, Expression
from tests.analysis.graphs import correlation, scores, to_graph
from tests.builders import datasets, from_pairs

NAN = np.nan


def shared(graph, u, v):
    return len(nx.common_neighbors(graph, u, v))


def ecc(graph, u, v):
    z = shared(graph, u, v)
    return z / min(graph.degree[u] - 1, graph.degree[v] - 1) if z else 0


def over_edges(graph, term):
    return np.array([sum(term(u, v) for v in graph[u]) for u in graph], dtype=float)


def literal(dataset):
    graph = to_graph(dataset)
    degree, clustering = graph.degree, nx.clustering(graph)
    counts = np.nan_to_num(dataset.orthologs)

    def pcc(u, v):
        return correlation(dataset, u, v)

    transition = np.zeros((len(graph), len(graph)))
    for u, v in graph.edges:
        transition[u, v] = transition[v, u] = ecc(graph, u, v)
    transition /= np.maximum(transition.sum(axis=1, keepdims=True), 1e-300)
    active = nx.empty_graph(len(graph))
    for pairs in dataset.activity.subnetworks:
        active.add_edges_from(pairs.tolist())
    scored = np.array([1 if active.degree[u] else NAN for u in active])
    wdc = over_edges(graph, lambda u, v: (ecc(graph, u, v) + pcc(u, v)) / 2)
    return {
        "dc": [degree[u] for u in graph],
        "nc": over_edges(graph, lambda u, v: ecc(graph, u, v)),
        "lac": [2 * graph.subgraph(graph[u]).size() / max(degree[u], 1) for u in graph],
        "pec": over_edges(
            graph, lambda u, v: (shared(graph, u, v) + 1) / min(degree[u], degree[v]) * pcc(u, v)
        ),
        "coewc": over_edges(graph, lambda u, v: pcc(u, v) * clustering[v]),
        "wdc": wdc,
        "ion": np.linalg.solve(2 * np.eye(len(graph)) - transition, counts / counts.max()),
        "appin-dc": scored * [active.degree[u] for u in active],
        "appin-nc": scored * over_edges(active, lambda u, v: ecc(active, u, v)),
        "orthologs": counts,
        "rank-sum": rankdata(counts) + rankdata(wdc.round(10)),
    }


@given(datasets)
def test_baselines_are_their_definitions(dataset):
    for method, expected in literal(dataset).items():
        np.testing.assert_allclose(scores(dataset, method), expected, atol=1e-10, err_msg=method)


@pytest.mark.parametrize(
    ("method", "expected"),
    [
        ("dc", [2, 2, 3, 1]),
        ("nc", [2, 2, 2, 0]),
        ("lac", [1, 1, 2 / 3, 0]),
        ("pec", [0, 0, -2, 0]),
        ("coewc", [2 / 3, 2 / 3, -2, 0]),
        ("wdc", [1, 1, 0, 0]),
        ("ion", [0.6, 0.2, 0.2, 0.25]),
        ("appin-dc", [NAN, 1, 2, 1]),
        ("appin-nc", [NAN, 0, 0, 0]),
        ("orthologs", [4, 0, 0, 2]),
        ("rank-sum", [7.5, 5, 3, 4.5]),
    ],
)
def test_a_triangle_with_a_tail_by_hand(method, expected):
    """A and B rise together, C falls, and D is constant. C is active with B, and then with D."""
    paw = from_pairs("AB AC BC CD")
    times = ("early", "middle", "late")
    flags = np.array([[0, 0, 1], [1, 0, 0], [1, 1, 0], [0, 1, 0]], dtype=bool)
    paw = replace(
        paw,
        expression=Expression(np.array([[1.0, 2, 3], [2, 4, 6], [3, 2, 1], [5, 5, 5]]), times),
        activity=Activity.induced(times, flags, paw.edges),
        orthologs=np.array([4, 0, NAN, 2]),
    )
    np.testing.assert_allclose(scores(paw, method), expected, rtol=1e-12)


@pytest.mark.parametrize(
    ("example", "method", "counts"),
    [
        ("yeast-dip", "poem", [80, 144, 209, 258, 312, 351]),
        ("yeast-krogan", "poem", [69, 135, 187, 236, 278, 325]),
        ("yeast-dip", "ion", [78, 150, 216, 280, 326, 374]),
        ("yeast-dip", "nc", [55, 126, 182, 230, 279, 309]),
        ("yeast-dip", "pec", [77, 139, 201, 248, 289, 327]),
        ("yeast-dip", "coewc", [74, 145, 205, 257, 301, 342]),
        ("yeast-dip", "wdc", [69, 133, 192, 248, 300, 340]),
        ("yeast-dip", "dc", [46, 82, 115, 158, 201, 251]),
        ("yeast-dip", "bc", [44, 77, 112, 145, 177, 220]),
        ("yeast-dip", "cc", [41, 79, 117, 153, 189, 228]),
        ("yeast-dip", "sc", [37, 77, 119, 158, 192, 221]),
        ("yeast-dip", "ec", [37, 77, 119, 158, 192, 221]),
        ("yeast-dip", "ic", [44, 80, 118, 161, 207, 251]),
        ("yeast-dip", "lac", [59, 120, 176, 228, 266, 306]),
        ("yeast-dip", "appin-dc", [55, 111, 170, 219]),
        ("yeast-dip", "appin-nc", [80, 147, 197, 252]),
        ("yeast-dip", "orthologs", [70, 135, 194, 256, 309, 356]),
        ("yeast-dip", "rank-sum", [86, 166, 230, 293, 346, 395]),
    ],
)
def test_essential_proteins_in_each_top_hundred(real, example, method, counts):
    dataset = real(example)
    found = np.cumsum(dataset.essential[esscli.rank(dataset, method).order] == 1)
    assert found[99::100][: len(counts)].tolist() == counts
