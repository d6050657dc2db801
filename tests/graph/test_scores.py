import json
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import esscli
from esscli.analysis import registry
from esscli.core.errors import GraphError, InputError, MissingInputError
from tests.builders import random_dataset
from tests.graph.states import everything, value

DATASET = random_dataset(1, size=60, density=0.15)


@pytest.fixture
def loaded(graph):
    graph.load(DATASET)
    return graph


def test_every_method_gives_the_same_through_the_graph_as_from_memory(graph):
    dataset = esscli.read(example="synthetic")
    small = random_dataset(2, size=150, density=0.06)
    graph.load(dataset)
    graph.load(small)
    for name in registry.names():
        ranked = dataset if "annotations" in registry.get(name).needs else small
        direct = esscli.rank(ranked, name)
        graph.rank(name, ranked.name)
        (stored,) = graph.rankings(ranked.name, [name])
        pd.testing.assert_frame_equal(stored.to_frame(), direct.to_frame(), obj=name)
        assert (stored.parameters, stored.notes) == (direct.parameters, direct.notes)
        for part in ("modules", "links"):
            found, wanted = getattr(stored, part), getattr(direct, part)
            np.testing.assert_equal(found and vars(found), wanted and vars(wanted))


def test_an_unscored_protein_has_no_score_or_rank(loaded):
    ranking = loaded.rank("poem", act=0.3)
    assert 0 < ranking.scored < 60
    counts = "MATCH (p:Protein) RETURN [count(p.poem_score), count(p.poem_rank), max(p.poem_rank)]"
    assert value(loaded, counts) == [ranking.scored] * 3


def test_a_run_replaces_the_last_unless_it_has_another_name(loaded):
    loaded.rank("poem", act=0)
    strict = loaded.rank("poem", act=0.3)
    loose = loaded.rank("poem", act=0, name="poem-loose")
    modules = "MATCH (m:Module {method: $name}) RETURN count(m)"
    assert value(loaded, modules, name="poem") == len(strict.modules) < len(loose.modules)
    assert value(loaded, modules, name="poem-loose") == len(loose.modules)
    assert value(loaded, "MATCH (p:Protein) RETURN count(p.poem_loose_rank)") == loose.scored
    assert value(loaded, "MATCH (p:DateHub|PartyHub) RETURN count(p)") == strict.scored
    assert loaded.runs()[["name", "parameters", "current"]].to_numpy().tolist() == [
        ["poem-loose", "act=0.0", True],
        ["poem", "act=0.3", True],
        ["poem", "act=0.0", False],
    ]
    run = value(loaded, "MATCH (r:Run {name: 'poem-loose'})-[:ON]->(:Dataset) RETURN r")
    assert (run["method"], json.loads(run["parameters"]), run["version"]) == (
        "poem",
        {"act": 0},
        esscli.__version__,
    )


def test_a_name_used_for_another_method_keeps_nothing_of_the_first(loaded):
    loaded.rank("poem", name="trial")
    loaded.rank("dc", name="trial")
    keys = (
        "MATCH (n:Protein)-[r]-() UNWIND keys(n) + keys(r) AS k "
        "WITH DISTINCT k ORDER BY k WHERE k STARTS WITH 'trial' RETURN collect(k)"
    )
    assert value(loaded, keys) == ["trial_rank", "trial_score"]
    assert value(loaded, "MATCH (m:Module) RETURN count(m)") == 0


def test_refused_and_unwritten_runs_leave_the_graph_as_it_was(graph):
    graph.load(replace(DATASET, orthologs=None))
    before = everything(graph)
    assert graph.rank("dc", write=False).scored == 60
    with pytest.raises(MissingInputError, match="fdp needs ortholog counts"):
        graph.rank_many(["dc", "fdp"])
    with pytest.raises(InputError, match="no parameter 'lambda'"):
        graph.rank("poem", **{"lambda": 1})
    with pytest.raises(InputError, match="another method's name"):
        graph.rank("dc", name="poem")
    with pytest.raises(GraphError, match="--write"):
        graph.query("MATCH (p:Protein) SET p.x = 1")
    assert everything(graph) == before


@pytest.mark.parametrize("meanwhile", ["reload", "drop and load", "delete a protein"])
def test_scores_of_data_that_was_replaced_meanwhile_are_not_stored(loaded, meanwhile, monkeypatch):
    def interrupted(dataset):
        if meanwhile == "delete a protein":
            loaded.query("MATCH (p:Protein {id: 'P00003'}) DETACH DELETE p", write=True)
        else:
            if meanwhile == "drop and load":
                loaded.drop("random")
            loaded.load(random_dataset(2, size=60))
        return np.arange(60)

    monkeypatch.setattr(registry, "_registered", {})
    esscli.register("slow", interrupted)
    with pytest.raises(GraphError, match="changed while it was being ranked"):
        loaded.rank("slow")
    assert value(loaded, "MATCH (n) WHERE n:Run OR n.slow_score >= 0 RETURN count(n)") == 0


def test_a_value_edited_into_nonsense_is_named_and_a_reload_mends_it(loaded):
    loaded.query("MATCH (p:Protein {id: 'P00003'}) SET p.orthologs = 'many'", write=True)
    with pytest.raises(GraphError, match=r"'many'.*Load the data set again"):
        loaded.rank("orthologs")
    loaded.load(DATASET)
    assert loaded.rank("orthologs").score[3] == DATASET.orthologs[3]


def test_query_keeps_types_where_values_are_missing(graph):
    frame = graph.query("UNWIND [1, null] AS n RETURN n, n = 1 AS flag, date('2020-02-03') AS day")
    assert frame.to_csv(index=False) == "n,flag,day\n1,True,2020-02-03\n,,2020-02-03\n"
