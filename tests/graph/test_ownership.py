"""What users add to the graph is never read as input, changed or deleted."""

from dataclasses import replace

import pytest

from esscli.core.errors import ConfirmationNeededError, UserDataError
from tests.builders import random_dataset
from tests.graph.states import assert_same, everything, rewired, value, without

DATASET = random_dataset(1, density=0.3)
P = "MATCH (p:Protein {dataset: 'random', id: 'P00005'}) "


@pytest.fixture
def ranked(graph):
    graph.load(DATASET)
    graph.rank("poem")
    return graph


def test_look_alikes_are_not_read_or_touched(ranked):
    ranked.query(
        P + "MATCH (q:Protein {id: 'P00029'}) "
        "CREATE (p)-[:INTERACTS_WITH {active_at: [1]}]->(:Protein {dataset: 'random', id: 'own'}), "
        "(q)-[:INTERACTS_WITH {active_at: [1]}]->(p), (:Dataset {name: 'random'}), "
        "(p)-[:ACTIVE_AT]->(:TimePoint {dataset: 'random', index: 1}), "
        "(p)-[:MEMBER_OF]->(:Module {dataset: 'random', method: 'poem', id: 'P00005'})",
        write=True,
    )

    def theirs():
        return [line for line in everything(ranked) if '"esscli": true' not in line]

    added = theirs()
    assert len(added) == 8
    assert_same(ranked.dataset(), DATASET)
    ranked.load(random_dataset(2))
    ranked.rank("poem")
    assert theirs() == added
    ranked.drop("random", force=True)
    assert everything(ranked) == added[:4]


@pytest.mark.parametrize(
    "addition",
    [
        "SET p.note = 'mine'",
        "SET p:Favourite",
        "CREATE (:Drug)-[:TARGETS]->(p)",
        "MATCH (p)-[r:INTERACTS_WITH]-() SET r.checked = true",
    ],
)
def test_removing_a_protein_that_was_added_to_needs_consent(ranked, addition):
    ranked.query(P + addition, write=True)
    before = everything(ranked)
    with pytest.raises(ConfirmationNeededError, match="P00005"):
        ranked.load(without(DATASET, "P00005"))
    with pytest.raises(ConfirmationNeededError):
        ranked.drop("random")
    assert everything(ranked) == before
    assert ranked.load(without(DATASET, "P00005"), force=True).proteins_removed == 1
    assert value(ranked, "MATCH (d:Drug) RETURN count(d)") == ("Drug" in addition)


def test_a_property_of_the_users_is_not_taken_over(graph):
    unlabelled = replace(DATASET, essential=None)
    graph.load(unlabelled)
    graph.query(P + "SET p.essential = true, p.dc_score = 'mine'", write=True)
    graph.query(P + "MATCH (p)-[r:INTERACTS_WITH]-() SET r.poem_weight = 9", write=True)
    before = everything(graph)
    assert graph.dataset().essential is None
    for attempt in (
        lambda: graph.load(DATASET),
        lambda: graph.rank("dc"),
        lambda: graph.rank("poem"),
    ):
        with pytest.raises(UserDataError, match="You have set"):
            attempt()
    graph.load(unlabelled)
    assert everything(graph) == before


def test_an_identifier_that_the_user_has_taken_is_refused(graph):
    graph.query("CREATE (:Protein {dataset: 'random', id: 'P00005'})", write=True)
    with pytest.raises(UserDataError, match="P00005"):
        graph.load(DATASET)
    assert value(graph, "MATCH (n) RETURN count(n)") == 1


def test_additions_to_modules_and_time_points_outlive_them(ranked):
    ranked.query(
        "MATCH (m:Module) WITH m ORDER BY m.id LIMIT 1 MATCH (t:TimePoint {index: 4}) "
        "CREATE (:Note)-[:ABOUT]->(m) SET t.phase = 'oxidative'",
        write=True,
    )
    noted = "MATCH (:Note)-->(m:Module) RETURN [m.id, m.stale, COUNT { (m)<-[:MEMBER_OF]-() }]"
    phase = "MATCH (t:TimePoint {phase: 'oxidative'}) RETURN [t.stale, COUNT { (t)--() }]"
    module, time_point = value(ranked, noted), value(ranked, phase)
    ranked.load(random_dataset(2, times=3))
    assert value(ranked, noted) == [module[0], True, 0]
    assert value(ranked, phase) == [True, 0]
    ranked.load(DATASET)
    ranked.rank("poem")
    assert (value(ranked, noted), value(ranked, phase)) == (module, time_point)


def test_properties_on_our_relationships_outlive_them(ranked):
    ranked.query(P + "MATCH (p)-[r]-() SET r.checked = true", write=True)
    checked = (
        "MATCH (a)-[r {checked: true}]->(b) "
        "RETURN type(r), a.id, b.id, b.index ORDER BY type(r), a.id, b.id, b.index"
    )
    before = ranked.query(checked)
    assert set(before["type(r)"]) == {"INTERACTS_WITH", "MEMBER_OF", "ACTIVE_AT"}
    ranked.rank("poem")
    assert ranked.query(checked).equals(before)
    ranked.load(rewired(DATASET, DATASET.edges[(DATASET.edges != 5).all(axis=1)]))
    meanwhile = ranked.query(checked)
    assert len(meanwhile) == len(before)
    assert set(meanwhile["type(r)"]) == {"FORMERLY", "ACTIVE_AT"}
    ranked.load(DATASET)
    ranked.rank("poem")
    assert ranked.query(checked).equals(before)
