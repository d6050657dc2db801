from dataclasses import replace
from itertools import pairwise

import numpy as np
import pandas as pd
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import esscli
from esscli.core.annotations import Annotation, PropertyTable
from esscli.core.errors import InputError
from tests.builders import datasets, from_pairs, random_dataset
from tests.graph.states import assert_same, everything, rewired, value, without


def terms(dataset, source="go", members=3):
    return Annotation(
        source,
        "Term",
        pd.DataFrame({"id": ["GO:1", "GO:2"], "name": ["lid", "proteasome"], "aspect": "C"}),
        pd.DataFrame({"protein": dataset.proteins[:members], "group": "GO:1", "evidence": "IDA"}),
        pd.DataFrame({"child": ["GO:1"], "parent": ["GO:2"], "relation": ["PART_OF"]}),
    )


@st.composite
def partial_datasets(draw):
    dataset = draw(datasets)
    confidence = np.random.default_rng(draw(st.integers(0, 9))).choice(
        [0.2, 0.9, np.nan], len(dataset.edges)
    )
    optional = ["confidence", "expression", "activity", "orthologs", "essential"]
    absent = draw(st.sets(st.sampled_from(optional)))
    return replace(dataset, **{"confidence": confidence} | dict.fromkeys(absent))


@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(partial_datasets())
def test_each_reload_reads_back_as_it_was_given(graph, dataset):
    # The graph is not emptied between examples, so each is a reload over the last.
    graph.load(dataset)
    assert_same(graph.dataset(), dataset)


def test_a_reload_leaves_what_a_first_load_would(graph):
    first, second = random_dataset(1, size=20, times=5), random_dataset(2, size=12, times=3)
    graph.load(second)
    fresh = everything(graph)
    graph.load(replace(first, confidence=np.ones(len(first.edges))))
    graph.load(second)
    differing = set(everything(graph)) ^ set(fresh)
    assert all('"Dataset"' in line for line in differing)


def test_the_graph_has_the_documented_shape(graph):
    dataset = random_dataset(3, times=3)
    graph.load(dataset)
    assert value(graph, "MATCH (:Protein)-[r:INTERACTS_WITH]->(:Protein) RETURN count(r)") == len(
        dataset.edges
    )
    assert value(
        graph, "MATCH p = (:TimePoint)-[:NEXT*2]->() RETURN [t IN nodes(p) | t.label]"
    ) == ["t1", "t2", "t3"]
    assert (
        value(graph, "MATCH (:Protein)-[:ACTIVE_AT]->(t:TimePoint {index: 2}) RETURN count(*)")
        == dataset.activity.flags[:, 1].sum()
    )
    first = value(graph, "MATCH (p:Protein {dataset: 'random', id: 'P00000'}) RETURN p")
    assert first["essential"] is True
    assert repr(first["orthologs"]) == str(int(dataset.orthologs[0]))
    assert value(graph, "MATCH (d:Dataset) RETURN [d.name, d.format_version, d.revision]") == [
        "random",
        1,
        1,
    ]


def test_an_identical_reload_keeps_scores_and_revision(graph):
    dataset = random_dataset(4)
    graph.load(dataset)
    graph.rank_many(["poem", "fdp"])
    before = everything(graph)
    done = graph.load(dataset)
    assert (done.revision, done.cleared, done.interactions_added) == (1, (), 0)
    assert everything(graph) == before


@pytest.mark.parametrize(
    ("change", "cleared"),
    [
        (lambda d: replace(d, essential=1 - d.essential), ()),
        (lambda d: replace(d, orthologs=d.orthologs + 1), ("fdp",)),
        (
            lambda d: replace(d, expression=replace(d.expression, values=d.expression.values**2)),
            ("poem",),
        ),
        (lambda d: rewired(d, d.edges[1:]), ("dc", "fdp", "poem")),
        (lambda d: without(d, "P00007"), ("dc", "fdp", "poem")),
    ],
)
def test_a_reload_clears_just_the_scores_that_it_makes_stale(graph, change, cleared):
    dataset = random_dataset(5)
    graph.load(dataset)
    graph.rank_many(["dc", "poem", "fdp"])
    assert graph.load(change(dataset)).cleared == cleared
    kept = {"dc", "fdp", "poem"} - set(cleared)
    assert set(graph.stored_rankings()) == kept
    keys = value(graph, "MATCH (p:Protein) UNWIND keys(p) AS key RETURN collect(DISTINCT key)")
    assert {key.split("_")[0] for key in keys if "_" in key} == kept
    traces = [
        "MATCH (n:Module) RETURN count(n)",
        "MATCH (n:DateHub|PartyHub) RETURN count(n)",
        "MATCH ()-[r]->() WHERE r.poem_weight IS NOT NULL RETURN count(r)",
    ]
    assert [value(graph, trace) > 0 for trace in traces] == ["poem" in kept] * 3


