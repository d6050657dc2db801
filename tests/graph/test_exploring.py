"""Exploring a network small enough to work out by hand.

Two cliques of four, ABCD and DEFG, share D; H hangs from A. Every profile is the same but H's,
which is the opposite, so an interaction within a clique has a correlation of 1.
"""

import xml.etree.ElementTree as ET
from dataclasses import replace
from itertools import combinations

import networkx as nx
import numpy as np
import openpyxl
import pandas as pd
import pytest

import esscli
from esscli.core.annotations import Annotation
from esscli.core.dataset import Activity, Expression
from esscli.core.errors import InputError
from esscli.core.names import Names
from tests.builders import from_pairs

SYMBOLS = ("=A1+1", "<script>", "it's $x_$", "HUB1", "E1", "F1", "G1", "")


def bow_tie():
    dataset = from_pairs([*combinations("ABCD", 2), *combinations("DEFG", 2), "AH"], name="bow")
    flags = np.array([[1, 0]] * 3 + [[1, 1]] + [[0, 1]] * 3 + [[0, 0]], dtype=bool)
    lid = Annotation(
        "known",
        "Complex",
        pd.DataFrame({"id": ["X1"], "name": ["lid"], "aspect": ""}),
        pd.DataFrame({"protein": list("DEF"), "group": "X1", "evidence": ""}),
    )
    return replace(
        dataset,
        expression=Expression(np.array([[1.0, 2, 4]] * 7 + [[4, 3, 1]]), ("a", "b", "c")),
        activity=Activity.induced(("early", "late"), flags, dataset.edges),
        orthologs=np.arange(8.0),
        essential=np.array([0, 0, 0, 1, 1, 1, np.nan, 0]),
        names=Names(SYMBOLS, ("",) * 8, ((), (), (), ("OLD4",), ("TWICE",), ("TWICE",), (), ())),
        annotations=(lid,),
    )


@pytest.fixture
def bow(graph):
    graph.load(bow_tie())
    graph.rank_many(["poem", "fdp", "dc"])
    return graph


def test_explain_gives_ranks_parts_and_context(bow, tmp_path):
    frame = bow.explain("old4", picture=tmp_path / "hub.svg")
    section = {name: rows.set_index("item") for name, rows in frame.groupby("section")}
    assert section["protein"]["detail"][["id", "symbol", "essential"]].tolist() == [
        "D",
        "HUB1",
        "true",
    ]
    assert section["rank"].loc["dc", ["rank", "value"]].tolist() == [1, 6]
    walk, entropy = section["part"]["value"][["fdp walk", "fdp entropy"]]
    assert 0.8 * walk + 0.2 * entropy == pytest.approx(section["rank"]["value"]["fdp"])
    assert section["module"]["value"].sum() == pytest.approx(section["rank"]["value"]["poem"])
    assert set(section["partner"].index) == set(SYMBOLS) - {"HUB1", ""}
    assert section["active"]["detail"].tolist() == ["early", "late"]
    assert section["annotation"]["detail"].tolist() == ["lid (known)"]
    assert "cmd=edit" in section["browser"]["detail"].item()
    drawn = set(ET.parse(tmp_path / "hub.svg").getroot().itertext())
    assert set(SYMBOLS[:7]) <= drawn


@pytest.mark.parametrize(("name", "message"), [("TWICE", "several"), ("nobody", "no protein")])
def test_an_unclear_name_is_refused(bow, name, message):
    with pytest.raises(InputError, match=message):
        bow.explain(name)


def test_hubs_have_degree_and_partner_correlation(bow):
    hubs = bow.hubs(min_degree=4).set_index("protein")
    assert hubs["degree"].to_dict() == {"D": 6, "A": 4}
    assert hubs["partner_correlation"].tolist() == pytest.approx([1, (3 - 1) / 4])
    assert bow.hubs(hub_class="party")["protein"].tolist() == ["H"]
    with pytest.raises(InputError, match="no hub classes"):
        bow.hubs(method="dc")


