"""`esscli datasets`, `use`, `drop` and `runs`."""

from typing import Annotated

import typer

from esscli.cli.options import DatasetName, Yes, confirm
from esscli.cli.output import Output
from esscli.cli.source import opened
from esscli.core import progress
from esscli.core.errors import ConfirmationNeededError
lazy from esscli.api.graph import connect

Name = Annotated[str, typer.Argument(help="The data set's name.")]


def datasets(output: Output) -> None:
    """List the data sets in the graph."""
    with connect() as graph:
        output.show(graph.datasets(), rows=None)


def use(name: Name) -> None:
    """Choose the data set that later commands work on."""
    with opened(name) as (graph, name):
        graph.use(name)


def drop(name: Name, yes: Yes = False) -> None:
    """Delete a data set, with its scores and annotations."""
    with opened(name) as (graph, name):
        if not yes:
            confirm(f"This deletes {name}, with its scores and annotations.")
        try:
            graph.drop(name, force=yes)
        except ConfirmationNeededError as warning:
            confirm(str(warning))
            graph.drop(name, force=True)
    progress.note(f"Dropped {name}.")


def runs(output: Output, dataset: DatasetName = None) -> None:
    """List the rankings that have been run on a data set."""
    with opened(dataset) as (graph, dataset):
        output.show(graph.runs(dataset))


COMMANDS = [datasets, use, drop, runs]
