"""The `esscli` command: its subcommands, and how it ends."""

import gc
import sys
from importlib import import_module
from typing import Annotated

import typer

from esscli.cli import db
from esscli.cli.listener import LogListener, TerminalListener
from esscli.cli.options import with_groups
from esscli.core import progress
from esscli.core.errors import EsscliError
from esscli.core.version import VERSION

_INTERRUPTED = 130
_SECTIONS = {
    "Start": ["demo"],
    "Data": ["load", "annotate", "datasets"],
    "Ranking": ["rank"],
    "Evidence": ["evaluate", "sweep", "reproduce", "report", "enrich"],
    "Exploring": ["explore", "query", "export"],
}

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
for section, modules in _SECTIONS.items():
    for module in modules:
        for command in import_module(f"esscli.cli.{module}").COMMANDS:
            app.command(rich_help_panel=section)(with_groups(command))
app.add_typer(db.app, name="db", rich_help_panel="Start")


def _show_version(asked: bool) -> None:
    if asked:
        print(f"esscli {VERSION}")
        raise typer.Exit


@app.callback()
def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """Rank the proteins that an organism cannot live without, on a temporal graph in Neo4j."""


def main() -> None:
    """The program's entry point."""
    # Libraries and query results make many objects and few cycles: collecting less often, and
    # not at all on the way out, takes a fifth off a short command.
    gc.set_threshold(100_000)
    try:
        run(sys.argv[1:])
    finally:
        gc.freeze()


def run(arguments: list[str]) -> None:
    """Run a command, and turn each failure that a user can mend into one message."""
    try:
        with progress.listening(TerminalListener() if sys.stderr.isatty() else LogListener()):
            app(arguments, prog_name="esscli")
    except (EsscliError, OSError) as error:
        sys.exit(f"Error: {error}")
    except SystemExit as ending:
        if ending.code == _INTERRUPTED:
            print("Interrupted. Each change was made whole, or not at all.", file=sys.stderr)
        raise
    except MemoryError:
        sys.exit("Error: this machine ran out of memory. Nothing was changed.")
