"""The `report` command."""

from pathlib import Path
from typing import Annotated

import typer

from esscli.cli.inputs import Inputs
from esscli.cli.judging import Judging
from esscli.core import progress
lazy from esscli.api.reporting import write_report


def report(
    judging: Judging,
    inputs: Inputs,
    output: Annotated[Path, typer.Option("--output", "-o", help="The file.")] = Path("report.html"),
    ablation: Annotated[
        bool, typer.Option(help="Run methods again without each optional input.")
    ] = True,
) -> None:
    """Write one self-contained HTML file: rankings, curves, comparisons and provenance."""
    dataset, rankings = judging.rankings(inputs, annotated=True)
    evaluation = write_report(dataset, rankings, output, ablation=ablation, **judging.options)
    progress.note(f"Wrote {output}")
    if evaluation is None:
        progress.note("It has no curves or figures: those need both kinds of label (--essential).")
    else:
        judging.save_figures(evaluation, ablation)


COMMANDS = [report]
