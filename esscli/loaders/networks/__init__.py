"""Interaction networks, one module for each format."""

from typing import Any

import pandas as pd

from esscli.core.errors import InputError
from esscli.loaders.formats import Format, choose
from esscli.loaders.networks import biogrid, edge_table, graphs, mitab, sif, string
from esscli.loaders.networks.collector import Collector
from esscli.loaders.options import Options
from esscli.loaders.source import open_source
from esscli.loaders.table import Table
from esscli.loaders.tally import Tally

# GraphML is no table, so it is recognised before these are tried, and then read as one.
_GRAPHML = Format("graphml", lambda table: False, edge_table.read)
FORMATS = (mitab.FORMAT, biogrid.FORMAT, string.FORMAT, sif.FORMAT, edge_table.FORMAT, _GRAPHML)


def read_network(given: Any, options: Options) -> Collector:
    """The rows to keep of a file, a DataFrame or a networkx graph."""
    is_graph = hasattr(given, "is_multigraph") and not isinstance(given, pd.DataFrame)
    named = options.ppi_format or ("table" if options.ppi_columns else None)
    source = edges = open_source(graphs.edge_frame(given) if is_graph else given)
    if named == "graphml" or graphs.is_graphml(source):
        edges, named = open_source(graphs.edge_frame(graphs.read_graphml(source))), "graphml"
    with source.hashing():
        table = Table(edges.called(source.name), options.ppi_header, options.decimal)
        into = Collector(options, Tally("ppi", source))
        choose(FORMATS, table, named, into.tally)(table, into)
    if options.ppi_header is None and into.tally.format == "table":
        _check_first_row(table, into)
    return into


def _check_first_row(table: Table, into: Collector) -> None:
    """Refuse a first row that is spelt like no other, and whose names never come again."""
    if table.header or table.source.header is not None or len(table.sample) < 8:
        return
    row = table.sample[0]
    wordlike = not any(character.isdigit() for cell in row for character in cell.rstrip("12"))
    unlike = table.body.is_foreign(row) or sorted(row) == ["ID1", "ID2"]
    if wordlike and unlike and into.mentions(row) == 2:
        raise InputError(
            f"{table.name}: its first row ({', '.join(row[:3])}) may be a header or an "
            "interaction. Say which with --ppi-header or --no-ppi-header."
        )
