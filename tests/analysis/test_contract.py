"""What every registered method must do."""

from dataclasses import replace
from functools import cache

import networkx as nx
import numpy as np
import pytest

import esscli
from esscli.analysis import registry
from esscli.core.dataset import Activity
from esscli.core.errors import EsscliError, MissingInputError
from esscli.loaders.synthetic import generate
from tests.analysis.graphs import from_graph
from tests.builders import random_dataset

pytestmark = pytest.mark.parametrize(
    "method", [*map(registry.get, registry.names())], ids=lambda m: m.name
)

WITHOUT = {
    "expression": None,
    "activity": None,
    "orthologs": None,
    "essential": None,
    "annotations": (),
}


@cache
def full():
    """A data set with every input."""
    dataset = generate(proteins=150, interactions=600, hub_degree=30)
    flags = np.random.default_rng(0).random((150, 3)) < 0.5
    return replace(dataset, activity=Activity.induced(("a", "b", "c"), flags, dataset.edges))


@cache
def usual(name):
    return esscli.rank(full(), name)


def assert_well_formed(ranking, dataset):
    assert ranking.score.dtype == np.float64
    assert not np.isinf(ranking.score).any()
    for column in (ranking.score, *ranking.parts.values()):
        assert column.shape == (len(dataset.proteins),)
    if ranking.edge_weight is not None:
        assert ranking.edge_weight.shape == (len(dataset.edges),)


def assert_same(ranking, other):
    np.testing.assert_equal(ranking.score, other.score)
    np.testing.assert_equal(dict(ranking.parts), dict(other.parts))


def test_it_is_described(method):
    assert registry.get(method.name) is method
    assert method.summary and method.citation and method.compute.__doc__
    for parameter in method.parameters:
        assert parameter.help
        assert parameter.parse(parameter.default) == parameter.default


def test_it_tells_proteins_apart(method):
    ranking = usual(method.name)
    assert_well_formed(ranking, full())
    assert len(np.unique(ranking.score[~np.isnan(ranking.score)])) > 5


def test_it_is_deterministic_and_reads_only_what_it_declares(method):
    bare = replace(full(), **{key: WITHOUT[key] for key in WITHOUT.keys() - method.inputs})
    if "network" not in method.inputs:
        bare = replace(bare, edges=bare.edges[:0])
    assert_same(esscli.rank(bare, method.name), usual(method.name))


def test_labels_matter_only_if_it_declares_them(method):
    shuffled = replace(full(), essential=np.random.default_rng(0).permutation(full().essential))
    found = esscli.rank(shuffled, method.name).score
    assert np.array_equal(found, usual(method.name).score, equal_nan=True) != method.reads_labels


def test_it_names_what_it_lacks_and_does_without_the_rest(method):
    for need in WITHOUT.keys() & method.needs:
        with pytest.raises(MissingInputError, match=f"^{method.name} needs"):
            esscli.rank(replace(full(), **{need: WITHOUT[need]}), method.name)
    least = replace(full(), **{key: WITHOUT[key] for key in WITHOUT.keys() - method.needs})
    teacher = full() if method.reads_labels else None
    assert_well_formed(esscli.rank(least, method.name, train_on=teacher), least)


def test_sharing_work_with_the_others_changes_nothing(method):
    assert_same(together()[method.name], usual(method.name))


@cache
def together():
    return {ranking.name: ranking for ranking in esscli.rank_many(full(), registry.names()[::-1])}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "graph",
    [
        pytest.param(nx.path_graph(2), id="one interaction"),
        pytest.param(nx.complete_graph(3), id="triangle"),
        pytest.param(nx.complete_graph(6), id="clique"),
        pytest.param(nx.star_graph(7), id="star"),
        pytest.param(nx.complete_bipartite_graph(4, 5), id="no triangle"),
        pytest.param(nx.disjoint_union_all(map(nx.complete_graph, [2, 1, 4, 2, 4])), id="pieces"),
        pytest.param(nx.empty_graph(4), id="no interaction"),
    ],
)
def test_odd_networks_are_ranked_or_refused_with_a_message(method, graph):
    dataset, edges = random_dataset(1, size=len(graph)), from_graph(graph).edges
    activity = Activity.induced(dataset.activity.labels, dataset.activity.flags, edges)
    dataset = replace(dataset, edges=edges, activity=activity)
    try:
        ranking = esscli.rank(dataset, method.name)
    except EsscliError as error:
        assert str(error).endswith(".")
    else:
        assert_well_formed(ranking, dataset)
