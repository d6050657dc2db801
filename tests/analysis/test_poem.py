"""POEM against cases worked by hand, a literal version, and the counts on real data."""

from dataclasses import replace
from fractions import Fraction

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import esscli
from esscli.analysis.modules import Candidates
from esscli.analysis.network import Network
from esscli.core.dataset import Expression
from tests.analysis.graphs import clustered, correlation, from_graph, graphs, to_graph
from tests.builders import datasets, from_pairs

K4 = "AB AC AD BC BD CD"


def literal_modules(weights, act):
    """{(seed, member): weighted degree}. It is exact if the weights and `act` are fractions."""
    graph = nx.Graph((u, v, {"weight": w}) for (u, v), w in weights.items() if w != 0)

    def within(v, members):
        return sum(graph[v][other]["weight"] for other in graph[v] if other in members)

    whole = {v: within(v, graph) for v in graph}
    tagged, found = set(), {}
    for seed in sorted(graph, key=lambda v: (-round(whole[v] / (graph.degree[v] + 1), 12), v)):
        if seed in tagged:
            continue
        candidate = {seed, *graph[seed]}
        gone = {v for v in graph[seed] if whole[v] == 0 or within(v, candidate) / whole[v] <= act}
        tagged |= gone
        if len(module := candidate - gone) > 3:
            found |= {(seed, v): float(within(v, module)) for v in module}
    return found


def literal_weights(dataset):
    graph, weights = to_graph(dataset), {}
    for u, v in dataset.edges.tolist():
        z = len(nx.common_neighbors(graph, u, v))
        topology = z**2 / ((graph.degree[u] - 1) * (graph.degree[v] - 1)) if z else 0
        weights[u, v] = topology + correlation(dataset, u, v)
    return weights


def memberships(found):
    pairs = zip(found.modules.seed.tolist(), found.modules.member.tolist(), strict=True)
    return dict(zip(pairs, found.modules.weighted_degree.tolist(), strict=True))


def assert_matches(found, expected):
    assert memberships(found) == pytest.approx(expected, abs=1e-9)
    for protein, score in enumerate(found.score):
        mine = [degree for (_, member), degree in expected.items() if member == protein]
        assert score == pytest.approx(sum(mine) if mine else np.nan, abs=1e-9, nan_ok=True)
        assert found.parts["modules"][protein] == len(mine)
        assert found.parts["hub_class"][protein] == {0: None, 1: "party"}.get(len(mine), "date")


def with_profiles(dataset, values):
    values = np.array(values, dtype=float)
    return replace(dataset, expression=Expression(values, tuple(map(str, range(values.shape[1])))))


def test_each_member_of_a_clique_seeds_the_same_module():
    ranking = esscli.rank(with_profiles(from_pairs(f"{K4} XY"), [[1, 2, 4]] * 6), "poem")
    # Each edge of the clique weighs 2² / (2·2) + 1, and each protein has 3 in each of 4 modules.
    np.testing.assert_allclose(ranking.edge_weight, [2] * 6 + [1])
    np.testing.assert_allclose(ranking.score, [24] * 4 + [np.nan] * 2)
    assert ranking.parts["hub_class"].tolist() == ["date"] * 4 + [None] * 2


def test_a_module_needs_four_members():
    assert np.isnan(esscli.rank(from_pairs("AB AC BC"), "naive-poem").score).all()
    star = esscli.rank(from_pairs("AB AC AD"), "naive-poem")
    assert star.score.tolist() == [3, 1, 1, 1]
    assert star.parts["hub_class"].tolist() == ["party"] * 4


@pytest.mark.parametrize(("act", "seeds"), [(0.24, [0, 1]), (0.25, [0])])
def test_a_protein_at_the_threshold_is_removed_and_cannot_seed(act, seeds):
    # Two hubs of degree 4: each has a quarter of its weight in the other's neighbourhood.
    ranking = esscli.rank(from_pairs("AB AC AD AE BF BG BH"), "naive-poem", act=act)
    assert np.unique(ranking.modules.seed).tolist() == seeds


def test_an_interaction_whose_terms_cancel_is_dropped():
    profiles = np.array([[0.3, 0.1, 0.7]] * 3 + [[0.7, 0.9, 0.3]]) * 1.1
    ranking = esscli.rank(with_profiles(from_pairs(K4), profiles), "poem")
    np.testing.assert_allclose(ranking.edge_weight, [2, 2, np.nan, 2, np.nan, np.nan])
    assert len(ranking.modules) == 0


@given(datasets, st.sampled_from([0, 0.1, 0.37, 1]))
def test_poem_is_the_literal_method(dataset, act):
    weights = literal_weights(dataset)
    ranking = esscli.rank(dataset, "poem", act=act)
    np.testing.assert_allclose(np.nan_to_num(ranking.edge_weight), [*weights.values()], atol=1e-12)
    # As fractions, sums that ought to cancel do.
    exact = {pair: Fraction(weight).limit_denominator(10**7) for pair, weight in weights.items()}
    assert_matches(ranking, literal_modules(exact, Fraction(str(act))))


@given(graphs, st.sampled_from(["0", "0.1", "0.25", "0.5", "1"]), st.integers(0, 2**16))
def test_rounding_decides_nothing_where_tenths_cancel_and_tie(graph, act, seed):
    dataset = from_graph(graph)
    tenths = np.random.default_rng(seed).integers(-3, 5, len(dataset.edges))
    found = Candidates(Network(len(graph), dataset.edges), tenths / 10).scores(float(act))
    pairs = zip(dataset.edges.tolist(), tenths.tolist(), strict=True)
    exact = {(u, v): Fraction(weight, 10) for (u, v), weight in pairs}
    assert_matches(found, literal_modules(exact, Fraction(act)))


def test_naive_poem_is_the_literal_method_over_many_blocks():
    graph = clustered(600)
    expected = literal_modules(dict.fromkeys(graph.edges, 1), 0.1)
    assert_matches(esscli.rank(from_graph(graph), "naive-poem"), expected)


@pytest.mark.parametrize("samples", [2, 3, 12])
@pytest.mark.parametrize("act", [0, 0.1, 0.5])
def test_units_of_expression_change_no_module_and_no_rank(samples, act):
    # With few samples and few values, many correlations are exactly 0, ½ or 1 in size.
    dataset = from_graph(clustered(400))
    values = np.random.default_rng(0).integers(1, 4, (len(dataset.proteins), samples)) / 10
    plain = esscli.rank(with_profiles(dataset, values), "poem", act=act)
    scaled = esscli.rank(with_profiles(dataset, values[:, ::-1] * 1000), "poem", act=act)
    assert memberships(scaled).keys() == memberships(plain).keys()
    np.testing.assert_array_equal(scaled.rank, plain.rank)


@pytest.mark.parametrize(
    ("example", "act", "party", "date"),
    [("yeast-dip", 0.1, 1066, 1663), ("yeast-krogan", 0, 938, 1538)],
)
def test_hub_classes_on_real_data(real, example, act, party, date):
    classes = esscli.rank(real(example), "poem", act=act).parts["hub_class"].tolist()
    assert (classes.count("party"), classes.count("date")) == (party, date)


@pytest.mark.parametrize(("example", "modules"), [("yeast-dip", 1074), ("yeast-krogan", 809)])
def test_modules_on_real_data(real, example, modules):
    assert len(esscli.rank(real(example), "poem").modules) == modules
