"""The forms in which a network is exported, and its tables as a networkx graph."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pandas as pd
lazy import networkx as nx

from esscli.core.errors import InputError

_FORMS = ("graphml", "xlsx", "tsv", "csv", "json")


def form_of(path: str | Path) -> str:
    """The form that a file's name asks for."""
    if (form := Path(path).suffix.lower().lstrip(".")) not in _FORMS:
        raise InputError(f"The name {path} must end in one of: .{', .'.join(_FORMS)}.")
    return form


def _attributes(frame: pd.DataFrame) -> Iterator[dict[str, Any]]:
    """Each row's values as Python's own types, without the missing ones."""
    names = list(frame.columns)
    for row in frame.astype(object).where(frame.notna(), None).to_numpy().tolist():
        yield {name: value for name, value in zip(names, row, strict=True) if value is not None}


def as_networkx(proteins: pd.DataFrame, interactions: pd.DataFrame, name: str) -> nx.Graph:
    graph = nx.Graph(name=name)
    nodes = _attributes(proteins.drop(columns="protein"))
    graph.add_nodes_from(zip(proteins["protein"].tolist(), nodes, strict=True))
    ends = (interactions[end].tolist() for end in ("protein_a", "protein_b"))
    edges = _attributes(interactions.drop(columns=["protein_a", "protein_b"]))
    graph.add_edges_from(zip(*ends, edges, strict=True))
    return graph
