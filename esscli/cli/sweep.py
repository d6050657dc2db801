"""The `sweep` command."""

from pathlib import Path
from typing import Annotated, Any

import typer

from esscli.cli.inputs import Inputs
from esscli.cli.judging import Cutoffs, Seed, show_table
from esscli.cli.options import DatasetName, Methods, Scheduler, parse_parameters
from esscli.cli.output import Output
from esscli.cli.source import dataset_from
lazy from esscli.api import sweeps
lazy from esscli.api.figures import save_sweep_figure
lazy from esscli.api.ranking import chosen_methods
lazy from esscli.report.figures import check_format


def sweep(
    inputs: Inputs,
    output: Output,
    dataset: DatasetName = None,
    method: Methods = None,
    param: Annotated[
        list[str] | None,
        typer.Option("--param", "-p", help="Values to try, as NAME=0,0.5,1 or NAME=0:1:0.1."),
    ] = None,
    remove: Annotated[
        list[str] | None, typer.Option(help="Shares of the interactions to remove, as 0.1,0.2.")
    ] = None,
    add: Annotated[
        list[str] | None, typer.Option(help="Shares of the interactions to add at random.")
    ] = None,
    rewire: Annotated[
        bool, typer.Option("--rewire", help="Also rank random networks with the same degrees.")
    ] = False,
    repeats: Annotated[int, typer.Option(help="Random networks for each change.")] = 10,
    each: Annotated[bool, typer.Option("--each", help="A row per repeat, not their mean.")] = False,
    top: Cutoffs = None,
    seed: Seed = 0,
    scheduler: Scheduler = None,
    figure: Annotated[Path | None, typer.Option(help="Draw it, as SVG, PDF or PNG.")] = None,
) -> None:
    """Vary a method's parameters, or add noise to the network, and see how the result moves."""
    methods = method or ["consensus"]
    varied: dict[str, Any] = {}
    for item in param or ():
        for name, values in parse_parameters([item]).items():
            varied.setdefault(name, []).append(values)
    annotated = any("annotations" in chosen.inputs for chosen in chosen_methods(methods))
    if figure is not None:
        check_format(figure.suffix)
    data = dataset_from(inputs, dataset, annotated)
    table = sweeps.sweep(
        data,
        methods,
        varied,
        remove=remove or (),
        add=add or (),
        rewire=rewire,
        repeats=repeats,
        each=each,
        top=top,
        seed=seed,
        scheduler=scheduler,
    )
    show_table(output, table, data.title)
    if figure is not None:
        save_sweep_figure(table, figure, data.title)


COMMANDS = [sweep]
