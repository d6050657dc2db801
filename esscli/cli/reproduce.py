"""The `reproduce` command."""

from typing import Annotated

import typer
lazy import pandas as pd

from esscli.cli.output import Output
lazy from esscli.api import reproduction

_PARTS = (
    "fdp-table1, fdp-table2, fdp-table3, fdp-comparison, poem-comparison, poem-hubs, "
    "poem-modules, poem-act, poem-naive; or fdp or poem. Default: all."
)


def reproduce(
    output: Output, parts: Annotated[list[str] | None, typer.Argument(help=_PARTS)] = None
) -> None:
    """Print the figures of the FDP and POEM papers beside ours, and say why they differ."""
    figures = reproduction.reproduce(parts or "all")
    if output.form != "table":
        output.show(figures)
    elif output.output is not None:
        output.show(reproduction.condensed(figures))
    else:
        for part, rows in reproduction.condensed(figures).groupby("part", sort=False):
            _show_part(output, reproduction.PARTS[str(part)][0], rows.drop(columns="part"))


def _show_part(output: Output, title: str, rows: pd.DataFrame) -> None:
    """A part's table with its notes beneath it, where a narrow screen has room for them."""
    notes = [note for note in rows["note"].unique() if note]
    marks = {note: f"[{number}]" for number, note in enumerate(notes, start=1)}
    rows = rows.assign(note=rows["note"].map(marks))
    if rows["measures"].nunique() == 1:
        title += f" ({rows.pop('measures').iloc[0]})"
    output.show(rows, title, None)
    if rows["paper"].str.endswith("*").any():
        print("*   Worked out from the percentages in the paper's text.")
    for note, mark in marks.items():
        print(mark, note)
    print()


COMMANDS = [reproduce]
