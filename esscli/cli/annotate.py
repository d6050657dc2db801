"""`esscli annotate`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from esscli.cli.options import DatasetName
from esscli.cli.source import opened
lazy from esscli.api.annotation import annotate_graph

_FORMATS = "gaf, go-slim, complex-portal, corum, cyc2008, gmt, pairs or properties"
_COLUMNS = (
    "Of a plain table, by name or number and joined by commas: the protein's column, then the "
    "group's or the properties'."
)


def annotate(
    file: Annotated[Path, typer.Argument(help="Terms, complexes, gene sets or properties.")],
    dataset: DatasetName = None,
    obo: Annotated[
        Path | None, typer.Option(help="The ontology, for terms' names and ancestors.")
    ] = None,
    source: Annotated[
        str | None,
        typer.Option(help="The name to store it under, or replace. Default: the file's."),
    ] = None,
    ids: Annotated[
        list[Path] | None, typer.Option(help="An identifier mapping for this file. Repeatable.")
    ] = None,
    taxon: Annotated[int | None, typer.Option(help="The organism to keep, by NCBI taxon.")] = None,
    annotations_format: Annotated[
        str | None, typer.Option(help=f"{_FORMATS}. Default: recognised from the content.")
    ] = None,
    columns: Annotated[str | None, typer.Option(help=_COLUMNS)] = None,
    prefix: Annotated[str, typer.Option(help="Put this before each property's name.")] = "",
    decimal: Annotated[
        Literal["auto", "point", "comma"], typer.Option(help="The decimal mark.")
    ] = "auto",
) -> None:
    """Add GO terms, complexes, gene sets or a table of protein properties to the graph."""
    with opened(dataset) as (graph, name):
        annotate_graph(
            graph,
            file,
            name,
            ids=[*(ids or ())],
            obo=obo,
            source=source,
            taxon=taxon,
            format=annotations_format,
            columns=columns or (),
            prefix=prefix,
            decimal=decimal,
        )


COMMANDS = [annotate]
