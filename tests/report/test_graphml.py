"""What is written as GraphML is what an independent reader finds."""

import json

import networkx as nx
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from esscli.api.store import as_frame
from esscli.report import graphml

TEXT = st.text(st.sampled_from("aZé漢<>&\"' \t\n\r]=;#"), min_size=1, max_size=6)
CELLS = {
    "text": TEXT,
    "whole": st.integers(-(2**62), 2**62),
    "real": st.floats(allow_nan=False, allow_infinity=False),
    "flag": st.booleans(),
    'a "list" & <more>': st.lists(st.integers(0, 12), max_size=3),
}
ROW = st.tuples(*(st.none() | cell for cell in CELLS.values()))


def attributes(row):
    cells = (json.dumps(cell) if isinstance(cell, list) else cell for cell in row)
    return {name: cell for name, cell in zip(CELLS, cells, strict=True) if cell is not None}


@given(st.dictionaries(TEXT, ROW, min_size=1, max_size=8), TEXT)
def test_every_value_comes_back_with_its_type(tmp_path_factory, rows, name):
    path = tmp_path_factory.mktemp("graphml") / "out.graphml"
    hub, *others = rows
    proteins = as_frame(["protein", *CELLS], [(key, *row) for key, row in rows.items()])
    edges = as_frame(["protein_a", "protein_b", *CELLS], [(hub, b, *rows[b]) for b in others])
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(graphml, "_CELLS_AT_ONCE", 20)
        graphml.write_graphml(proteins, edges, name, path)
    found = nx.read_graphml(path)
    assert found.name == name
    assert repr(dict(found.nodes(data=True))) == repr({k: attributes(v) for k, v in rows.items()})
    assert dict(found[hub]) == {other: attributes(rows[other]) for other in others}


def test_characters_that_xml_forbids_become_spaces(tmp_path):
    proteins = pd.DataFrame({"protein": ["A", "B"], "note": ["x\x01y", "x\uffffy"]})
    edges = pd.DataFrame({"protein_a": ["A"], "protein_b": ["B"]})
    graphml.write_graphml(proteins, edges, "pair", tmp_path / "pair.graphml")
    found = nx.read_graphml(tmp_path / "pair.graphml")
    assert dict(found.nodes(data="note")) == {"A": "x y", "B": "x y"}
