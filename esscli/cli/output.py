"""Where a command's table goes, and in what form."""

import sys
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path
from typing import Annotated, Any, Literal, TextIO

import typer
lazy import pandas as pd
lazy from rich import box
lazy from rich.console import Console
lazy from rich.table import Table
lazy from rich.text import Text

from esscli.core.atomic import replacing
lazy from esscli.report.tables import as_text, write_file, write_text

SCREEN_ROWS = 20
_GAP = 2
_LONGEST_WORD = 26
_UNLIMITED = 100_000
_PANEL = "Output"
_BY_SUFFIX = {".csv": "csv", ".json": "json", ".xlsx": "xlsx"}


@dataclass(frozen=True)
class Output:
    """The options of every command that prints a table."""

    format: Annotated[
        Literal["table", "tsv", "csv", "json"] | None,
        typer.Option(help="Default: a table on a terminal, else TSV.", rich_help_panel=_PANEL),
    ] = None
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", help="Write to this file.", rich_help_panel=_PANEL),
    ] = None

    @property
    def form(self) -> str:
        """The form asked for, or else the one that suits the file's name or the terminal."""
        if self.format:
            return self.format
        if self.output:
            return _BY_SUFFIX.get(self.output.suffix.lower(), "tsv")
        return "table" if sys.stdout.isatty() else "tsv"

    def show(self, frame: pd.DataFrame, title: str = "", rows: int | None = SCREEN_ROWS) -> None:
        """Print or save a table. Only a terminal's is cut, to `rows`."""
        if self.output is None and self.form == "table":
            _draw(frame, sys.stdout, title, rows if sys.stdout.isatty() else None)
        elif self.output is None:
            write_text(frame, sys.stdout, self.form)
        elif self.form == "table":
            with replacing(self.output) as draft, draft.open("w", encoding="utf-8") as stream:
                _draw(frame, stream, title, None)
        else:
            write_file(frame, self.output, self.form)


def _cell(value: Any) -> str:
    value = as_text(value)
    if pd.isna(value):
        return ""
    if isinstance(value, float):
        return f"{value:.0f}" if 1e4 <= abs(value) < 1e12 else f"{value:.4g}"
    return "".join(letter if letter.isprintable() else " " for letter in str(value))


def _narrowest(texts: list[str]) -> int:
    """The width at which a column wraps between words only, within reason."""
    longest = max((len(word) for text in texts for word in text.split()), default=1)
    return min(longest, _LONGEST_WORD)


def _draw(frame: pd.DataFrame, stream: TextIO, title: str, rows: int | None) -> None:
    console = Console(file=stream, width=None if stream.isatty() else _UNLIMITED)
    columns = [[str(name), *map(_cell, values)] for name, values in frame.iloc[:rows].items()]
    widths = [max(map(len, column)) for column in columns]
    if sum(widths) + _GAP * (len(widths) - 1) > console.width:
        columns = [[name.replace("_", " "), *cells] for name, *cells in columns]
        widths = list(map(_narrowest, columns))
    ends = [end - _GAP for end in accumulate(width + _GAP for width in widths)]
    fitting = max(1, sum(end <= console.width for end in ends))
    spare = console.width - max(ends[:fitting], default=0)

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, _GAP - 1, 0, 0))
    for at, (name, *cells) in enumerate(columns[:fitting]):
        extra = max(0, min(max(map(len, cells), default=0) - widths[at], spare))
        spare -= extra
        side: Literal["left", "right"] = "right" if frame.dtypes.iloc[at].kind in "iuf" else "left"
        table.add_column(Text(name), justify=side, overflow="fold", width=widths[at] + extra)
    for row in zip(*(column[1:] for column in columns[:fitting]), strict=True):
        table.add_row(*map(Text, row))
    if title:
        console.print(Text(title, style="bold"))
    console.print(table)
    cut = [f"{table.row_count:,} of {len(frame):,} rows"] * (table.row_count < len(frame))
    cut += [f"{fitting} of {len(columns)} columns"] * (fitting < len(columns))
    if cut:
        console.print(Text(f"{' and '.join(cut)}; a pipe or --output gets them all.", style="dim"))
