"""A network's tables as a networkx graph, and as GraphML."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pandas as pd

from esscli.core import progress
from esscli.core.atomic import replacing
from esscli.core.errors import InputError
from esscli.report.tables import as_text

if TYPE_CHECKING:
    import networkx as nx

_FORMS = ("graphml", "xlsx", "tsv", "csv", "json")
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f]")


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


def as_networkx(proteins: pd.DataFrame, interactions: pd.DataFrame, name: str) -> "nx.Graph":
    import networkx as nx

    graph = nx.Graph(name=name)
    nodes = _attributes(proteins.drop(columns="protein"))
    graph.add_nodes_from(zip(proteins["protein"].tolist(), nodes, strict=True))
    ends = (interactions[end].tolist() for end in ("protein_a", "protein_b"))
    edges = _attributes(interactions.drop(columns=["protein_a", "protein_b"]))
    graph.add_edges_from(zip(*ends, edges, strict=True))
    return graph


def _xml_cell(cell: Any) -> Any:
    cell = as_text(cell)
    return _NOT_IN_XML.sub(" ", cell) if isinstance(cell, str) else cell


def write_graphml(tables: Mapping[str, pd.DataFrame], name: str, path: str | Path) -> None:
    """Write GraphML with one type a column. It has no lists, so they become JSON text."""
    import networkx as nx

    flat = {
        key: frame.apply(
            lambda column: column.map(_xml_cell) if column.dtype.kind == "O" else column
        )
        for key, frame in tables.items()
    }
    with progress.step("Writing GraphML"), replacing(path) as draft:
        nx.write_graphml(as_networkx(**flat, name=name), draft, infer_numeric_types=True)
