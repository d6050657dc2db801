"""A graph written in a released format opens, whole. The files in formats/ never change."""

import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from esscli.core.errors import GraphError
from esscli.cypher import schema
from tests.graph.states import assert_same, everything, value
from tests.graph.test_exploring import bow_tie
from tests.graph.test_loading import terms

FORMATS = Path(__file__).parent / "formats"


def put(graph, version):
    saved = json.loads((FORMATS / f"{version}.json").read_text())
    schema.ensure(graph._database)
    graph.query(
        """
        UNWIND $nodes AS node
        CREATE (n:$(node[0]))
        SET n = node[1]
        SET n.loaded_at = datetime(node[1].loaded_at), n.finished_at = datetime(node[1].finished_at)
        WITH collect(n) AS nodes
        UNWIND $relationships AS link
        WITH nodes[link[0]] AS a, nodes[link[2]] AS b, link
        CREATE (a)-[r:$(link[1])]->(b)
        SET r = link[3]
        """,
        saved,
        write=True,
    )


@pytest.mark.parametrize("version", range(1, schema.FORMAT_VERSION + 1))
def test_a_released_format_opens_whole(graph, version):
    put(graph, version)
    given = replace(bow_tie(), confidence=np.arange(13) / 16)
    dataset = graph.dataset("bow")
    assert_same(dataset, replace(given, annotations=(*given.annotations, terms(given))))
    assert dataset.reports[0].dropped == {"repeated": 1}
    assert graph.proteins()["copies"].dropna().to_dict() == {2: 7}
    for stored in graph.rankings():
        again = graph.rank(stored.method, write=False, **stored.parameters)
        np.testing.assert_allclose(stored.score, again.score)
        assert stored.to_frame().columns.equals(again.to_frame().columns)
    assert graph.runs()["name"].tolist() == ["fdp", "poem"]
    assert graph.modules()["similar"].sum() == 7

    assert graph.load(given).cleared == ()
    graph.rank("poem")
    assert value(graph, "MATCH (:Drug)-[:TARGETS]->(p) RETURN [p.note, p.poem_rank]") == ["mine", 1]


def test_a_newer_format_is_refused_by_name(graph):
    put(graph, 1)
    graph.query("MATCH (d:Dataset) SET d.format_version = 99", write=True)
    before = everything(graph)
    for attempt in (
        graph.dataset,
        graph.rank,
        lambda: graph.load(bow_tie()),
        lambda: graph.drop("bow"),
    ):
        with pytest.raises(GraphError, match=r"bow is stored in graph format 99.*Upgrade esscli"):
            attempt()
    assert everything(graph) == before
