"""Every statement reaches proteins through the index, and none scans the whole graph."""

from importlib.resources import files

import neo4j
import pytest

from esscli.cypher import library
from esscli.cypher.runner import statement
from esscli.loaders.synthetic import generate
from tests.builders import random_dataset

STATEMENTS = {
    path.name: statement(path.name.removesuffix(".cypher"))
    for path in (files("esscli.cypher") / "queries").iterdir()
    if "MATCH" in path.read_text()
} | {name: library.get(name).text for name in library.names()}


def operators(plan):
    yield plan["operatorType"].partition("@")[0], plan["args"].get("Details", "")
    for child in plan.get("children", ()):
        yield from operators(child)


@pytest.mark.parametrize(("large", "sampled"), [(False, True), (True, False), (True, True)])
def test_no_statement_scans_proteins(graph, large, sampled):
    # Just after a first load, the planner still takes the index for empty.
    graph.load(random_dataset(1, size=4))
    graph.drop("random")
    graph.query("CALL db.prepareForReplanning()", write=True)
    graph.load(generate() if large else random_dataset(1, size=4))
    if large and sampled:
        graph.rank("poem")
    refresh = "prepareForReplanning" if sampled else "clearQueryCaches"
    graph.query(f"CALL db.{refresh}()", write=True)
    connection, scans = graph.connection, {}
    auth = connection.username, connection.password
    with neo4j.GraphDatabase.driver(
        connection.uri, auth=auth, notifications_min_severity="OFF"
    ) as driver:
        for name, text in STATEMENTS.items():
            for operator, details in operators(
                driver.execute_query(f"EXPLAIN {text}").summary.plan
            ):
                broad = "All" in operator or "Protein" in details or "Relationship" in operator
                if operator.endswith("Scan") and broad and "FORMERLY" not in details:
                    scans[name] = operator, details
    assert len(STATEMENTS) > 40
    assert scans == {}
