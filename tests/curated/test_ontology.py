import networkx as nx
from hypothesis import given
from hypothesis import strategies as st

from esscli.analysis.ontology import PHENOTYPE_EVIDENCE, memberships
from tests.curated.builders import annotation

PROTEINS = "ABCDE"
TERMS = st.sampled_from("pqrstuvw")


def held(found):
    columns = found.matrix.toarray().T
    assert found.groups["size"].tolist() == columns.sum(axis=1).tolist()
    return {
        group: "".join(PROTEINS[at] for at in column.nonzero()[0])
        for group, column in zip(found.groups["id"], columns, strict=True)
    }


def test_a_diamond_counts_a_protein_once_and_empty_terms_go():
    parents = ["xl", "xr", "lt", "rt", "et"]
    terms = annotation({"x": "A", "l": "AB", "r": "CZ"}, parents=parents)
    assert held(memberships(terms, list(PROTEINS))) == {"l": "AB", "r": "AC", "t": "ABC", "x": "A"}
    direct = memberships(terms, list(PROTEINS), propagate=False)
    assert held(direct) == {"l": "AB", "r": "C", "x": "A"}


def test_a_membership_goes_only_when_all_its_evidence_is_left_out():
    evidence = {"A": "IMP", "B": "IDA|IMP", "C": "IGI|IMP", "D": ""}
    terms = annotation({"x": "ABCD"}, parents=["xt"], evidence=evidence)
    found = memberships(terms, list(PROTEINS), without_evidence=PHENOTYPE_EVIDENCE)
    assert held(found) == {"t": "BD", "x": "BD"}


def test_aspects_choose_terms_and_spare_groups_that_have_none():
    terms = annotation({"c": "A", "p": "B", "n": "C"}, aspects={"c": "C", "p": "P"})
    assert held(memberships(terms, list(PROTEINS), aspects="C")) == {"c": "A", "n": "C"}


@given(
    st.dictionaries(TERMS, st.sets(st.sampled_from(PROTEINS))),
    st.lists(st.tuples(TERMS, TERMS), max_size=10),
)
def test_propagation_is_reachability_even_with_cycles(direct, parents):
    graph = nx.DiGraph(parents)
    graph.add_nodes_from(direct)
    expected = {
        term: {p for below in (term, *nx.ancestors(graph, term)) for p in direct.get(below, ())}
        for term in graph
    }
    found = memberships(annotation(direct, parents=parents), list(PROTEINS))
    assert held(found) == {term: "".join(sorted(ps)) for term, ps in expected.items() if ps}