def test_annotations_read_back_and_outlive_a_reload(graph):
    dataset = random_dataset(6)
    graph.load(dataset)
    graph.annotate(terms(dataset, members=5))
    graph.annotate(terms(dataset))
    graph.annotate(PropertyTable("mine", pd.DataFrame({"copies": [7]}, index=["P00002"])))
    changed = rewired(dataset, dataset.edges[2:])
    graph.load(changed)
    assert_same(graph.dataset(), replace(changed, annotations=(terms(dataset),)))
    assert repr(value(graph, "MATCH (p:Protein {id: 'P00002'}) RETURN [p.copies]")) == "[7]"


def test_a_returning_protein_gets_its_annotations_again(graph):
    dataset = random_dataset(7)
    annotated = replace(dataset, annotations=(terms(dataset),))
    for each in (annotated, without(dataset, "P00002"), annotated):
        graph.load(each)
    assert_same(graph.dataset(), annotated)


@pytest.mark.parametrize("name", ["id", "essential", "description", "dc_score"])
def test_a_property_table_overwrites_nothing_built_in(graph, name):
    graph.load(random_dataset(8))
    graph.rank("dc")
    before = everything(graph)
    with pytest.raises(InputError, match=name):
        graph.annotate(PropertyTable("mine", pd.DataFrame({name: [1]}, index=["P00000"])))
    assert everything(graph) == before


def test_data_sets_live_side_by_side(graph):
    first, second = random_dataset(9, name="first"), random_dataset(10, name="second")
    graph.load(first)
    graph.rank("poem")
    alone = everything(graph)
    graph.load(second)
    graph.rank("poem")
    assert graph.current() == "second"
    graph.use("first")
    assert graph.datasets().set_index("dataset")["in_use"].to_dict() == {
        "first": True,
        "second": False,
    }
    assert_same(graph.dataset("second"), second)
    graph.drop("second")
    assert everything(graph) == alone
    with pytest.raises(InputError, match=r"no data set 'second'\. It has: first"):
        graph.drop("second")
    assert everything(graph) == alone


def test_awkward_names_stay_text(graph):
    ids = ["it's", 'a"b', "back`tick", "<script>", "=1+1", "é\\u0027", "}) DETACH DELETE p //"]
    dataset = from_pairs(pairwise(ids), name="x' OR 1=1 `")
    graph.load(dataset)
    graph.rank("dc", name="my `run'")
    assert_same(graph.dataset(), dataset)
    assert graph.rankings()[0].to_frame().set_index("protein")["score"]["=1+1"] == 2


def test_the_yeast_example_holds_the_authors_active_networks(graph, real, data):
    graph.load(real("yeast-dip"))
    counts = graph.query(
        "MATCH (p:Protein {dataset: 'yeast-dip'}) RETURN count(p), "
        "sum(COUNT { (p)-[:INTERACTS_WITH]->() }), count(CASE WHEN p.essential THEN 1 END)"
    )
    assert counts.iloc[0].tolist() == [5093, 24743, 1167]
    stored = graph.query(
        "MATCH (a)-[r:INTERACTS_WITH]->(b) UNWIND r.active_at AS t RETURN t, a.id, b.id"
    )
    theirs = pd.read_csv(data / "expected/active_dip.tsv", sep="\t")
    assert len(stored) == 13183
    assert {(t, *sorted(pair)) for t, *pair in stored.to_numpy()} == {
        (t, *sorted(pair)) for t, *pair in theirs.to_numpy()
    }
    assert_same(graph.dataset(), real("yeast-dip"))

    for ranking, wanted in zip(graph.rank_many(["poem", "fdp"]), [80, 87], strict=True):
        pd.testing.assert_frame_equal(
            ranking.to_frame(), esscli.rank(real("yeast-dip"), ranking.name).to_frame()
        )
        top = "MATCH (p:Protein) WHERE p[$rank] <= 100 AND p.essential RETURN count(p)"
        assert value(graph, top, rank=f"{ranking.name}_rank") == wanted
    assert value(graph, "MATCH (m:Module {method: 'poem'}) RETURN count(m)") == 1074
    assert value(graph, "RETURN [COUNT { (:PartyHub) }, COUNT { (:DateHub) }]") == [1066, 1663]
