"""`esscli query`."""

import json
import sys
from typing import Annotated, Any

import typer

from esscli.cli.options import DatasetName, parse_parameters
from esscli.cli.output import Output
from esscli.cli.source import opened
from esscli.core.errors import InputError
lazy from esscli.api.graph import connect
lazy from esscli.api.store import named_queries


def _value(text: str) -> Any:
    try:
        return json.loads(text)
    except ValueError:
        return text


def query(
    output: Output,
    cypher: Annotated[
        str | None, typer.Argument(help="A statement, or - to read one from standard input.")
    ] = None,
    name: Annotated[str | None, typer.Option(help="Run the shipped query of this name.")] = None,
    listing: Annotated[bool, typer.Option("--list", help="List the shipped queries.")] = False,
    param: Annotated[
        list[str] | None,
        typer.Option("--param", "-p", help="NAME=VALUE, for $NAME. The value is JSON, or text."),
    ] = None,
    write: Annotated[bool, typer.Option("--write", help="Allow changes to the graph.")] = False,
    dataset: DatasetName = None,
) -> None:
    """Run Cypher, read-only unless given --write. $dataset is the data set in use."""
    parameters = {key: _value(text) for key, text in parse_parameters(param).items()}
    if listing:
        return output.show(named_queries(), rows=None)
    if name is not None and cypher is None:
        with opened(dataset) as (graph, dataset):
            return output.show(graph.named_query(name, dataset, parameters))
    if name is not None or cypher is None:
        raise InputError("Give a Cypher statement or --name, but not both; --list shows the names.")
    cypher = sys.stdin.read() if cypher == "-" else cypher
    if "$dataset" in cypher and "dataset" not in parameters:
        with opened(dataset) as (graph, dataset):
            frame = graph.query(cypher, parameters, write=write, dataset=dataset)
    else:
        with connect() as graph:
            frame = graph.query(cypher, parameters, write=write)
    return output.show(frame) if len(frame.columns) else None


COMMANDS = [query]
