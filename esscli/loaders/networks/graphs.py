"""networkx graphs and GraphML files, as tables of edges."""

import re
import warnings
from typing import Any
from xml.etree.ElementTree import ParseError

import pandas as pd
lazy import networkx as nx

from esscli.loaders.source import Source

_LABELS = ("name", "shared name", "label")


def is_graphml(source: Source) -> bool:
    with source.text() as text:
        start = text.read(4096)
    return start.lstrip().startswith("<") and "<graphml" in start


def read_graphml(source: Source) -> Any:
    with source.binary() as stream, warnings.catch_warnings(action="ignore"):
        try:
            return nx.read_graphml(stream, force_multigraph=True)
        except (
            ParseError,
            nx.NetworkXError,
            LookupError,
            ValueError,
            TypeError,
            AttributeError,
        ) as error:
            raise source.error(f"it is not valid GraphML: {error}.") from error


def edge_frame(graph: Any) -> pd.DataFrame:
    """A row for each edge, with its attributes, and one with no target for each lone node.

    Cytoscape and igraph number their nodes, and keep the protein's name in an attribute.
    """
    names = {node: str(node) for node in graph}
    if all(re.fullmatch(r"n?\d+", name) for name in names.values()):
        for label in _LABELS:
            if all(label in data for data in graph.nodes.values()):
                names = {node: str(data[label]) for node, data in graph.nodes.items()}
                break
    rows = [
        {**data, "source": names[u], "target": names[v]} for u, v, data in graph.edges(data=True)
    ]
    rows += [{"source": names[node]} for node, degree in graph.degree if not degree]
    frame = pd.DataFrame(rows)
    return frame.reindex(columns=list(dict.fromkeys(["source", "target", *frame.columns])))
