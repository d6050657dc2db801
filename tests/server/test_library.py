"""Each named query, against the same answer worked out from the arrays in Python."""

import math
from collections import defaultdict

import neo4j
import networkx as nx
import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import esscli
from esscli.core.errors import InputError
from esscli.cypher import library
from tests.server.conftest import AWKWARD


class Known:
    """The explored data set in plain Python, with proteins known by their positions."""

    def __init__(self, graph, dataset, poem, fdp):
        self.graph, self.data, self.poem, self.fdp = graph, dataset, poem, fdp
        self.symbols = dataset.names.symbols
        self.at = {protein: at for at, protein in enumerate(dataset.proteins)}
        self.place = np.argsort(poem.order)
        self.modules, self.ties = defaultdict(set), defaultdict(dict)
        found = poem.modules
        for seed, member, tie in zip(found.seed, found.member, found.weighted_degree, strict=True):
            self.modules[seed].add(member)
            self.ties[member][seed] = tie

    def ids(self, positions):
        return [self.data.proteins[at] for at in positions]

    def groups(self, kind):
        """The direct members of each group by its id, and the annotation."""
        (annotation,) = (each for each in self.data.annotations if each.kind == kind)
        members = annotation.members.groupby("group").protein
        return {group: {self.at[each] for each in ids} for group, ids in members}, annotation

    def complex(self, name):
        groups, annotation = self.groups("Complex")
        return groups[annotation.groups.set_index("name").id[name]]

    def ask(self, name, **parameters):
        return self.graph.named_query(name, parameters=parameters)


@pytest.fixture(scope="module")
def known(explored):
    return Known(*explored)


def jaccard(one, other):
    return len(one & other) / len(one | other)


def test_top_hubs(known):
    found, expected = known.ask("top-hubs", top=7), known.poem.top(7)
    for column in ("rank", "protein", "score", "hub_class", "modules"):
        assert found[column].tolist() == expected[column].tolist()


def test_protein_modules(known):
    protein = known.poem.order[30]
    found = known.ask("protein-modules", protein=known.symbols[protein].lower())
    assert {row.module: (row.weighted_degree, row.members) for row in found.itertuples()} == {
        known.symbols[seed]: (tie, sorted(known.symbols[at] for at in known.modules[seed]))
        for seed, tie in known.ties[protein].items()
    }
    assert set(known.ask("protein-modules").protein) == set(known.ids(known.poem.order[:1]))
    assert known.ask("protein-modules", protein="no such protein").empty


def test_neighbourhood(known):
    protein = known.poem.order[30]
    partners = sorted(nx.Graph(known.data.edges.tolist())[protein], key=known.place.__getitem__)
    found = known.ask("neighbourhood", protein=known.data.proteins[protein], top=1000)
    assert found.partner.tolist() == known.ids(partners)


def test_bridging_hubs(known):
    expected = []
    for hub in known.poem.order[: known.poem.scored]:
        first, *others = sorted(known.ties[hub], key=lambda seed: (-known.ties[hub][seed], seed))
        apart = [seed for seed in others if known.modules[seed] & known.modules[first] == {hub}]
        if apart:
            expected.append([known.symbols[at] for at in (hub, first, apart[0])])
    found = known.ask("bridging-hubs")[["symbol", "first_module", "second_module"]]
    assert found.to_numpy().tolist() == expected[:10]


def test_complex_module(known):
    found = known.ask("complex-module", complex="COMPLEX 50")
    subunits = known.complex("Synthetic complex 50")
    members = known.modules[known.symbols.index(found.module[0])]
    best = max(jaccard(subunits, module) for module in known.modules.values())
    assert found.jaccard[0] == jaccard(subunits, members) == best
    assert set(found.protein[found.in_complex]) == set(known.ids(subunits))
    assert set(found.protein[found.in_module]) == set(known.ids(members))
    assert known.ask("complex-module", complex="proteasome").empty


def test_active_subnetwork(known):
    found = known.ask("active-subnetwork", time=3, top=100_000)
    pairs = sorted(map(sorted, zip(found.protein, found.partner, strict=True)))
    assert pairs == [known.ids(pair) for pair in known.data.activity.subnetworks[2]]


