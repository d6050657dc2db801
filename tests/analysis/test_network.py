"""Triangles, correlations and the walk, which several methods share."""

import networkx as nx
import numpy as np
import pytest
from hypothesis import given

from esscli.analysis.network import Network
from esscli.analysis.walk import ortholog_prior, walk
from esscli.core.errors import InputError
from tests.analysis.graphs import clustered, from_graph, graphs
from tests.builders import from_pairs


def network_of(dataset):
    return Network(len(dataset.proteins), dataset.edges)


def assert_counts_shared_neighbours(graph):
    network = network_of(from_graph(graph))
    matrix = nx.to_numpy_array(graph)
    np.testing.assert_array_equal(network.common, (matrix @ matrix)[network.u, network.v])


@given(graphs)
def test_shared_neighbours(graph):
    assert_counts_shared_neighbours(graph)


@pytest.mark.parametrize("graph", [clustered(900), nx.gnp_random_graph(200, 0.6, seed=1)])
def test_shared_neighbours_over_many_blocks(graph):
    assert len(list(network_of(from_graph(graph)).triangles.blocks("Listing"))) > 3
    assert_counts_shared_neighbours(graph)


def test_edge_clustering_by_hand():
    network = network_of(from_pairs("AB AC BC BD CE"))
    assert network.ecc.tolist() == [1, 1, 0.5, 0, 0]


@pytest.mark.parametrize("unit", [1e-200, 1e-3, 1, 1e200])
def test_correlation_is_zero_without_variation_in_any_unit(unit):
    profiles = [[1, 2, 3], [3, 2, 1], [5, 5, 5], [np.nan] * 3, [0.3, 0.3, 0.1 + 0.2], [7, 1, 7]]
    found = network_of(from_pairs("AB AC AD AE AF")).correlation(np.array(profiles) * unit)
    assert found[0] == pytest.approx(-1)
    assert found[1:].tolist() == [0, 0, 0, 0]


def test_weights_that_cancel_sum_to_exactly_zero():
    star = network_of(from_pairs("AB AC AD"))
    assert star.signed_total(np.array([0.1, 0.2, -0.3])).tolist() == [0, 0.1, 0.2, -0.3]


@pytest.mark.parametrize("alpha", [0, 0.5, 0.99])
def test_the_walk_solves_its_equation(alpha):
    rng = np.random.default_rng(0)
    transition, prior = rng.dirichlet(np.ones(9), 9), rng.random(9)
    expected = np.linalg.solve(np.eye(9) - alpha * transition, (1 - alpha) * prior)
    np.testing.assert_allclose(walk(transition, prior, alpha), expected, rtol=1e-12)


def test_the_walk_stops_when_told():
    swap = np.array([[0.0, 1], [1, 0]])
    assert walk(swap, np.array([1.0, 0]), 0.5, steps=2).tolist() == [0.75, 0.25]


def test_a_prior_needs_a_positive_count():
    with pytest.raises(InputError, match="ortholog count above 0"):
        ortholog_prior(np.array([0, np.nan]))
