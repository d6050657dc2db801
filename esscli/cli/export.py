"""`esscli export`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from esscli.cli.options import DatasetName
from esscli.cli.source import opened
from esscli.core import progress


def export(
    file: Annotated[Path, typer.Argument(help="Ends in .graphml, .xlsx, .tsv, .csv or .json.")],
    dataset: DatasetName = None,
    table: Annotated[
        Literal["proteins", "interactions"] | None,
        typer.Option(help="What a .tsv, .csv or .json file holds. Default: proteins."),
    ] = None,
    fused: Annotated[
        str | None,
        typer.Option(help="In place of the interactions, this ranking's fused network, e.g. fdp."),
    ] = None,
    strongest: Annotated[int, typer.Option(min=1, help="Fused links to keep a protein.")] = 5,
) -> None:
    """Write a data set with its scores, for Cytoscape or a spreadsheet."""
    with opened(dataset) as (graph, dataset):
        graph.export(file, dataset, table, fused, strongest)
    progress.note(f"Wrote {file}.")


COMMANDS = [export]
