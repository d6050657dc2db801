"""The `evaluate` command."""

from typing import Annotated, Literal

import typer

from esscli.cli.inputs import Inputs
from esscli.cli.judging import Judging, show_table
from esscli.cli.output import Output
from esscli.core import progress
from esscli.core.errors import MissingInputError
lazy from esscli.api import evaluation

Table = Literal[
    "summary",
    "cutoffs",
    "curves",
    "areas",
    "intervals",
    "comparisons",
    "matched",
    "overlap",
    "ablation",
]


def evaluate(
    judging: Judging,
    inputs: Inputs,
    output: Output,
    table: Annotated[Table, typer.Option("--table", "-t", help="What to print.")] = "summary",
) -> None:
    """Judge rankings on the essential labels: the stored ones, or every method from files.

    Each is judged on all labelled proteins, with its unscored ones tied last and ties counted at
    their expected value. --table gives sensitivity and the like (cutoffs), jackknife,
    precision-recall and ROC curves (curves, areas), bootstrap intervals, paired tests
    (comparisons), a degree-matched evaluation, the overlap of top lists, or an ablation by input.
    """
    if inputs.given and not (inputs.essential or inputs.example):
        raise MissingInputError("Evaluation needs essential labels: give --essential.")
    ablation = table == "ablation"
    dataset, rankings = judging.rankings(inputs, annotated=ablation)
    result = evaluation.evaluate(dataset, rankings, **judging.options)
    shown = getattr(result, table)
    if ablation and shown.empty:
        progress.note("None of these methods has an optional input to remove. Try consensus.")
    judging.save_figures(result, ablation)
    title = f"{dataset.title}: {result.essentials:,} essential of {result.labelled:,} labelled"
    show_table(output, shown, title)


COMMANDS = [evaluate]
