"""The centralities against networkx, dense linear algebra and hand work."""

import math
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import networkx as nx
import numpy as np
import psutil
import pytest
from hypothesis import given
from joblib.externals.loky import ProcessPoolExecutor

import esscli
from esscli.analysis import threads
from esscli.core.errors import LimitError
from tests.analysis.graphs import clustered, from_graph, graphs, mirrored, scores
from tests.builders import from_pairs

METHODS = ["bc", "cc", "ec", "sc", "ic"]


def in_order(graph, found):
    return np.array([found.get(node, np.nan) for node in graph])


def dense_eigenvector(graph):
    values, vectors = np.linalg.eigh(nx.to_numpy_array(graph))
    leading = vectors[:, values > values[-1] - 1e-9]
    vector = leading @ leading.sum(axis=0)
    return vector / np.linalg.norm(vector)


def dense_subgraph(graph):
    """By scaling and squaring with no subtraction, so that small entries are exact too."""
    small = nx.to_numpy_array(graph) / 2**12
    result = identity = np.eye(len(graph))
    for order in range(10, 0, -1):
        result = identity + small @ result / order
    return np.log(np.diag(np.linalg.matrix_power(result, 2**12)))


def dense_information(graph):
    largest = graph.subgraph(max(nx.connected_components(graph), key=len))
    inverse = np.linalg.inv(nx.laplacian_matrix(largest).toarray() + 1.0)
    resistance = np.add.outer(np.diag(inverse), np.diag(inverse)) - 2 * inverse
    found = zip(largest, resistance.sum(axis=1), strict=True)
    return in_order(graph, {node: 1 / total for node, total in found if total})


def assert_agrees(graph, method):
    found = scores(from_graph(graph), method)
    if method == "ec":
        np.testing.assert_allclose(found, dense_eigenvector(graph), rtol=1e-7, atol=1e-11)
    elif method == "sc":
        np.testing.assert_allclose(found, dense_subgraph(graph), rtol=0, atol=1e-6)
    elif method == "ic":
        np.testing.assert_allclose(found, dense_information(graph), rtol=1e-9)
    else:
        peer = nx.betweenness_centrality if method == "bc" else nx.closeness_centrality
        np.testing.assert_allclose(found, in_order(graph, peer(graph)), rtol=1e-10)


@pytest.mark.parametrize("method", METHODS)
@given(graphs)
def test_random_networks_in_pieces(method, graph):
    assert_agrees(graph, method)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(
    "graph",
    [
        pytest.param(clustered(450), id="hubs"),
        pytest.param(nx.lollipop_graph(40, 230), id="clique with a long tail"),
        pytest.param(nx.barbell_graph(20, 110), id="far cliques"),
        pytest.param(nx.windmill_graph(5, 35), id="repeated eigenvalues"),
        pytest.param(nx.star_graph(200), id="star"),
        pytest.param(nx.cycle_graph(150), id="ring"),
        pytest.param(nx.grid_2d_graph(13, 12), id="grid"),
        pytest.param(nx.gnp_random_graph(140, 0.6, seed=0), id="dense"),
        pytest.param(nx.disjoint_union(clustered(120), clustered(120)), id="equal components"),
        pytest.param(nx.disjoint_union_all(map(nx.path_graph, [1, 2, 3, 7] * 25)), id="crumbs"),
    ],
)
def test_networks_that_are_hard(method, graph):
    assert_agrees(graph, method)


@pytest.mark.parametrize(
    ("method", "peer"),
    [
        ("ec", lambda graph: nx.eigenvector_centrality(graph, tol=1e-13, weight=None)),
        ("sc", lambda graph: {k: math.log(v) for k, v in nx.subgraph_centrality(graph).items()}),
        ("ic", nx.information_centrality),
    ],
)
def test_scales_are_those_of_networkx(method, peer):
    graph = nx.Graph(list(nx.karate_club_graph().edges))
    np.testing.assert_allclose(scores(from_graph(graph), method), in_order(graph, peer(graph)))


