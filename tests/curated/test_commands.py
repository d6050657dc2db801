import pandas as pd
import pytest

import esscli
from esscli.core.errors import InputError
from tests.curated.builders import members_of
from tests.curated.files import OBO, gaf, gaf_row

SETS = "ring\tna\tA\tB\tC\tD\ntail\tna\tH\tI\tJ\tFAR\n"


@pytest.fixture
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    network = "AB AC AD BC BD CD AE BF CG DH HI IJ"
    contents = {
        "net.tsv": "protein1\tprotein2\n" + "".join(f"{a}\t{b}\n" for a, b in network.split()),
        "sets.gmt": SETS,
        "go.gaf": gaf(gaf_row("A", 3), gaf_row("B", 3, "NOT|part_of"), gaf_row("C", 2, "", "IMP")),
        "go.obo": OBO,
        "lab.csv": "protein,copies,drug\nA,12,x`y'\nB,7,\n",
        "clash.csv": "protein,essential\nA,1\nB,0\n",
        "scores.csv": "protein,poem_score\nA,1\nB,0\n",
        "entries.csv": "protein,complex\nP00001,pair\nP00002,pair\n",
        "map.csv": "id,uniprot\nA,P00001\nB,P00002\n",
    }
    for name, content in contents.items():
        (tmp_path / name).write_text(content)


@pytest.fixture
def loaded(files, graph):
    graph.load(esscli.read(ppi="net.tsv", name="toy"))
    return graph


def rows(graph, cypher):
    return graph.query(cypher).to_numpy().tolist()


def test_terms_reach_the_graph_with_their_hierarchy_evidence_and_source(loaded, cli):
    done = cli("annotate", "go.gaf", "--obo", "go.obo")
    assert (done.code, done.out) == (0, "")
    assert "dropped 1: negated by NOT" in done.err
    assert rows(
        loaded,
        "MATCH (p:Protein)-[a:ANNOTATED_WITH]->(t:Term)-[:IS_A|PART_OF*]->(:Term {name: 'top'}) "
        "RETURN p.id, t.name, a.evidence, a.source ORDER BY p.id",
    ) == [["A", "leaf", "IDA", "go.gaf"], ["C", "middle", "IMP", "go.gaf"]]


def test_a_source_is_replaced_and_mappings_join_other_identifiers(loaded, cli):
    assert cli("annotate", "sets.gmt", "--source", "mine").code == 0
    assert "--ids" in cli("annotate", "entries.csv", "--source", "mine").err
    assert cli("annotate", "entries.csv", "--source", "mine", "--ids", "map.csv").code == 0
    (stored,) = loaded.dataset().annotations
    assert (stored.source, stored.kind) == ("mine", "Complex")
    assert members_of(stored) == {"pair": ["A", "B"]}


def test_properties_are_typed_and_never_overwrite_a_built_in_one(loaded, cli):
    assert cli("annotate", "lab.csv").code == 0
    refused = cli("annotate", "clash.csv")
    assert (refused.code, "'essential'" in refused.err) == (1, True)
    assert "'poem_score' is kept" in cli("annotate", "scores.csv").err
    loaded.annotate("clash.csv", prefix="lab_")
    assert rows(
        loaded,
        "MATCH (p:Protein {id: 'A'}) "
        "RETURN toString(p.copies), p.drug, p.lab_essential, p.essential IS NULL",
    ) == [["12", "x`y'", 1, True]]


def test_enrichment_is_the_same_from_the_graph_and_from_files(loaded, cli):
    cli("annotate", "sets.gmt")
    cli("rank", "--method", "dc")
    stored = cli("enrich", "--top", "4").table
    files = cli("enrich", "--ppi", "net.tsv", "--annotations", "sets.gmt", "-m", "dc", "--top", "4")
    pd.testing.assert_frame_equal(stored, files.table)
    assert stored[["id", "proteins"]].to_numpy().tolist() == [["ring", "A B C D"]]
    assert stored["q_value"].item() == pytest.approx(2 / 210)


def test_stored_modules_and_hubs_find_the_planted_complexes(graph, cli):
    cli("load", "--example", "synthetic")
    cli("rank", "--method", "poem")
    for options in (["--modules"], ["--hubs", "date", "--fdr", "1"], ["--complexes", "-m", "poem"]):
        stored = cli("enrich", *options).table
        pd.testing.assert_frame_equal(
            stored, cli("enrich", "--example", "synthetic", *options).table
        )
    found = cli("enrich", "--modules", "--source", "synthetic-complexes").table
    planted = graph.query("MATCH (c:Complex) RETURN count(c)").iloc[0, 0]
    assert found["id"].nunique() > 0.9 * planted


def test_a_data_set_in_memory_takes_groups_but_not_properties(files):
    plain = esscli.read(ppi="net.tsv")
    twice = esscli.annotate(esscli.annotate(plain, "sets.gmt"), "sets.gmt")
    assert plain.annotations == ()
    assert list(map(members_of, twice.annotations)) == [{"ring": [*"ABCD"], "tail": [*"HIJ"]}]
    with pytest.raises(InputError, match="only the graph holds"):
        esscli.annotate(plain, "lab.csv")
