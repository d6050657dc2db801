"""`esscli load`."""

from typing import Annotated

import typer

from esscli.cli.inputs import Inputs
from esscli.cli.options import Yes, confirm
from esscli.cli.source import read_files
from esscli.core import progress
from esscli.core.errors import ConfirmationNeededError, InputError
lazy from esscli.api.graph import Graph, connect
lazy from esscli.core.dataset import Dataset


def load(
    inputs: Inputs,
    name: Annotated[str | None, typer.Argument(help="The data set's name.")] = None,
    yes: Yes = False,
) -> None:
    """Load a data set into the graph, or bring it up to date."""
    if name is None and inputs.example is None:
        raise InputError(
            "Name the data set, as in: esscli load NAME --ppi FILE. Or give --example."
        )
    dataset = read_files(inputs, name, annotated=True)
    with connect() as graph:
        store(graph, dataset, yes)


def store(graph: Graph, dataset: Dataset, yes: bool) -> None:
    """Load a data set, asking first if something of the user's would be lost."""
    try:
        done = graph.load(dataset, force=yes)
    except ConfirmationNeededError as warning:
        confirm(str(warning))
        done = graph.load(dataset, force=True)
    counts = f"{done.proteins:,} proteins, {done.interactions:,} interactions"
    if done.essential is not None:
        counts += f", {done.essential:,} essential"
    progress.note(f"Loaded {dataset.title}: {counts}.")
    if done.proteins_added < done.proteins or done.proteins_removed:
        progress.note(
            f"Since the last load: proteins +{done.proteins_added:,} -{done.proteins_removed:,}, "
            f"interactions +{done.interactions_added:,} -{done.interactions_removed:,}."
        )


COMMANDS = [load]