END, MIDDLE, PAIR = np.log([(np.cosh(2**0.5) + 1) / 2, np.cosh(2**0.5), np.cosh(1)])


@pytest.mark.parametrize(
    ("method", "expected"),
    [
        ("bc", [0, 1 / 6, 0, 0, 0]),
        ("cc", [1 / 3, 1 / 2, 1 / 3, 1 / 4, 1 / 4]),
        ("ec", [1 / 2, 2**-0.5, 1 / 2, 0, 0]),
        ("sc", [END, MIDDLE, END, PAIR, PAIR]),
        ("ic", [1 / 3, 1 / 2, 1 / 3, np.nan, np.nan]),
    ],
)
def test_a_path_beside_a_pair_by_hand(method, expected):
    np.testing.assert_allclose(scores(from_pairs("AB BC XY"), method), expected, rtol=1e-9)


def test_ic_with_a_core_of_several_panels():
    graph = nx.gnp_random_graph(600, 0.11, seed=0)
    graph.add_edges_from(clustered(700).edges)
    assert_agrees(graph, "ic")


def test_sc_does_not_overflow():
    found = scores(from_graph(nx.complete_graph(750)), "sc")
    np.testing.assert_allclose(found, 749 - math.log(750), rtol=0, atol=1e-6)


def test_sc_on_a_ring_too_long_for_its_eigenvalues_to_be_told_apart():
    found = scores(from_graph(nx.cycle_graph(2000)), "sc")
    np.testing.assert_allclose(found, math.log(np.i0(2)), rtol=0, atol=1e-6)


def test_ec_orders_a_tail_far_below_rounding_error():
    graph = nx.lollipop_graph(30, 40)
    found = scores(from_graph(graph), "ec")
    assert found[-1] < 1e-50
    ratios = nx.to_numpy_array(graph) @ found / found
    np.testing.assert_allclose(ratios, ratios[0], rtol=1e-9)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(
    ("half", "anchor"),
    [(clustered(500), 0), (clustered(500), 620), (nx.lollipop_graph(45, 30), 74)],
)
def test_symmetric_proteins_tie_exactly(method, half, anchor):
    found = scores(from_graph(mirrored(half, anchor)), method)
    np.testing.assert_array_equal(found[: len(half)], found[len(half) :])


@pytest.mark.parametrize("method", METHODS)
def test_threads_change_nothing(method, monkeypatch):
    dataset = from_graph(clustered(700))
    monkeypatch.setattr(threads, "cores", lambda: 1)
    alone = scores(dataset, method)
    monkeypatch.setattr(threads, "cores", lambda: 5)
    with ThreadPoolExecutor(2) as pool:
        for found in pool.map(scores, [dataset] * 2, [method] * 2):
            np.testing.assert_array_equal(found, alone)


def test_bc_runs_in_a_worker_process():
    with ProcessPoolExecutor(1) as pool:
        assert pool.submit(esscli.rank, from_pairs("AB BC CD DE"), "bc").result().order[0] == 2


def test_listing_methods_and_the_quick_ones_leave_numba_unloaded():
    program = (
        "import sys, esscli; from tests.builders import random_dataset; esscli.methods();"
        "esscli.rank_many(random_dataset(0), 'poem,nc,cc,ec,sc,ic');"
        "sys.exit('numba' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0


@pytest.mark.parametrize("method", ["bc", "ic"])
def test_a_job_that_cannot_fit_is_refused(method, monkeypatch):
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(available=1000))
    with pytest.raises(LimitError, match=r"proteins,? needs about .* GB"):
        scores(from_graph(nx.complete_graph(60)), method)


def test_bc_refuses_more_paths_than_a_float_can_count():
    layers = np.arange(4 * 520).reshape(-1, 4).tolist()
    graph = nx.Graph(
        (u, v) for at, layer in enumerate(layers[1:]) for u in layers[at] for v in layer
    )
    with pytest.raises(LimitError, match="shortest paths"):
        scores(from_graph(graph), "bc")