def test_complex_cycle(known):
    found = known.ask("complex-cycle", complex="complex 50")
    flags = known.data.activity.flags[list(known.complex("Synthetic complex 50"))]
    assert found.time.tolist() == list(range(1, 13))
    assert found.active.tolist() == flags.sum(axis=0).tolist()


def test_candidates(known):
    expected = [at for at in known.fdp.order if known.data.essential[at] != 1]
    assert known.ask("candidates", method="fdp").protein.tolist() == known.ids(expected[:25])


def test_missed_essentials(known):
    best = np.nan_to_num(np.fmin(known.poem.rank, known.fdp.rank), nan=np.inf)
    missed = np.flatnonzero((known.data.essential == 1) & (best > 300))
    expected = sorted(missed, key=lambda at: -best[at])
    assert known.ask("missed-essentials", within=300).protein.tolist() == known.ids(expected)


def test_scores_by_term(known):
    direct, annotation = known.groups("Term")
    above = nx.from_pandas_edgelist(annotation.hierarchy, "child", "parent", None, nx.DiGraph)
    members = defaultdict(set)
    for term, proteins in direct.items():
        for holder in {term} | nx.descendants(above, term):
            members[holder] |= proteins
    found = known.ask("scores-by-term").set_index("term")
    assert set(found.index) == {term for term in members if len(members[term]) >= 10}
    for row in found.itertuples():
        inside = list(members[row.Index])
        assert row.proteins == len(inside)
        assert row.median_rank == np.nanmedian(known.poem.rank[inside])
        assert row.mean_score == pytest.approx(np.nanmean(known.poem.score[inside]))
        assert row.share_among_best == np.mean(known.poem.rank[inside] <= 500)


def test_disagreements(known):
    ratios = known.poem.rank / known.fdp.rank
    scored = np.flatnonzero(~np.isnan(ratios))
    expected = sorted(scored, key=lambda at: -round(abs(math.log(ratios[at])), 9))
    assert known.ask("disagreements").protein.tolist() == known.ids(expected[:25])


@pytest.mark.parametrize("name", library.names())
def test_the_browsers_form_gives_the_same_rows_and_they_are_not_none(known, name):
    table, drawn = known.ask(name), known.graph.query(library.get(name).filled(AWKWARD))
    assert len(table) > 0
    assert "picture" not in table
    assert drawn.drop(columns="picture", errors="ignore").equals(table)


def operators(plan):
    yield plan["operatorType"].partition("@")[0], plan["args"].get("Details", "")
    for child in plan.get("children", ()):
        yield from operators(child)


@pytest.mark.parametrize("name", library.names())
def test_proteins_are_reached_through_the_index(known, name):
    reach, query = known.graph.connection, library.get(name)
    with neo4j.GraphDatabase.driver(reach.uri, auth=(reach.username, reach.password)) as driver:
        explained = driver.execute_query(f"EXPLAIN {query.text}", query.defaults, dataset=AWKWARD)
    steps = list(operators(explained.summary.plan))
    assert any("IndexSeek" in kind and "Protein(dataset, id)" in on for kind, on in steps)
    assert {on for kind, on in steps if kind.endswith("Scan")} <= {"t:TimePoint", "run:Run"}


@given(text=st.text("\\\"'`$u05c2\n é😀"))
@example(text="\\u005c\\u0022")
def test_any_text_stays_text_as_a_literal(known, text):
    assert known.graph.query(f"RETURN {library.literal(text)} AS text").text[0] == text


def test_an_unknown_name_lists_the_known_ones():
    assert library.get("Top_Hubs").defaults == {"top": 25}
    with pytest.raises(InputError, match=r"'\.\./queries/runs'.*top-hubs"):
        library.get("../queries/runs")


def test_the_first_picture_of_yeast_is_the_proteasome(server, real):
    with esscli.connect() as graph:
        graph.load(real("yeast-dip"))
        graph.rank("poem")
        found = graph.named_query("complex-module")
        graph.drop("yeast-dip")
    assert (found.complex[0], found.module[0], len(found)) == ("20S proteasome", "PRE2", 22)
    assert (found.in_complex & found.in_module).sum() == 13