def test_identical_modules_are_one_row_beside_their_complex(bow):
    module = bow.modules().set_index("members").loc["E1 F1 G1 HUB1"]
    assert module[["size", "similar", "complex_name", "essential_share"]].tolist() == [
        4,
        3,
        "lid",
        1,
    ]
    assert module["jaccard"] == 3 / 4


def test_neighbourhood_and_active_follow_time(bow):
    partners = bow.neighbourhood("A")
    assert partners["protein"].tolist() == ["B", "C", "D", "H"]
    assert partners["poem_weight"].tolist() == pytest.approx([1 + 4 / 6, 1 + 4 / 6, 1 + 4 / 15, -1])
    assert set(bow.neighbourhood("HUB1", time="late")["protein"]) == set("EFG")
    assert bow.active(1)[["protein_a", "protein_b"]].to_numpy().tolist() == [
        list(pair) for pair in combinations("ABCD", 2)
    ]
    assert bow.active("late", proteins=True)["protein"].tolist() == list("DEFG")
    with pytest.raises(InputError, match="from 1 to 2"):
        bow.active(0)


def test_compare_two_methods_and_two_data_sets(bow):
    bow.rank("orthologs")
    assert bow.compare("dc", "orthologs").set_index("protein")["rise"]["H"] == 8 - 1
    bow.load(from_pairs("HA HZ", name="other"))
    bow.rank("dc")
    moved = bow.compare("dc", dataset="bow", other_dataset="other").set_index("protein")
    assert moved.loc["H", ["first_rank", "second_rank"]].tolist() == [8, 1]
    assert pd.isna(moved["rise"]["Z"])


def test_graphml_keeps_one_type_a_column(bow, tmp_path):
    bow.export(tmp_path / "bow.graphml")
    keys = ET.parse(tmp_path / "bow.graphml").getroot().iterfind("{*}key")
    types = [(key.get("attr.name"), key.get("attr.type")) for key in keys]
    assert len(types) == len(dict(types))
    wanted = {"fdp_rank": "long", "dc_score": "double", "essential": "boolean", "symbol": "string"}
    assert wanted.items() <= dict(types).items()
    network = nx.read_graphml(tmp_path / "bow.graphml")
    assert network.nodes["B"]["symbol"] == "<script>"
    assert (network.nodes["D"]["essential"], network.nodes["A"]["essential"]) == (True, False)
    assert "essential" not in network.nodes["G"]
    assert "fdp_rank" not in network.nodes["H"]
    assert network.edges["D", "E"]["active_at"] == "[2]"


def test_spreadsheets_hold_text_not_formulas(bow, tmp_path):
    bow.export(tmp_path / "bow.xlsx")
    book = openpyxl.load_workbook(tmp_path / "bow.xlsx")
    cell = book["proteins"]["B2"]
    assert (cell.value, cell.data_type) == ("=A1+1", "s")
    assert book["interactions"].max_row == 1 + 13
    bow.export(tmp_path / "bow.csv")
    assert pd.read_csv(tmp_path / "bow.csv")["symbol"][0] == "'=A1+1"


def test_the_fused_network_is_cut_to_the_strongest_links(bow):
    links = esscli.rank(bow_tie(), "fdp").links
    first = np.unique(links.source, return_index=True)[1]
    wanted = {
        frozenset("ABCDEFGH"[end] for end in (links.source[i], links.target[i])) for i in first
    }
    assert set(map(frozenset, bow.to_networkx(fused="fdp", strongest=1).edges)) == wanted


def test_to_networkx_and_py2neo_see_the_same_graph(bow):
    network = bow.to_networkx()
    assert dict(network.degree) == dict(network.nodes(data="dc_score"))
    assert network.edges["A", "B"]["active_at"] == [1]
    node = bow.py2neo().nodes.match("Protein", dataset="bow", id="D").first()
    assert (node["symbol"], node["dc_rank"]) == ("HUB1", 1)
