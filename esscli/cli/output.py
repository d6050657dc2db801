"""Where a command's table goes, and in what form."""

import sys
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal, TextIO

import typer

from esscli.core.atomic import replacing

if TYPE_CHECKING:
    import pandas as pd

SCREEN_ROWS = 20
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

    def show(self, frame: "pd.DataFrame", title: str = "", rows: int | None = SCREEN_ROWS) -> None:
        """Print or save a table. Only a terminal's is cut, to `rows`."""
        from esscli.report.tables import write_file, write_text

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
    import pandas as pd

    from esscli.report.tables import as_text

    value = as_text(value)
    if pd.isna(value):
        return ""
    if isinstance(value, float):
        return f"{value:.0f}" if 1e4 <= abs(value) < 1e12 else f"{value:.4g}"
    return "".join(letter if letter.isprintable() else " " for letter in str(value))


def _draw(frame: "pd.DataFrame", stream: TextIO, title: str, rows: int | None) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    shown = frame if rows is None else frame.head(rows)
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for name, kind in shown.dtypes.items():
        side: Literal["left", "right"] = "right" if kind.kind in "iuf" else "left"
        table.add_column(Text(str(name)), justify=side, overflow="fold")
    for row in shown.itertuples(index=False):
        table.add_row(*(Text(_cell(value)) for value in row))
    console = Console(file=stream, width=None if stream.isatty() else 1000)
    if title:
        console.print(Text(title, style="bold"))
    console.print(table)
    if len(shown) < len(frame):
        more = f"{len(shown):,} of {len(frame):,} rows; a pipe or --output gets them all."
        console.print(Text(more, style="dim"))
