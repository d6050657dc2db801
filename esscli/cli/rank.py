"""`esscli rank` and `esscli methods`."""

from typing import Annotated, Any

import typer

from esscli.cli.inputs import Inputs
from esscli.cli.options import DatasetName, Methods, Parameters, Scheduler, Top, parse_parameters
from esscli.cli.output import SCREEN_ROWS, Output
from esscli.cli.source import dataset_from, opened
from esscli.core import progress
lazy from esscli.analysis.registry import DEFAULT_METHOD
lazy from esscli.api.ranking import methods as method_table
lazy from esscli.api.ranking import plan, rank_many, side_by_side
lazy from esscli.core.ranking import Ranking


def rank(
    inputs: Inputs,
    output: Output,
    method: Methods = None,
    dataset: DatasetName = None,
    param: Parameters = None,
    top: Top = None,
    name: Annotated[
        str | None, typer.Option("--as", help="Store the scores beside the method's usual ones.")
    ] = None,
    write: Annotated[bool, typer.Option(help="Store the scores in the graph.")] = True,
    train_on: Annotated[
        str | None, typer.Option(help="A data set in the graph whose labels teach learned.")
    ] = None,
    stability: Annotated[
        int, typer.Option(min=0, help="Give each rank's range over this many resamples.")
    ] = 0,
    scheduler: Scheduler = None,
) -> None:
    """Rank the proteins, by default with consensus. Given input files, no database is used."""
    methods, parameters = method or [DEFAULT_METHOD], parse_parameters(param)
    needed = {need for chosen, _ in plan(methods, parameters) for need in chosen.inputs}
    options: dict[str, Any] = {"name": name, "stability": stability, "scheduler": scheduler}
    if inputs.given:
        data = dataset_from(inputs, dataset, "annotations" in needed)
        if train_on is not None:
            with opened(train_on) as (graph, train_on):
                options["train_on"] = graph.dataset(train_on, needed)
        rankings = rank_many(data, methods, **options, **parameters)
    else:
        with opened(dataset) as (graph, dataset):
            options |= {"write": write, "train_on": train_on}
            rankings = graph.rank_many(methods, dataset, **options, **parameters)
    for ranking in rankings:
        describe(ranking)
    frame = rankings[0].to_frame() if len(rankings) == 1 else side_by_side(rankings)
    output.show(frame.iloc[:top], rows=top or SCREEN_ROWS)


def describe(ranking: Ranking) -> None:
    found = f"{ranking.name}: {ranking.scored:,} of {len(ranking.proteins):,} proteins scored"
    if ranking.modules is not None:
        found += f", in {len(ranking.modules):,} modules"
    progress.note("\n  ".join([f"{found}.", *ranking.notes]))


def methods(output: Output) -> None:
    """List the methods, with their inputs, parameters and citations."""
    output.show(method_table(), rows=None)


COMMANDS = [rank, methods]
